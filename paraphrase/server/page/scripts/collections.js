// "Collections": searching what is kept, reading it, and removing from it.

import { api, collectionPath, collections } from "./api.js";
import { ask, confirmed } from "./dialog.js";
import { $, actionButton, address, el, fill, focusHeading, searchBox } from "./dom.js";
import { _, moment, ngettext } from "./language.js";
import { collectionSize, namedCells, shelf } from "./lists.js";
import { warnings } from "./notices.js";

const screen = $("#collections");
const notices = $(".notices", screen);
const ENTRIES_AT_ONCE = 300;

export async function show([wanted], signal) {
  fill(notices);
  const all = await collections();
  const chosen = all.find(({ name }) => name === wanted) ?? all[0];
  fill($(".shelf", screen), shelf("collections", all, chosen));
  if (!chosen) return fill($(".entries", screen));
  const deleting = chosen.made_here && actionButton(_("Delete this collection"), notices, () => deleteCollection(chosen, signal), ".quiet");
  fill($(".entries", screen), chosen.size ? await entriesCard(chosen, signal) : emptyCard(chosen), deleting);
}

const emptyCard = ({ name }) =>
  el(
    "div.card",
    {},
    el("p", {}, _("Nothing is kept here yet. A collection holds either essays or an FAQ, whichever comes first.")),
    el("p.hint", {}, _("For essays, choose “Keep these essays for next year” after a check.")),
    el("p", {}, el("a", { href: address("faq", name) }, _("Fill it from a table of questions and answers"))),
  );

async function deleteCollection(collection, signal) {
  const hint = el("p.hint", {}, collectionSize(collection), ". ", _("This cannot be undone."));
  if (!(await confirmed(_("Delete “{title}”?", { title: collection.name }), hint, _("Delete")))) return;
  await api("DELETE", collectionPath(collection.name));
  await show([], signal);
  focusHeading();
}

async function entriesCard({ name, kind }, signal) {
  const path = collectionPath(name);
  // From id to title. A tick stays when a search hides its entry.
  const ticked = new Map();
  const list = el("ul.kept");
  const boxes = () => [...list.querySelectorAll("input")];
  const all = el("input", { type: "checkbox", onchange: () => tick(boxes(), all.checked) });
  const search = searchBox(_("Search"), notices, (words, searching) => load(0, searching));
  const more = actionButton(_("Show more"), notices, () => load(list.children.length, signal));
  const remove = actionButton("", notices, removeTicked, ".danger");
  const nothing = el("p.hint", {}, _("Nothing is found."));

  async function load(offset, signal) {
    const query = new URLSearchParams({ search: search.value.trim(), offset, limit: ENTRIES_AT_ONCE });
    const page = await api("GET", `${path}/entries?${query}`, undefined, { signal });
    if (!offset) fill(list);
    list.append(...page.entries.map(entryRow));
    [more.hidden, nothing.hidden] = [!page.has_more, list.hasChildNodes()];
    tick([]);
  }

  function tick(changed, isOn) {
    for (const { value, dataset } of changed) isOn ? ticked.set(value, dataset.title) : ticked.delete(value);
    for (const box of boxes()) box.checked = ticked.has(box.value);
    all.checked = list.hasChildNodes() && boxes().every((box) => box.checked);
    fill(remove, _("Remove"), ticked.size > 0 && ` (${ticked.size})`).disabled = !ticked.size;
  }

  async function removeTicked() {
    const question = ngettext("Remove {count} entry from “{name}”?", "Remove {count} entries from “{name}”?", ticked.size, { name });
    const titles = el("ul.scrolling", { tabIndex: 0 }, [...ticked.values()].map((title) => el("li", { dir: "auto" }, title)));
    if (!(await confirmed(question, [titles, el("p.hint", {}, _("This cannot be undone."))], _("Remove")))) return;
    const answer = await api("POST", `${path}/remove`, { ids: [...ticked.keys()] });
    await show([name], signal);
    fill(notices, el("p.notice.good", {}, _("Removed: {count}.", { count: ticked.size })), warnings(answer.warnings));
    ($("[type=search]", screen) ?? $("h1", screen)).focus();
  }

  async function open(id) {
    const { text } = await api("GET", `${path}/entry?${new URLSearchParams({ id })}`, undefined, { signal });
    await ask(id, el("div.scrolling.essay", { tabIndex: 0, dir: "auto" }, text));
  }

  function entryRow({ id, text, characters, columns, writer, added }) {
    const isText = kind === "texts";
    const box = el("input", { type: "checkbox", value: id, onchange: () => tick([box], box.checked) });
    box.dataset.title = isText ? text : id;
    const facts = isText ? [...namedCells(columns), id] : [writer, ngettext("{count} character", "{count} characters", characters)];
    const details = el("small", {}, [...facts, moment(added)].filter(Boolean).join(" · "));
    const about = el("span.name", { dir: "auto" }, box.dataset.title, !isText && el("small.opening", {}, text), details);
    const opening = !isText && Object.assign(actionButton(_("Open"), notices, () => open(id), ".small"), { ariaLabel: _("Open {name}", { name: id }) });
    return el("li", {}, el("label.choice", {}, box, about), opening);
  }

  await load(0, signal);
  const tools = el("div.actions", {}, search, el("label.choice", {}, all, _("Select all shown")), remove);
  return el("div.card", {}, tools, list, nothing, more);
}
