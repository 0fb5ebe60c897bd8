// The offer to keep a finished check's essays in a collection.

import { api, collectionNamed, collections } from "../api.js";
import { address, attempt, el, field, fill, select } from "../dom.js";
import { followed } from "../jobs/status.js";
import { _, schoolYear } from "../language.js";
import { additions, warnings } from "../notices.js";

export async function keeping(scan, signal) {
  const [all, [earlier]] = await Promise.all([collections(), api("GET", `/jobs?scan=${scan.id}&kind=addition&limit=1`)]);
  // An empty collection may be meant for an FAQ, so those that already have documents come first.
  const names = ["documents", null].flatMap((kind) => all.filter((one) => one.kind === kind)).map(({ name }) => [name, name]);
  const summary = el("summary", {}, _("Keep these essays for next year"));
  const choice = names.length ? select("collection", names, earlier?.title) : el("input", { name: "collection", maxLength: 60, required: true });
  const [go, state] = [el("button", {}, _("Keep")), el("div.notices", { role: "status" })];
  const label = el("input", { name: "label", maxLength: 100, value: earlier?.label || scan.label || schoolYear(), required: true });
  const form = el(
    "form",
    {},
    el("p.hint", {}, _("Their texts go into a collection that later essays can be checked against. It remembers the assignment too.")),
    el("div.fields", {}, field(names.length ? _("Collection") : _("Name of a new collection"), choice), field(_("Class or year"), label), go),
  );
  form.onsubmit = (event) => {
    event.preventDefault();
    attempt(state, go, async () => {
      const body = { collection: await collectionNamed(choice.value.trim()), label: label.value };
      await follow(await api("POST", `/jobs/${scan.id}/keep`, body), state, signal);
    });
  };
  if (earlier) attempt(state, go, () => follow(earlier, state, signal));
  return el("details.keep", {}, summary, form, state);
}

async function follow(started, state, signal) {
  const job = await followed(started, state, signal);
  if (!job) return;
  if (job.error) throw new Error(job.error.message);
  const link = el("a", { href: address("collections", job.title) }, _("See the collection"));
  fill(state, additions(job, link), warnings(job.warnings));
}
