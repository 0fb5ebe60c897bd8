// What changed between two long texts or files. It shows the report that `diff --html` writes.

import { button, el } from "./dom.js";
import { _ } from "./language.js";
import { warnings } from "./notices.js";

export function changesCard(answer) {
  const actions = [button(_("Save the report"), () => save(answer.html)), button(_("Print"), () => print())];
  return el("div.card", {}, warnings(answer.warnings), report(answer.html), answer.related && el("div.actions", {}, actions));
}

// The page allows no inline style, so the report's is adopted. The server has escaped all text in it.
function report(html) {
  const [, style, body] = html.match(/<style>(.*?)<\/style>.*?<body>(.*)<\/body>/s);
  const host = el("div.diff");
  const root = host.attachShadow({ mode: "open" });
  root.adoptedStyleSheets = [new CSSStyleSheet()];
  root.adoptedStyleSheets[0].replaceSync(style);
  root.append(...new DOMParser().parseFromString(body, "text/html").body.childNodes);
  // The address holds the screen, so a link to a change must not alter it.
  root.addEventListener("click", (event) => {
    const link = event.target.closest("a");
    if (!link) return;
    event.preventDefault();
    Object.assign(root.querySelector(link.hash), { tabIndex: -1 }).focus();
  });
  return host;
}

function save(html) {
  const href = URL.createObjectURL(new Blob([html], { type: "text/html" }));
  el("a", { href, download: `${_("Changes")}.html` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
