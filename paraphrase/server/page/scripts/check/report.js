// The report on a class or on one writer: in a frame, saved, printed, or in a tab of its own.

import { download } from "../api.js";
import { $, actionButton, el } from "../dom.js";
import { _, language } from "../language.js";

export class Report {
  frame = el("iframe.report", { title: _("Report"), sandbox: "allow-same-origin" });

  constructor(job, writer) {
    this.path = `/jobs/${job.id}/report?${new URLSearchParams({ language, ...(writer && { writer }) })}`;
    this.load();
  }

  // Unlike a new `src`, this adds no step to the browser's history.
  load() {
    this.loaded = new Promise((resolve) => (this.frame.onload = resolve));
    if (this.frame.isConnected) this.frame.contentWindow.location.replace(`/v1${this.path}`);
    else this.frame.src = `/v1${this.path}`;
  }

  buttons(saveText, notices) {
    return [
      actionButton(saveText, notices, () => download("GET", this.path), ".primary"),
      actionButton(_("Print"), notices, () => this.loaded.then(() => print())),
      el("a.button", { href: `/v1${this.path}`, target: "_blank" }, _("Open in a new tab")),
    ];
  }
}

// A frame prints as one screenful. So for the paper, the report is copied into the page, with styles of its own.
addEventListener("beforeprint", () => {
  const report = $("main > section:not([hidden]) .report")?.contentDocument;
  if (report?.contentType !== "text/html") return;
  const [paper, styles] = [el("div.paper"), new CSSStyleSheet()];
  styles.replaceSync([...report.querySelectorAll("style")].map((style) => style.textContent).join("\n"));
  Object.assign(paper.attachShadow({ mode: "open" }), { adoptedStyleSheets: [styles] }).append(document.importNode(report.body, true));
  document.body.append(paper);
  addEventListener("afterprint", () => paper.remove(), { once: true });
});
