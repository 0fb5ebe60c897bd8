// Following a job until it ends, and the card that shows how far it is.

import { api } from "../api.js";
import { attempt, button, el, fill } from "../dom.js";
import { _, ngettext } from "../language.js";

const PAUSE = 400;
const PAUSE_WITHOUT_SERVER = 2000;
const SCAN_STEPS = ["reading", "indexing", "judging"];
const STEPS = { scan: SCAN_STEPS, late: SCAN_STEPS, duplicates: ["indexing", "judging"] };

const stepName = (step) =>
  ({ reading: _("Reading files"), indexing: _("Indexing"), judging: _("Comparing"), adding: _("Adding") })[step];

export const isFinished = (job) => job.state === "done" || job.state === "failed";

export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

// For a server that is away, as during a restart: null, so that the caller asks again.
export function nullIfAway(error) {
  if (error.status < 500 || error.name === "AbortError") throw error;
  return null;
}

// Gives the job as it has ended, or null if the user cancels it. Until then, `place` shows its progress.
export async function followed(job, place, signal) {
  if (isFinished(job)) return job;
  const { card, update } = progressCard(job);
  fill(place, card);
  try {
    for (let now = job; ; now = await api("GET", `/jobs/${job.id}`, undefined, { signal }).catch(nullIfAway)) {
      if (now && isFinished(now)) return now;
      update(now);
      await pause(now ? PAUSE : PAUSE_WITHOUT_SERVER);
    }
  } catch (error) {
    if (error.status === 404 && card.dataset.cancelled) return null;
    throw error;
  } finally {
    card.remove();
  }
}

function progressCard({ id, kind }) {
  const names = STEPS[kind] ?? [];
  const steps = names.map((name) => el("li", {}, stepName(name)));
  const [bar, count, notices] = [el("progress", { ariaLabel: _("Running") }), el("p.count"), el("div.notices", { role: "alert" })];
  const cancel = button(_("Cancel"), () =>
    attempt(notices, cancel, () => {
      card.dataset.cancelled = true;
      return api("DELETE", `/jobs/${id}`);
    }),
  );
  const hint = el("p.hint", {}, _("You may close this tab. The work goes on, and will be here when you come back."));
  const card = el("div.card.running", {}, steps.length > 0 && el("ol.steps", {}, steps), bar, count, hint, notices, cancel);

  function update(job) {
    card.classList.toggle("away", !job);
    if (!job) return fill(count, _("The server does not answer. Trying again…"));
    const { step, done, total } = job.progress ?? {};
    const place = names.indexOf(step);
    steps.forEach((item, at) => Object.assign(item, { className: at < place ? "past" : "", ariaCurrent: at === place ? "step" : null }));
    total ? Object.assign(bar, { max: total, value: done }) : bar.removeAttribute("value");
    if (step) fill(count, stepName(step), total ? [": ", _("{done} of {total}", { done, total })] : "…");
    else if (job.ahead) fill(count, ngettext("Waiting for {count} earlier job…", "Waiting for {count} earlier jobs…", job.ahead));
    else fill(count, _("Starting…"));
  }
  return { card, update };
}
