// A question's matches with their answers first, and the way to say which was right.

import { api, collectionPath } from "../api.js";
import { $, actionButton, attempt, el, fill, searchBox } from "../dom.js";
import { _, percent } from "../language.js";
import { cellText, namedCells } from "../lists.js";
import { warnings } from "../notices.js";
import { showCorrections } from "./corrections.js";

const [form, answers] = [$("#faq .asking form"), $("#faq .answers")];
const MATCHES_SHOWN = 3;
const ENTRIES_SHOWN = 5;
let [faq, asking] = [null, new AbortController()];

const decisionText = (decision) =>
  ({
    answer: _("This is the answer"),
    suggest: _("Not sure: one of these may be the answer"),
    none: _("The FAQ seems to have no answer. These are the nearest"),
  })[decision];

// Answers must not stand under a question that they are not for.
function forget() {
  asking.abort();
  fill(answers);
}

function find() {
  forget();
  const [question, { signal }] = [form.elements.question.value, (asking = new AbortController())];
  return attempt($(".notices", form), null, async () => {
    const found = await api("POST", `${collectionPath(faq.name)}/match`, { texts: [question], top: MATCHES_SHOWN }, { signal });
    fill(answers, answersCard(question, found.matches[0], found.warnings));
  });
}

form.oninput = forget;
form.onsubmit = (event) => {
  event.preventDefault();
  find();
};

function answersCard(question, matches, messages) {
  const notices = el("div.notices", { role: "status" });
  const teaching = (text, id) =>
    actionButton(text, notices, async () => {
      const taught = await api("POST", `${collectionPath(faq.name)}/corrections`, { corrections: [{ question, id }] });
      fill(notices, el("p.notice.good", {}, _("Noted."), " ", taught.summary), warnings(taught.warnings));
      await showCorrections(faq);
    }, ".small");
  const entry = (one) => entryView(one, teaching(_("This one is right"), one.id));

  const others = el("ul.matches");
  const search = searchBox(_("Search the FAQ"), notices, async (words, signal) => {
    const query = new URLSearchParams({ search: words, limit: ENTRIES_SHOWN });
    const { entries } = await api("GET", `${collectionPath(faq.name)}/entries?${query}`, undefined, { signal });
    fill(others, entries.length ? entries.map(entry) : el("li.hint", {}, _("Nothing is found.")));
  });
  const another = el("div.actions", {}, search, teaching(_("The FAQ has no answer to this"), null));
  const decision = matches[0]?.decision ?? "none";
  return el(
    "div.card",
    {},
    el(`h2.verdict.${decision}`, {}, decisionText(decision)),
    warnings(messages),
    el("ul.matches", {}, matches.map(entry)),
    el("details", {}, el("summary", {}, _("Is none of these right?")), another, others),
    notices,
  );
}

function entryView({ text, columns, decision, confidence }, control) {
  const { [faq.answer_column]: answer = null, ...rest } = columns;
  const facts = [cellText(answer) && _("To: {question}", { question: text }), ...namedCells(rest), decision && percent(confidence)];
  const about = [el("span.answer", { dir: "auto" }, cellText(answer) || text), el("small", {}, facts.filter(Boolean).join(" · "))];
  return el(decision === "answer" ? "li.chosen-answer" : "li", {}, el("span.name", {}, about), control);
}

export async function showAsking(collection) {
  faq = collection;
  await Promise.all([answers.hasChildNodes() && find(), showCorrections(faq)]);
}
