// "FAQ": choosing one, and filling one from a table.

import { api, collectionNamed, collectionPath, collections } from "../api.js";
import { $, address, el, field, fill, select } from "../dom.js";
import { send } from "../jobs/sending.js";
import { followed } from "../jobs/status.js";
import { _ } from "../language.js";
import { shelf } from "../lists.js";
import { additions, warnings } from "../notices.js";
import { TableForm } from "../tables/form.js";
import { showAsking } from "./asking.js";

const screen = $("#faq");
const [filling, form, added] = [$(".filling", screen), $(".filling form", screen), $(".added", screen)];
const table = new TableForm(form, {
  sampleName: "faq table",
  titles: () => [_("Column with the questions")],
  moreFields: answerField,
  onSubmit: add,
});
let visit;

// Unless the user has chosen, it is the column that is named so, or else the wordiest of the rest.
function answerField({ column, rows }, options) {
  form.elements.name.value ||= table.picker.files[0].name.replace(/\.\w+(\.gz)?$/, "").replace(/[^\p{L}\p{N}_-]+/gu, " ").slice(0, 60).trim();
  const others = options.filter(([number]) => number !== column);
  const words = ([number]) => rows.reduce((sum, row) => sum + row[number - 1].split(" ").length, 0);
  const likeliest =
    others.find(([number]) => String(number) === form.elements.answer_column?.value) ??
    others.find(([, name]) => /^(answer|ответ)/i.test(name)) ??
    others.filter((one) => words(one) > rows.length).sort((one, other) => words(other) - words(one))[0];
  return others.length > 0 && field(_("Column with the answers"), select("answer_column", [["", "—"], ...others], likeliest?.[0]));
}

async function add(body) {
  const typed = body.get("name").trim();
  body.delete("name");
  if (!typed) throw new Error(_("Give the FAQ a name."));
  const name = await collectionNamed(typed);
  const job = await followed(await send(form.lastElementChild, `${collectionPath(name)}/table`, body), table.notices, visit);
  if (!job) return;
  await api("DELETE", `/jobs/${job.id}`);
  // Each way out of a clash of ids is offered only when there is one.
  const { replace, id_column: noIds } = form.elements;
  Object.assign(replace, { checked: false }).parentElement.hidden = job.error?.field !== "replace";
  noIds.parentElement.hidden = !job.error || !(noIds.checked || ["replace", "id_column"].includes(job.error.field));
  if (job.error) throw new Error(job.error.message);

  table.picker.set([]);
  form.reset();
  history.replaceState(null, "", address("faq", name));
  await show([name], visit);
  fill(added, additions(job), warnings(job.warnings));
  $(".asking input", screen).focus();
}

export async function show([wanted], signal) {
  visit = signal;
  fill(added);
  const all = await collections();
  const kept = all.filter(({ kind }) => kind === "texts");
  const chosen = kept.find(({ name }) => name === wanted) ?? kept[0];
  fill($(".shelf", screen), shelf("faq", kept, chosen));
  fill($("datalist", form), kept.map(({ name }) => el("option", { value: name })));
  // An empty collection that was opened from "Collections" is the one to fill.
  const empty = all.find(({ name, kind }) => name === wanted && !kind);
  if (empty) form.elements.name.value = empty.name;
  filling.open = !chosen || Boolean(empty) || table.picker.files.length > 0;
  $(".asking", screen).hidden = !chosen;
  await Promise.all([table.show(), chosen && showAsking(chosen)]);
}
