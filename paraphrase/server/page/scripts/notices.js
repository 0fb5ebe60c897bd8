// What a user should know beside a result: unread files, and warnings.

import { el } from "./dom.js";
import { _, ngettext } from "./language.js";

const MOST_SHOWN_OPEN = 8;

function listed(classes, title, items) {
  const open = items.length <= MOST_SHOWN_OPEN;
  return items.length > 0 && el(`details.notice${classes}`, { open }, el("summary", {}, title), el("ul", {}, items));
}

export function unreadFiles(unread) {
  const items = Object.entries(unread).map(([name, cause]) => el("li", {}, el("b", {}, name), `: ${cause}`));
  return listed(".unread", ngettext("{count} file was not read, so it is not checked", "{count} files were not read, so they are not checked", items.length), items);
}

// What a finished job has put into a collection.
export const additions = ({ title, counts }, link) =>
  el("p.notice.good", {}, _("Kept in “{name}”. New: {added}, updated: {replaced}, already there: {unchanged}.", { ...counts, name: title }), " ", link);

export function warnings(messages) {
  if (messages.length === 1) return el("p.notice.warnings", {}, messages[0]);
  return listed(".warnings", _("Things to know: {count}", { count: messages.length }), messages.map((one) => el("li", {}, one)));
}
