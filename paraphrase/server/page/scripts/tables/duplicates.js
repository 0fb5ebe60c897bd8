// "Duplicates": the groups, their ticks, and the table without the ticked rows.

import { el, fill, memory } from "../dom.js";
import { _, ngettext, percent } from "../language.js";
import { inParts } from "../lists.js";
import { downloading, resultCard, rowPlace, tableScreen } from "./screen.js";

export const show = tableScreen("duplicates", () => [_("Column with the texts")], drawGroups);

function drawGroups(job, result) {
  const sureness = ({ duplicates }) => duplicates.reduce((least, one) => Math.min(least, one.confidence), 1);
  const [{ rows }, groups] = [result, [...result.groups].sort((one, other) => sureness(one) - sureness(other))];
  if (!groups.length) return resultCard(job, result, _("No duplicates were found."));

  // The unticked rows, which outlast a reload.
  const spared = new Set(memory.get(`spared ${job.id}`));
  const removed = () => groups.flatMap((group) => group.duplicates.map(({ row }) => row)).filter((row) => !spared.has(row));
  const [tally, list] = [el("span.tally", { role: "status" }), el("div.groups")];
  function onTick() {
    const count = removed().length;
    fill(tally, _("Rows removed: {removed}. Rows left: {left}.", { removed: count, left: rows - count }));
    memory.set(`spared ${job.id}`, spared.size ? [...spared] : null);
  }
  onTick();

  const summary = ngettext("{count} group of duplicates found.", "{count} groups of duplicates found.", groups.length);
  const hint = el("p.hint", {}, _("Ticked rows are removed. Untick a row or a whole group that is not really a duplicate. The least sure come first."));
  return [
    resultCard(job, result, summary, hint, downloading(job, _("no duplicates"), () => ({ remove: removed() }), tally)),
    list,
    inParts(list, groups, (group, at) => groupCard(group, at + 1, spared, onTick)),
  ];
}

function groupCard({ head, duplicates }, number, spared, onTick) {
  const tick = (rows) => (event) => {
    for (const { row } of rows) event.target.checked ? spared.delete(row) : spared.add(row);
    showTicks();
    onTick();
  };
  const all = el("input", { type: "checkbox", onchange: tick(duplicates) });
  const boxes = duplicates.map((one) => el("input", { type: "checkbox", onchange: tick([one]) }));
  function showTicks() {
    boxes.forEach((box, at) => (box.checked = !spared.has(duplicates[at].row)));
    all.checked = boxes.every((box) => box.checked);
    all.indeterminate = !all.checked && boxes.some((box) => box.checked);
  }
  showTicks();
  const text = (one, note) => [el("span.name", { dir: "auto" }, one.text), el("small", {}, `${rowPlace(one)} · ${note}`)];
  return el(
    "section.card.group",
    {},
    el("label.choice.title", {}, all, _("Group {number}", { number })),
    el("p.head", {}, text(head, _("stays"))),
    duplicates.map((one, at) => el("label.choice", {}, boxes[at], text(one, percent(one.confidence)))),
  );
}
