// "Compare two texts": the verdict, and its reasons on the words.

import { api } from "./api.js";
import { $, attempt, el, fill } from "./dom.js";
import { _, percent, sample } from "./language.js";
import { warnings } from "./notices.js";

const part = $("#compare");
const [form, result] = [$("form", part), $(".result", part)];
let [samplesShown, comparing] = [0, new AbortController()];

const roleName = (role) => ({ aligned: _("in both texts"), only: _("in one text only"), conflict: _("conflict") })[role];

const conflictName = (kind) =>
  ({
    number: _("Different numbers"),
    date: _("Different dates"),
    name: _("Different names"),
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
    fill(result, el("p.hint", {}, _("Comparing"), "…"));
    const answer = await api("POST", "/explain", Object.fromEntries(new FormData(form)), { signal }).finally(() => signal.aborted || fill(result));
    fill(result, verdictCard(answer)).scrollIntoView({ block: "nearest" });
  });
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
  [form.elements.text_1.value, form.elements.text_2.value] = pairs[samplesShown++ % pairs.length];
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
    kind === "negation"
      ? _("A negation, “{word}”, is only in text {side}.", { word: first || second, side: first ? 1 : 2 })
      : _("{kind}: “{first}” against “{second}”.", { kind: conflictName(kind), first, second }),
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
  if (result.hasChildNodes() || $(".notices", form).hasChildNodes()) await compare();
}
