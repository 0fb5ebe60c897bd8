// The corrections that an FAQ has been given, newest first.

import { api, collectionPath } from "../api.js";
import { $, actionButton, el, refill } from "../dom.js";
import { _, moment } from "../language.js";
import { inParts } from "../lists.js";

const place = $("#faq .corrections");

export async function showCorrections(faq) {
  const path = `${collectionPath(faq.name)}/corrections`;
  const corrections = (await api("GET", path)).reverse();
  const [list, notices] = [el("ul.matches"), el("div.notices", { role: "alert" })];
  function row({ number, question, id, text, added, is_used }) {
    const remove = actionButton("×", notices, () => api("DELETE", `${path}/${number}`).then(() => showCorrections(faq)), ".quiet");
    remove.ariaLabel = _("Remove {name}", { name: question });
    const right = id === null ? _("has no answer") : _("means: {text}", { text: text ?? id });
    const facts = [is_used ? right : _("not in use: its answer has been removed"), moment(added)].join(" · ");
    return el("li", {}, el("span.name", { dir: "auto" }, question, el("small", {}, facts)), remove);
  }
  const summary = el("summary", {}, _("Corrections: {count}", { count: corrections.length }));
  const card = el("div.card", {}, notices, list, inParts(list, corrections, row));
  refill(place, corrections.length > 0 && el("details", { open: $("details", place)?.open }, summary, card));
}
