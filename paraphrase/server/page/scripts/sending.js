// Uploading a form that starts a job.

import { api } from "./api.js";
import { $, button, el, memory } from "./dom.js";
import { _, size } from "./language.js";

// The server would refuse these too, but only after a long upload.
export function checkSize(pickers, mostBytes, mostFiles = Infinity) {
  const sum = (measure) => pickers.reduce((total, picker) => total + measure(picker), 0);
  if (sum((picker) => picker.files.length) > mostFiles) throw new Error(_("Too many files: the limit is {n} at once. Check them in parts.", { n: mostFiles }));
  if (sum((picker) => picker.bytes) > mostBytes) throw new Error(_("This is too much to send at once: the limit is {size}.", { size: size(mostBytes) }));
}

// Shows the upload in the part's form, then opens the job's page and gives its id.
export async function startJob(part, path, body) {
  const stop = new AbortController();
  const bar = el("progress", { ariaLabel: _("Sending…") });
  const line = el("div.sending", {}, _("Sending…"), bar, button(_("Cancel"), () => stop.abort()));
  const askBeforeLeaving = (event) => event.preventDefault();
  addEventListener("beforeunload", askBeforeLeaving);
  $("form > .actions", part).after(line);
  try {
    const onProgress = (value, max) => Object.assign(bar, { max, value });
    const job = await api("POST", path, body, { onProgress, signal: stop.signal });
    memory.set("awaited", job.id);
    location.hash = `${part.id}/${job.id}`;
    return job.id;
  } finally {
    removeEventListener("beforeunload", askBeforeLeaving);
    line.remove();
  }
}
