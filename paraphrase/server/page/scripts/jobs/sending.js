// Uploading a form that starts a job.

import { api } from "../api.js";
import { address, button, el, memory } from "../dom.js";
import { _, size } from "../language.js";

// The server would refuse these too, but only after a long upload.
export function checkSize(files, mostBytes, mostFiles = Infinity) {
  if (files.length > mostFiles) throw new Error(_("Too many files: the limit is {limit} at once. Check them in parts.", { limit: mostFiles }));
  if (files.reduce((sum, file) => sum + file.size, 0) > mostBytes) {
    throw new Error(_("This is too much to send at once: the limit is {size}.", { size: size(mostBytes) }));
  }
}

// Shows the upload's progress below the element `above`, and gives the job.
export async function send(above, path, body) {
  const stop = new AbortController();
  const bar = el("progress", { ariaLabel: _("Sending…") });
  const line = el("div.sending", {}, _("Sending…"), bar, button(_("Cancel"), () => stop.abort()));
  const askBeforeLeaving = (event) => event.preventDefault();
  addEventListener("beforeunload", askBeforeLeaving);
  above.after(line);
  try {
    return await api("POST", path, body, { onProgress: (value, max) => Object.assign(bar, { max, value }), signal: stop.signal });
  } finally {
    removeEventListener("beforeunload", askBeforeLeaving);
    line.remove();
  }
}

// Sends a screen's form, then opens the job's page and gives its id.
export async function startJob(form, path, body) {
  const { id } = await send(form.lastElementChild, path, body);
  memory.set("awaited", id);
  location.hash = address(form.closest("section").id, id);
  return id;
}
