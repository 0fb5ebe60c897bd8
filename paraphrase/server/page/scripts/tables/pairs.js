// "Pairs": a verdict for each row of a table.

import { el, field, fill, select } from "../dom.js";
import { _, percent } from "../language.js";
import { inParts } from "../lists.js";
import { downloading, resultCard, rowPlace, tableScreen } from "./screen.js";

export const show = tableScreen("pairs", () => [_("Column with the first text"), _("Column with the second text")], drawVerdicts);

const isSame = (pair) => pair.prediction !== "non-paraphrase";

function drawVerdicts(job, result) {
  const { pairs, threshold } = result;
  const sureness = (pair) => Math.abs(pair.probability - threshold);
  const views = {
    all: [_("All rows"), () => pairs],
    same: [_("Same meaning"), () => pairs.filter(isSame)],
    different: [_("Different meaning"), () => pairs.filter((pair) => !isSame(pair))],
    unsure: [_("The least sure first"), () => [...pairs].sort((one, other) => sureness(one) - sureness(other))],
  };
  const [choice, rows] = [select("", Object.entries(views).map(([key, [title]]) => [key, title])), el("div.stack")];
  choice.onchange = () => {
    const head = [_("Text 1"), _("Text 2"), _("Verdict")].map((title) => el("th", {}, title));
    const body = el("tbody");
    fill(rows, el("table.rows.pairs", {}, el("thead", {}, el("tr", {}, head)), body), inParts(body, views[choice.value][1](), pairRow));
  };
  choice.onchange();

  const same = pairs.filter(isSame).length;
  const summary = _("Same meaning: {same}. Different: {different}.", { same, different: pairs.length - same });
  const hint = el("p.hint", {}, _("The percentage is the probability of the same meaning. The verdict turns at {threshold}.", { threshold: percent(threshold) }));
  return [
    resultCard(job, result, summary, downloading(job, _("verdicts"))),
    el("div.card", {}, el("div.fields", {}, field(_("Show"), choice), hint), rows),
  ];
}

function pairRow(pair) {
  const verdict = el(isSame(pair) ? "b.same" : "b.different", {}, isSame(pair) ? _("Same meaning") : _("Different meaning"));
  const texts = pair.texts.map((text) => el("td", { dir: "auto" }, el("div.cell", {}, text)));
  return el("tr", {}, texts, el("td", {}, verdict, el("small", {}, `${percent(pair.probability)} · ${rowPlace(pair)}`)));
}
