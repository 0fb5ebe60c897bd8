// The page's words, numbers and dates in English or Russian. The English is the key to the server's catalogue.

import { memory } from "./dom.js";

const load = async (path) => (await fetch(`/page/${path}.json`)).json();
const words = { en: {}, ru: await load("words/ru") };
const RUSSIAN_FORMS = { one: 0, few: 1, many: 2, other: 1 };

const wanted = [memory.get("language"), ...navigator.languages.map((tag) => tag.slice(0, 2))];
export let language = wanted.find((one) => one in words) ?? "en";

const filled = (phrase, values) => phrase.replace(/\{(\w+)\}/g, (field, name) => values[name].toLocaleString(language));

export const _ = (phrase, values = {}) => filled(words[language][phrase] ?? phrase, values);

export function ngettext(one, many, count, values = {}) {
  const form = new Intl.PluralRules(language).select(count);
  return filled(words[language][one]?.[RUSSIAN_FORMS[form]] ?? (form === "one" ? one : many), { count, ...values });
}

// The markup comes in English. Each of its texts is remembered, so that a switch loses nothing that was typed.
const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
const markup = new Map();
while (walker.nextNode()) markup.set(walker.currentNode, walker.currentNode.data);

export function setLanguage(chosen) {
  document.documentElement.lang = language = chosen;
  for (const [node, english] of markup) node.data = words[language][english] ?? english;
  for (const choice of document.querySelectorAll(".languages button")) choice.ariaPressed = choice.lang === chosen;
}

export const sample = () => load(`samples/${language}`);

// Only nothing is 0%, and only all is 100%.
export const percent = (share) => (share % 1 ? Math.min(0.99, Math.max(0.01, share)) : share).toLocaleString(language, { style: "percent" });

export const moment = (time) => new Date(time).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });

export const day = (time) => new Date(time).toLocaleDateString(language, { dateStyle: "medium" });

export function size(bytes) {
  const units = [[1e9, "gigabyte"], [1e6, "megabyte"], [1e3, "kilobyte"]];
  const [scale, unit] = units.find(([least]) => bytes >= least) ?? units.at(-1);
  return (Math.ceil((10 * bytes) / scale) / 10).toLocaleString(language, { style: "unit", unit });
}

// Russian and most other school years start in the autumn.
export function schoolYear(today = new Date()) {
  const first = today.getFullYear() - (today.getMonth() < 7);
  return `${first}-${first + 1}`;
}
