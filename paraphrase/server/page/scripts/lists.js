// Long lists, drawn a part at a time, and the row of collections to choose from.

import { address, button, el, fill } from "./dom.js";
import { _, ngettext } from "./language.js";

// Appends `draw(item, place)` to `list` for the first items. Gives the line that offers the rest.
export function inParts(list, items, draw, atOnce = 100) {
  const [count, more] = [el("small"), button(_("Show more"), showMore)];
  const line = el("div.actions.more", {}, more, count);
  function showMore(event) {
    const shown = list.children.length;
    list.append(...items.slice(shown, shown + atOnce).map((item, at) => draw(item, shown + at)));
    fill(count, _("{done} of {total}", { done: list.children.length, total: items.length }));
    line.hidden = list.children.length === items.length;
    if (event) Object.assign(list.children[shown], { tabIndex: -1 }).focus();
  }
  showMore();
  return line;
}

export const collectionSize = ({ kind, size }) =>
  ({
    texts: ngettext("{count} text", "{count} texts", size),
    documents: ngettext("{count} document", "{count} documents", size),
  })[kind] ?? _("empty");

export const shelf = (screen, collections, chosen) =>
  collections.map((one) => {
    const link = { href: address(screen, one.name), ariaCurrent: one === chosen ? "true" : null };
    return el("a.card", link, el("b", {}, one.name), el("small", {}, collectionSize(one)));
  });

export const cellText = (value) => (typeof value === "string" ? value : value === null ? "" : JSON.stringify(value));

// An entry's other columns, as "name: value".
export const namedCells = (columns) =>
  Object.entries(columns)
    .filter(([, value]) => cellText(value))
    .map(([name, value]) => `${name}: ${cellText(value)}`);
