// The evidence about one writer, passage by passage, with the way to set any of it aside.

import { api } from "../api.js";
import { ask } from "../dialog.js";
import { $, actionButton, address, el, field, fill, refill } from "../dom.js";
import { _, percent } from "../language.js";
import { warnings } from "../notices.js";
import { Report } from "./report.js";
import { changeList, shareBar } from "./review.js";

const mannerName = (manner) => ({ verbatim: _("Verbatim"), reworded: _("Reworded"), translated: _("Translated") })[manner];

export async function showEvidence(job, name, signal) {
  const [path, report] = [`/jobs/${job.id}`, new Report(job, name)];
  const [shares, changes, sources] = [el("div.found", { role: "status" }), el("div.undoing"), el("div")];
  const notices = el("div.notices", { role: "alert" });

  async function draw() {
    const evidence = await api("GET", `${path}/evidence?${new URLSearchParams({ writer: name })}`, undefined, { signal });
    const { writer } = evidence;
    const rest = _("Own: {own}. Cited: {cited}. Common in the class: {common}.", {
      own: percent(writer.own),
      cited: percent(writer.cited),
      common: percent(writer.common),
    });
    const undoable = evidence.changes.map(({ number, description }) => ({
      description,
      undo: () => api("DELETE", `${path}/review/${number}`).then(redraw),
    }));
    fill(shares, el("p.summary", {}, _("Borrowed"), " ", shareBar(writer.borrowed)), el("p.hint", {}, rest), warnings(writer.notes));
    refill(changes, changeList(undoable, notices));
    refill(sources, evidence.sources.length ? evidence.sources.map(sourceCard) : el("p.card.hint", {}, _("Nothing counts as borrowed.")));
  }

  const redraw = () => draw().then(() => report.load());

  function settingAside(text, question, step) {
    const action = async () => {
      const note = field(_("Why? The report will say so (optional)"), el("input", { name: "note", maxLength: 2000 }));
      const answer = await ask(question, [el("p.hint", {}, _("It will count as this writer’s own. Nobody else’s share changes.")), note], _("Set aside"));
      if (answer) await api("POST", `${path}/review`, { step: "set_aside", ...step, ...answer }).then(redraw);
    };
    return actionButton(text, notices, action, ".small");
  }

  function sourceCard({ name: source, share, reason, passages }) {
    const [{ document, source: file }] = passages;
    const whole = settingAside(_("Set aside this source"), _("Set aside every match with {source}?", { source }), { document, source: file });
    const title = el("h3", { dir: "auto" }, source, " ", el("span.hint", {}, percent(share)));
    return el("section.card.source", {}, el("div.heading", {}, title, whole), reason && el("p.hint", {}, reason), passages.map(passageView));
  }

  function passageView({ document, source, start, end, manner, rows }) {
    const words = (parts) => el("p", { dir: "auto" }, parts.map(([text, isChanged]) => (isChanged ? el("mark.only", {}, text) : text)));
    const aside = settingAside(_("Set aside this passage"), _("Set aside this passage?"), { document, source, start, end });
    return el(
      "div.passage",
      {},
      el("div.heading", {}, el("b", {}, mannerName(manner)), aside),
      el("div.sides.names", {}, el("small", {}, document), el("small", {}, source)),
      rows.map((sides) => el("div.sides", {}, sides.map(words))),
    );
  }

  await draw();
  report.frame.hidden = true;
  $("#check .back").replaceWith(el("a.back", { href: address("check", job.id, "review") }, _("All writers")));
  const actions = el("div.actions", {}, report.buttons(_("Save the evidence"), notices));
  return [el("div.card", {}, el("h2.writer", { dir: "auto" }, name), shares, notices, actions, changes), sources, report.frame];
}
