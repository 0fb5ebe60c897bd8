// "Topics": the rows of a table, sorted by what they are about.

import { el } from "../dom.js";
import { _, ngettext } from "../language.js";
import { inParts } from "../lists.js";
import { downloading, resultCard, rowPlace, tableScreen } from "./screen.js";

export const show = tableScreen("topics", () => [_("Column with the texts")], drawTopics);

function drawTopics(job, result) {
  const { topics, unsorted } = result;
  const most = Math.max(topics[0]?.texts.length ?? 0, unsorted.length);
  const summary = topics.length ? ngettext("{count} topic found.", "{count} topics found.", topics.length) : _("No topics were found.");
  const hint = el("p.hint", {}, _("Each topic is shown by its most typical text. Open one to read its rows."));
  const list = el("div");
  const more = inParts(list, topics, ({ topic, text, texts }) => topicView(`${topic}. ${text}`, texts, most));
  return [
    resultCard(job, result, summary, topics.length > 0 && [hint, downloading(job, _("topics"))]),
    el("div.card.topics", {}, list, more, unsorted.length > 0 && topicView(el("i", {}, _("In no topic")), unsorted, most)),
  ];
}

// The rows are drawn when the topic is first opened.
function topicView(title, texts, most) {
  const size = el("span.share", {}, el("progress", { value: texts.length / most, ariaHidden: "true" }), ngettext("{count} text", "{count} texts", texts.length));
  const view = el("details.topic", {}, el("summary", {}, el("span.name", { dir: "auto" }, title), size));
  const [rows, row] = [el("ul"), (one) => el("li", {}, el("span.name", { dir: "auto" }, one.text), el("small", {}, rowPlace(one)))];
  view.addEventListener("toggle", () => view.append(rows, inParts(rows, texts, row)), { once: true });
  return view;
}
