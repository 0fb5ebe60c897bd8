// Questions that need an answer before anything else.

import { button, el } from "./dom.js";
import { _ } from "./language.js";

// Gives the values of the fields in `content`, or null if the user goes back. With no `answer`, it only shows.
export function ask(question, content, answer = null, classes = ".primary") {
  const back = button(answer ? _("Go back") : _("Close"), () => dialog.close());
  back.autofocus = classes === ".danger";
  const actions = el("div.actions", {}, answer && el(`button${classes}`, { value: "yes" }, answer), back);
  const form = el("form", { method: "dialog" }, el("h2", { dir: "auto" }, question), content, actions);
  const dialog = el("dialog", { ariaLabel: question }, form);
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      resolve(dialog.returnValue === "yes" ? Object.fromEntries(new FormData(form)) : null);
      dialog.remove();
    };
  });
}

export const confirmed = (question, content, answer) => ask(question, content, answer, ".danger");
