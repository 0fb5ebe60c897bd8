// "Collections": what is kept, and removing from it.

import { api, collectionPath, collections } from "./api.js";
import { $, attempt, button, confirmed, el, fill } from "./dom.js";
import { _, moment, ngettext } from "./language.js";
import { warnings } from "./notices.js";

const part = $("#collections");
const notices = $(".notices", part);
const TYPING_PAUSE = 250;

const counted = (kind, size) =>
  kind === "texts" ? ngettext("{count} text", "{count} texts", size) : ngettext("{count} document", "{count} documents", size);

export async function show(wanted, signal) {
  fill(notices);
  const all = await collections();
  const chosen = all.find(({ name }) => name === wanted) ?? all[0];
  const tab = ({ name, kind, size }) => {
    const link = { href: `#collections/${encodeURIComponent(name)}`, ariaCurrent: name === chosen.name ? "true" : null };
    return el("a.card", link, el("b", {}, name), el("small", {}, size ? counted(kind, size) : _("empty")));
  };
  fill($(".shelf", part), all.map(tab));
  const empty = el("p.card.hint", {}, _("Nothing is kept here yet. After a check, choose “Keep these essays for next year”."));
  fill($(".entries", part), chosen?.size ? await entriesCard(chosen, signal) : empty);
}

async function entriesCard({ name, kind }, signal) {
  const list = el("ul.kept", { onchange: showTicks });
  const boxes = () => [...list.querySelectorAll("input")];
  const ticked = () => boxes().filter((box) => box.checked).map((box) => box.value);
  const all = el("input", { type: "checkbox" });
  const search = el("input", { type: "search", maxLength: 200, placeholder: _("Search"), ariaLabel: _("Search") });
  const more = button(_("Show more"), () => attempt(notices, more, () => load(list.children.length)));
  const remove = button("", () => attempt(notices, remove, removeTicked), ".danger");
  const nothing = el("p.hint", {}, _("Nothing is found."));
  let [typing, latest] = [0, 0];

  async function load(offset) {
    const turn = ++latest;
    const query = new URLSearchParams({ search: search.value.trim(), offset, limit: 300 });
    const page = await api("GET", `${collectionPath(name)}/entries?${query}`, undefined, { signal });
    if (turn !== latest) return;
    if (!offset) fill(list);
    list.append(...page.entries.map((entry) => entryRow(entry, kind)));
    [more.hidden, nothing.hidden] = [!page.has_more, list.hasChildNodes()];
    showTicks();
  }

  function showTicks() {
    const n = ticked().length;
    all.checked = n > 0 && n === boxes().length;
    fill(remove, _("Remove"), n > 0 && ` (${n})`).disabled = !n;
  }

  async function removeTicked() {
    const ids = ticked();
    if (!(await confirmed(ngettext("Remove {count} entry from “{name}”? This cannot be undone.", "Remove {count} entries from “{name}”? This cannot be undone.", ids.length, { name }), _("Remove")))) return;
    const answer = await api("POST", `${collectionPath(name)}/remove`, { ids });
    await show(name, signal);
    fill(notices, el("p.notice.good", {}, _("Removed: {n}.", { n: ids.length })), warnings(answer.warnings));
    $("h1", part).focus();
  }

  all.onchange = () => {
    for (const box of boxes()) box.checked = all.checked;
    showTicks();
  };
  search.oninput = () => {
    clearTimeout(typing);
    typing = setTimeout(() => attempt(notices, null, () => load(0)), TYPING_PAUSE);
  };
  await load(0);
  const tools = el("div.actions", {}, search, el("label.choice", {}, all, _("Select all shown")), remove);
  return el("div.card", {}, tools, list, nothing, more);
}

function entryRow({ id, text, characters, columns, added }, kind) {
  const cells = Object.entries(columns).map(([name, value]) => `${name}: ${typeof value === "string" ? value : JSON.stringify(value)}`);
  const [title, details] = kind === "texts" ? [text, [id, ...cells]] : [id, [ngettext("{count} character", "{count} characters", characters)]];
  const opening = kind === "documents" && el("small.opening", {}, text);
  const about = el("span.name", { dir: "auto" }, title, opening, el("small", {}, [...details, moment(added)].join(" · ")));
  return el("li", {}, el("label.choice", {}, el("input", { type: "checkbox", value: id }), about));
}
