// A screen that runs jobs: its form with the recent ones, or one job while it waits, runs and ends.

import { api } from "../api.js";
import { ask } from "../dialog.js";
import { $, actionButton, attempt, el, field, fill, memory, problem } from "../dom.js";
import { _, day, moment } from "../language.js";
import { unreadFiles, warnings } from "../notices.js";
import { deleted, showRecent } from "./recent.js";
import { followed } from "./status.js";

// `showResult` gives what stands under a finished job's heading.
export async function showJobs(screen, kind, id, signal, showResult) {
  const [start, place] = [$(".start", screen), $(".job", screen)];
  [start.hidden, place.hidden] = [Boolean(id), !id];
  fill(place);
  if (!id) return showRecent(screen, kind, signal);
  const back = el("a.back", { href: `#${screen.id}` }, kind === "scan" ? _("New check") : _("Another table"));
  const [title, tools, dates] = [el("h1", { tabIndex: -1, dir: "auto" }), el("div.tools"), el("p.hint.dates")];
  const [notices, body] = [el("div.notices", { role: "alert" }), el("div")];
  fill(place, back, el("div.heading", {}, title, tools), dates, notices, body);

  await attempt(notices, null, async () => {
    const path = `/jobs/${encodeURIComponent(id)}`;
    const first = await api("GET", path, undefined, { signal });
    fill(title, first.title);
    const job = await followed(first, body, signal);
    if (!job) return (location.hash = screen.id);
    if (document.activeElement === document.body && job !== first) title.focus();
    if (memory.get("awaited") === id) memory.set("awaited", null);

    async function draw() {
      const notes = [unreadFiles(job.unread), warnings(job.warnings)];
      fill(body, job.error ? [problem(job.error.message), notes] : await showResult(job, signal));
    }
    async function rename() {
      const name = el("input", { name: "title", value: job.title, maxLength: 100, required: true });
      const answer = await ask(_("Rename"), field(_("Name, which saved files carry"), name), _("Rename"));
      if (!answer) return;
      fill(title, (job.title = (await api("PATCH", path, answer)).title));
      await draw();
    }
    const remove = async () => (await deleted(job)) && (location.hash = screen.id);
    fill(tools, actionButton(_("Rename"), notices, rename, ".quiet"), actionButton(_("Delete"), notices, remove, ".quiet"));
    fill(dates, moment(job.created), " · ", _("kept until {date}", { date: day(job.expires) }));
    await draw();
  });
}
