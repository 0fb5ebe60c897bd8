// "Find duplicates": the groups, their ticks, and the download.

import { api } from "./api.js";
import { attempt, button, el, fill, memory } from "./dom.js";
import { _, ngettext, percent } from "./language.js";

const GROUPS_AT_ONCE = 100;

export async function showGroups(job, { notes, remove, signal }) {
  const { rows, groups } = await api("GET", `/jobs/${job.id}/result`, undefined, { signal });
  const card = (...parts) => el("div.card", {}, ...parts);
  if (!groups.length) return card(el("p.summary", { role: "status" }, _("No duplicates were found. Rows read: {n}.", { n: rows })), notes, remove);

  // The unticked rows, which outlast a reload.
  const spared = new Set(memory.get(`spared ${job.id}`));
  const removed = () => groups.flatMap((group) => group.duplicates.map(({ row }) => row)).filter((row) => !spared.has(row));
  const [tally, notices] = [el("span.tally", { role: "status" }), el("div.notices", { role: "alert" })];
  function onTick() {
    const count = removed().length;
    fill(tally, _("Rows removed: {removed}. Rows left: {left}.", { removed: count, left: rows - count }));
    memory.set(`spared ${job.id}`, spared.size ? [...spared] : null);
  }
  onTick();

  const save = async () => saveFile(await api("POST", `/jobs/${job.id}/table`, { remove: removed() }, { as: "file" }));
  const download = button(_("Download the table"), () => attempt(notices, download, save), ".primary");
  const list = el("div.groups");
  const more = button(_("Show more"), showMore);
  function showMore() {
    const shown = list.children.length;
    list.append(...groups.slice(shown, shown + GROUPS_AT_ONCE).map((group, at) => groupCard(group, shown + at + 1, spared, onTick)));
    more.hidden = list.children.length === groups.length;
  }
  showMore();
  const summary = el("p.summary", {}, ngettext("{count} group of duplicates found.", "{count} groups of duplicates found.", groups.length));
  return [card(summary, el("p.hint", {}, _("Ticked rows are removed. Untick a row or a whole group that is not really a duplicate.")), notes, notices, el("div.actions", {}, download, tally, remove)), list, more];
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
  const text = (one, note) => [el("span.name", { dir: "auto" }, one.text), el("small", {}, `${_("row {line}", one)} · ${note}`)];
  return el(
    "section.card.group",
    {},
    el("label.choice.title", {}, all, _("Group {n}", { n: number })),
    el("p.head", {}, text(head, _("stays"))),
    duplicates.map((one, at) => el("label.choice", {}, boxes[at], text(one, percent(one.probability)))),
  );
}

function saveFile(file) {
  const href = URL.createObjectURL(file);
  el("a", { href, download: file.name.replace(/(\.\w+)?(\.gz)?$/, (suffix) => ` (${_("no duplicates")})${suffix}`) }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
