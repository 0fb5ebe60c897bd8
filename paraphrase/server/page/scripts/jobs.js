// A job's page while it waits, runs and ends, and the list of a part's jobs.

import { api } from "./api.js";
import { $, attempt, button, confirmed, el, fill, memory, problem } from "./dom.js";
import { _, moment, ngettext } from "./language.js";
import { unreadFiles, warnings } from "./notices.js";

const PAUSE = 400;
const PAUSE_WITHOUT_SERVER = 2000;

const stepName = (step) =>
  ({ reading: _("Reading files"), indexing: _("Indexing"), judging: _("Comparing"), writing: _("Writing the report") })[step];

const stateName = (state) => ({ queued: _("Waiting"), running: _("Running"), done: _("Done"), failed: _("Failed") })[state];

export const isFinished = (job) => job.state === "done" || job.state === "failed";

// Gives the job's status until it is finished, or `signal` says that the user has gone elsewhere.
export async function* statuses(id, signal) {
  while (!signal.aborted) {
    const job = await api("GET", `/jobs/${encodeURIComponent(id)}`, undefined, { signal }).catch((error) => {
      if (error.status < 500 || signal.aborted) throw error;
      return null;
    });
    yield job;
    if (job && isFinished(job)) return;
    await new Promise((resolve) => setTimeout(resolve, job ? PAUSE : PAUSE_WITHOUT_SERVER));
  }
}

// Shows the part's form and its recent jobs, or else the job `id`, whose result `showResult` draws.
export async function showJobs(part, kind, id, signal, showResult) {
  const [start, place] = [$(".start", part), $(".job", part)];
  [start.hidden, place.hidden] = [Boolean(id), !id];
  fill(place);
  if (!id) return showRecent(part, kind, signal);
  const back = el("a.back", { href: `#${part.id}` }, kind === "scan" ? _("New check") : _("Another table"));
  const [title, notices, body] = [el("h1", { tabIndex: -1 }), el("div.notices", { role: "alert" }), el("div")];
  fill(place, back, title, notices, body);
  await attempt(notices, null, async () => {
    const progress = progressCard(part, kind, id, notices);
    for await (const job of statuses(id, signal)) {
      if (job && !title.textContent) fill(title, job.title).focus();
      if (!job || !isFinished(job)) {
        if (!progress.card.isConnected) fill(body, progress.card);
        progress.update(job);
        continue;
      }
      if (memory.get("awaited") === id) memory.set("awaited", null);
      const remove = button(_("Delete"), () => attempt(notices, remove, () => deleteJob(job, part)), ".quiet");
      const notes = [unreadFiles(job.unread), warnings(job.warnings)];
      fill(notices, job.error && problem(job.error.message));
      fill(body, job.error ? [notes, remove] : await showResult(job, { notes, remove, signal }));
    }
  });
}

function progressCard(part, kind, id, notices) {
  const names = kind === "scan" ? ["reading", "indexing", "judging", "writing"] : ["indexing", "judging"];
  const steps = names.map((name) => el("li", {}, stepName(name)));
  const [bar, count] = [el("progress", { ariaLabel: _("Running") }), el("p.count")];
  const cancel = button(_("Cancel"), () =>
    attempt(notices, cancel, async () => {
      await api("DELETE", `/jobs/${id}`);
      location.hash = part.id;
    }),
  );
  const card = el("div.card.running", {}, el("ol.steps", {}, steps), bar, count, el("p.hint", {}, _("You may close this tab. The work goes on, and will be here when you come back.")), cancel);

  function update(job) {
    if (!job) return fill(count, _("The server does not answer. Trying again…"));
    const { step, done, total } = job.progress ?? {};
    const place = names.indexOf(step);
    steps.forEach((item, at) => Object.assign(item, { className: at < place ? "past" : "", ariaCurrent: at === place ? "step" : null }));
    total ? Object.assign(bar, { max: total, value: done }) : bar.removeAttribute("value");
    const waiting = job.ahead ? ngettext("Waiting for {count} earlier job…", "Waiting for {count} earlier jobs…", job.ahead) : _("Starting…");
    fill(count, step ? `${stepName(step)}${total ? `: ${_("{done} of {total}", { done, total })}` : "…"}` : waiting);
  }
  return { card, update };
}

async function deleteJob(job, part) {
  if (!(await confirmed(_("Delete “{title}” from the server, with its files and its result? Collections are not changed.", job), _("Delete")))) return false;
  await api("DELETE", `/jobs/${job.id}`);
  memory.set(`spared ${job.id}`, null);
  location.hash = part.id;
  return true;
}

async function showRecent(part, kind, signal) {
  const jobs = (await api("GET", "/jobs", undefined, { signal })).filter((job) => job.kind === kind);
  const row = (job) => {
    const onclick = () =>
      attempt($("form .notices", part), null, async () => (await deleteJob(job, part)) && showRecent(part, kind, signal));
    const remove = Object.assign(button("×", onclick, ".quiet"), { ariaLabel: `${_("Delete")}: ${job.title}` });
    const link = el("a.name", { href: `#${part.id}/${job.id}` }, job.title);
    return el("li", {}, link, el("small", {}, `${stateName(job.state)} · ${moment(job.created)}`), remove);
  };
  fill($(".recent", part), jobs.length > 0 && [el("h2", {}, kind === "scan" ? _("Recent checks") : _("Recent tables")), el("ul.card", {}, jobs.map(row))]);
}
