// The list of a screen's jobs, which follows those that are not finished.

import { api } from "../api.js";
import { confirmed } from "../dialog.js";
import { $, actionButton, address, el, memory, refill } from "../dom.js";
import { _, day, moment } from "../language.js";
import { isFinished, nullIfAway, pause } from "./status.js";

const PAUSE = 1500;
const MOST_OF_PROGRAMS = 20;

const stateName = (state) => ({ queued: _("Waiting"), running: _("Running"), done: _("Done"), failed: _("Failed") })[state];

export async function deleted(job) {
  const hint = el("p.hint", {}, _("Its texts and its result are erased from the server. Collections are not changed."));
  if (!(await confirmed(_("Delete “{title}”?", job), hint, _("Delete")))) return false;
  await api("DELETE", `/jobs/${job.id}`);
  memory.set(`spared ${job.id}`, null);
  return true;
}

export async function showRecent(screen, kind, signal) {
  const notices = el("div.notices", { role: "alert" });
  const listed = (query) => api("GET", `/jobs?kind=${kind}&${query}`, undefined, { signal });
  const group = (title, jobs) => jobs.length > 0 && [el("h2", {}, title), el("ul.card", {}, jobs.map(row))];
  let drawn;

  function row(job) {
    const remove = actionButton("×", notices, async () => (await deleted(job)) && draw(), ".quiet");
    remove.ariaLabel = _("Delete “{title}”", job);
    const facts = [stateName(job.state), moment(job.created), job.expires && _("kept until {date}", { date: day(job.expires) })];
    const link = el("a", { href: address(screen.id, job.id), dir: "auto" }, job.title);
    return el("li", {}, el("span.name", {}, link, el("small", {}, facts.filter(Boolean).join(" · "))), remove);
  }

  // Programs' jobs stand apart, so that many of them bury nobody's check. Tells whether all have ended.
  async function draw() {
    const [own, others] = await Promise.all([listed("by_program=false"), listed(`by_program=true&limit=${MOST_OF_PROGRAMS}`)]);
    const states = [...own, ...others].map((job) => job.id + job.state).join();
    const title = kind === "scan" ? _("Recent checks") : _("Recent tables");
    if (states !== drawn) refill($(".recent", screen), notices, group(title, own), group(_("Sent by programs"), others));
    drawn = states;
    return [...own, ...others].every(isFinished);
  }

  for (let isSettled = await draw(); !isSettled; isSettled = await draw().catch(nullIfAway)) await pause(PAUSE);
}
