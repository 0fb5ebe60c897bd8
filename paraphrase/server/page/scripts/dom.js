// Elements are built from nodes and strings, never from markup, so a user's text stays text.

const TYPING_PAUSE = 250;

export const $ = (selector, within = document) => within.querySelector(selector);

// `kind` is a tag with its classes, as in "p.hint". Children that are false or null are left out.
export function el(kind, properties = {}, ...children) {
  const [tag, ...classes] = kind.split(".");
  const element = Object.assign(document.createElement(tag), properties);
  element.classList.add(...classes);
  return fill(element, ...children);
}

export function fill(element, ...children) {
  element.replaceChildren();
  for (const child of children.flat(Infinity)) if (child) element.append(child);
  return element;
}

// Like `fill`, but the focus stays in the work: on the control that takes the old one's place, or on the heading.
export function refill(element, ...children) {
  const controls = () => [...element.querySelectorAll("a, button, select, summary")].filter((one) => one.getClientRects().length);
  const place = controls().indexOf(document.activeElement);
  fill(element, ...children);
  if (place >= 0) (controls()[place] ?? controls().at(-1) ?? heading()).focus();
}

const heading = () => $("main > section:not([hidden]) h1:not([hidden] *)");

export const focusHeading = () => heading().focus();

export const address = (...steps) => `#${steps.map(encodeURIComponent).join("/")}`;

export const button = (text, onclick, classes = "") => el(`button${classes}`, { type: "button", onclick }, text);

export const field = (title, control, hint) =>
  el("label.field", {}, el("span", {}, title), control, hint && el("small", {}, hint));

export const select = (name, options, chosen) =>
  el("select", { name }, options.map(([value, text]) => el("option", { value, selected: value === chosen }, text)));

export const problem = (message) => el("p.notice.error", {}, message);

// Runs an action of the user's, and shows in `notices` why it failed. `control` is idle meanwhile.
export async function attempt(notices, control, action) {
  if (control?.ariaDisabled) return;
  fill(notices);
  if (control) control.ariaDisabled = "true";
  try {
    await action();
  } catch (error) {
    if (error.name !== "AbortError") fill(notices, problem(error.message)).scrollIntoView({ block: "nearest" });
  } finally {
    if (control) control.ariaDisabled = null;
  }
}

export function actionButton(text, notices, action, classes = "") {
  const control = button(text, () => attempt(notices, control, action), classes);
  return control;
}

// Calls `find(words, signal)` when the typing pauses. A later search aborts an earlier one.
export function searchBox(title, notices, find) {
  const box = el("input", { type: "search", maxLength: 200, placeholder: title, ariaLabel: title });
  let [typing, searching] = [0, new AbortController()];
  box.oninput = () => {
    clearTimeout(typing);
    searching.abort();
    const { signal } = (searching = new AbortController());
    typing = setTimeout(() => attempt(notices, null, () => find(box.value.trim(), signal)), TYPING_PAUSE);
  };
  return box;
}

// A browser may forbid storage, and the page then merely remembers less.
export const memory = {
  get(key) {
    try {
      return JSON.parse(localStorage.getItem(key));
    } catch {
      return null;
    }
  },
  set(key, value) {
    try {
      value === null ? localStorage.removeItem(key) : localStorage.setItem(key, JSON.stringify(value));
    } catch {}
  },
};
