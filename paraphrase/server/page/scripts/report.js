// "Check documents": the finished check, with the report and the offer to keep the essays.

import { api, collections } from "./api.js";
import { attempt, el, field, fill, select } from "./dom.js";
import { isFinished, statuses } from "./jobs.js";
import { _, language, ngettext, schoolYear } from "./language.js";
import { warnings } from "./notices.js";

export async function showReport(job, { notes, remove, signal }) {
  const { documents, matched } = job.counts;
  const address = `/v1/jobs/${job.id}/report?language=${language}`;
  const download = `${_("report")} ${job.created.slice(0, 10)}.html`;
  const found = matched ? ngettext("{count} has matched text.", "{count} have matched text.", matched) : _("No matched text was found.");
  const summary = `${ngettext("{count} essay checked.", "{count} essays checked.", documents)} ${found}`;
  const actions = [
    el("a.button.primary", { href: address, download }, _("Save the report")),
    el("a.button", { href: address, target: "_blank" }, _("Open in a new tab")),
    remove,
  ];
  return [
    el("div.card", {}, el("p.summary", { role: "status" }, summary), notes, el("div.actions", {}, actions), await keeping(job, signal)),
    el("iframe.report", { src: address, title: _("The report"), sandbox: "allow-same-origin" }),
  ];
}

async function keeping(scan, signal) {
  const [all, jobs] = await Promise.all([collections(), api("GET", "/jobs")]);
  // An empty collection may be meant for an FAQ, so those that already have documents come first.
  const fitting = ["documents", null].flatMap((kind) => all.filter((one) => one.kind === kind));
  const names = fitting.map(({ name }) => [name, name]);
  const summary = el("summary", {}, _("Keep these essays for next year"));
  if (!names.length) return el("details.keep", {}, summary, el("p.hint", {}, _("This server has no collection for documents. Ask whoever runs it to add one.")));

  const [go, state] = [el("button", {}, _("Keep")), el("div.notices", { role: "status" })];
  const label = el("input", { name: "label", maxLength: 100, value: scan.label || schoolYear(), required: true });
  const form = el(
    "form",
    {},
    el("p.hint", {}, _("Their texts go into a collection that later essays can be checked against.")),
    el("div.fields", {}, field(_("Collection"), select("collection", names)), field(_("Class or year"), label), go),
  );
  form.onsubmit = (event) => {
    event.preventDefault();
    const body = Object.fromEntries(new FormData(form));
    attempt(state, go, async () => follow(await api("POST", `/jobs/${scan.id}/keep`, body), state, signal));
  };
  const earlier = jobs.find((job) => job.scan === scan.id);
  if (earlier) attempt(state, go, () => follow(earlier, state, signal));
  return el("details.keep", { open: Boolean(earlier) }, summary, form, state);
}

async function follow({ id }, state, signal) {
  fill(state, el("p.hint", {}, _("Adding to the collection…")));
  for await (const job of statuses(id, signal)) {
    if (!job || !isFinished(job)) continue;
    if (job.error) throw new Error(job.error.message);
    const link = el("a", { href: `#collections/${encodeURIComponent(job.title)}` }, _("See the collection"));
    fill(state, el("p.notice.good", {}, _("Kept in “{name}”. New: {added}, updated: {replaced}, already there: {unchanged}.", { ...job.counts, name: job.title }), " ", link), warnings(job.warnings));
  }
}
