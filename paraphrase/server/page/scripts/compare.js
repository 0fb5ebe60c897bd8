// "Compare two texts": the verdict with its reasons on the words or, for documents, the changes.

import { api } from "./api.js";
import { changesCard } from "./changes.js";
import { $, attempt, button, el, fill } from "./dom.js";
import { _, percent, sample } from "./language.js";
import { warnings } from "./notices.js";
import { Picker } from "./picker.js";

const [MOST_SENTENCES, MOST_CHARACTERS] = [2, 400];

const part = $("#compare");
const [form, result] = [$("form", part), $(".result", part)];
const boxes = [form.elements.text_1, form.elements.text_2];
const pickers = [...part.querySelectorAll(".file")].map((place) => new Picker(place, () => _("Or drop a document here"), { single: true, onChange: forget }));
let [samplesShown, comparing] = [0, new AbortController()];

const roleName = (role) => ({ aligned: _("in both texts"), only: _("in one text only"), conflict: _("conflict") })[role];

const conflictName = (kind) =>
  ({
    number: _("Different numbers"),
    date: _("Different dates"),
    code: _("Different codes"),
    sign: _("Different signs"),
    name: _("Different names"),
    negation: _("A negation"),
    detail: _("A detail"),
    wording: _("Different words"),
    emoji: _("Different emoji"),
    opposites: _("Opposite words"),
  })[kind] ?? _("A difference");

// A verdict must not stand beside texts that it is not about, even one that is still on its way.
function forget() {
  comparing.abort();
  fill(result);
}

function compare() {
  forget();
  const { signal } = (comparing = new AbortController());
  return attempt($(".notices", form), null, async () => {
    const empty = boxes.find((box, side) => !pickers[side].files.length && !box.value.trim());
    empty?.focus();
    if (empty) throw new Error(_("Type a text or choose a file on each side."));
    const hasFile = pickers.some((picker) => picker.files.length);
    const isDiff = hasFile || boxes.some((box) => isLong(box.value));
    fill(result, el("p.hint", {}, _("Comparing"), "… ", isDiff && [_("A long document can take minutes."), " ", button(_("Cancel"), forget, ".quiet")]));
    const texts = Object.fromEntries(new FormData(form));
    const [path, body] = isDiff ? ["/diff", hasFile ? documents() : { ...texts, html: true }] : ["/explain", texts];
    const answer = await api("POST", path, body, { signal }).finally(() => signal.aborted || fill(result));
    fill(result, isDiff ? changesCard(answer) : verdictCard(answer)).scrollIntoView({ block: isDiff ? "start" : "nearest" });
  });
}

const isLong = (text) => text.length > MOST_CHARACTERS || text.split(/(?<=\p{Ll}{3}[.!?…])\s+(?=\S)|\n+(?=\S)/u).length > MOST_SENTENCES;

// A typed text goes beside a file as a file of its own.
function documents() {
  const body = new FormData();
  ["old", "new"].forEach((field, side) => {
    if (pickers[side].files.length) pickers[side].appendTo(body, field);
    else body.append(field, new File(["\ufeff", boxes[side].value], `${side ? _("Text 2") : _("Text 1")}.txt`));
  });
  body.append("html", "true");
  return body;
}

form.onsubmit = (event) => {
  event.preventDefault();
  compare();
};
form.onkeydown = (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
};
form.oninput = forget;

$(".sample", form).onclick = async () => {
  const { pairs } = await sample();
  for (const picker of pickers) picker.set([]);
  [boxes[0].value, boxes[1].value] = pairs[samplesShown++ % pairs.length];
  compare();
};

function verdictCard(answer) {
  const isSame = answer.prediction !== "non-paraphrase";
  const chance = percent(answer.probability);
  const roles = new Set(answer.marked.flat().map((piece) => piece.role));
  const legend = ["aligned", "only", "conflict"].filter((role) => roles.has(role));
  const text = (pieces, side) => el("div", {}, el("small", {}, side ? _("Text 2") : _("Text 1")), markedText(pieces, answer, side));
  return el(
    "div.card",
    {},
    el(`h2.verdict.${isSame ? "same" : "different"}`, {}, isSame ? _("They say the same thing") : _("They do not say the same thing")),
    el("p.hint", {}, _("Probability of a paraphrase: {chance}. The verdict turns at {threshold}.", { chance, threshold: percent(answer.threshold) })),
    warnings(answer.warnings),
    answer.passages && el("p", {}, _("The texts are long, so these are the two passages that agree least.")),
    el("div.columns", {}, answer.marked.map(text)),
    el("p.legend", {}, legend.map((role) => el(`mark.${role}`, {}, roleName(role)))),
    el("ul.reasons", {}, reasons(answer, isSame).map((reason) => el("li", {}, reason))),
  );
}

function markedText(pieces, answer, side) {
  const highlight = (link, isOn) => () => {
    for (const word of result.querySelectorAll(`.link-${link}`)) word.classList.toggle("partner", isOn);
  };
  const shown = ({ text, role, link }) => {
    if (!role) return text;
    if (link === null) return el(`mark.${role}`, { title: roleName(role) }, text);
    const title = `≈ ${answer.aligned[link][1 - side]}`;
    return el(`mark.${role}.link-${link}`, { title, onmouseenter: highlight(link, true), onmouseleave: highlight(link, false) }, text);
  };
  return el("p.marked", { dir: "auto" }, pieces.map(shown));
}

function reasons(answer, isSame) {
  const found = answer.disagreements.map(({ kind, first, second }) =>
    first && second
      ? _("{kind}: “{first}” against “{second}”.", { kind: conflictName(kind), first, second })
      : _("{kind}: “{words}” is only in text {side}.", { kind: conflictName(kind), words: first || second, side: first ? 1 : 2 }),
  );
  if (answer.stage === "same text") return [_("The two texts are the same.")];
  if (answer.stage === "empty text") return [];
  if (answer.adds) found.push(_("Text {side} only adds to the other.", { side: answer.adds }));
  answer.marked.forEach((pieces, side) => {
    const words = [...new Set(pieces.filter((piece) => piece.role === "only").map((piece) => piece.text))];
    if (words.length) found.push(_("Only in text {side}: {words}.", { side: side + 1, words: words.join(", ") }));
  });
  return found.length ? found : [isSame ? _("Each word that carries meaning has a partner in the other text.") : _("The words are alike, so the verdict rests on their order and their roles.")];
}

export async function show() {
  for (const picker of pickers) picker.show();
  if (result.hasChildNodes() || $(".notices", form).hasChildNodes()) await compare();
}
