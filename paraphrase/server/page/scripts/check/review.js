// The review of a class: its writers, late essays, joined files, and the changes that can be undone.

import { api, server } from "../api.js";
import { ask } from "../dialog.js";
import { actionButton, address, attempt, button, el, field, fill, refill, select } from "../dom.js";
import { checkSize, send } from "../jobs/sending.js";
import { followed, isFinished } from "../jobs/status.js";
import { _, percent } from "../language.js";
import { inParts } from "../lists.js";
import { unreadFiles, warnings } from "../notices.js";

const SOURCES_NAMED = 3;

export const shareBar = (share) => el("span.share", {}, el("progress", { value: share, ariaHidden: "true" }), el("b", {}, percent(share)));

// Each change is { description, undo }, where `undo` is absent if a later change must be undone first.
export function changeList(changes, notices) {
  const row = ({ description, undo }) =>
    el("li", {}, el("span.name", { dir: "auto" }, description), undo && actionButton(_("Undo"), notices, undo, ".quiet"));
  return changes.length > 0 && el("ul.changes", { ariaLabel: _("Your changes") }, changes.map(row));
}

export async function reviewCard(job, review, onChange, signal) {
  const path = `/jobs/${job.id}`;
  const lateJobs = () => api("GET", `/jobs?scan=${job.id}&kind=late`, undefined, { signal });
  const [notices, progress, content] = [el("div.notices", { role: "alert" }), el("div.progress"), el("div.stack")];

  function draw(late) {
    const undoing = (what) => () => api("DELETE", what).then(reload);
    const added = late.filter(({ state }) => state === "done").map((one, at) => ({
      description: _("Added late: {title}", one),
      undo: at === 0 && undoing(`/jobs/${one.id}`),
    }));
    const steps = review.changes.map(({ number, description }) => ({ description, undo: undoing(`${path}/review/${number}`) }));
    refill(content, changeList([...added.reverse(), ...steps], notices), writerTable(job, review.writers), el("small", {}, review.assumed));
  }

  async function reload() {
    review = await api("GET", `${path}/review`, undefined, { signal });
    draw(await lateJobs());
    onChange(review);
  }

  // A failed job is told of once, and then deleted.
  async function follow(started) {
    const late = await followed(started, progress, signal);
    if (!late) return addLate.focus();
    fill(progress, unreadFiles(late.unread), warnings(late.warnings));
    if (!late.error) return reload();
    await api("DELETE", `/jobs/${late.id}`);
    throw new Error(`${late.title}: ${late.error.message}`);
  }

  const chooser = el("input", { type: "file", multiple: true, hidden: true });
  const addLate = button(_("Add a late essay"), () => addLate.ariaDisabled || chooser.click());
  chooser.onchange = () =>
    attempt(notices, addLate, async () => {
      const [files, body] = [[...chooser.files], new FormData()];
      chooser.value = "";
      checkSize(files, server.limits.upload_bytes, server.limits.files);
      for (const file of files) body.append("documents", file);
      await follow(await send(progress, `${path}/documents`, body));
    });

  async function join() {
    const files = await askForTwoFiles(review);
    if (files) await api("POST", `${path}/review`, { step: "same_writer", ...files }).then(reload);
  }

  const late = await lateJobs();
  draw(late);
  if (late[0] && (!isFinished(late[0]) || late[0].error)) attempt(notices, addLate, () => follow(late[0]));
  const hint = el("p.hint", {}, _("A match is evidence, and you have the last word. Open a writer to read theirs, and to set aside what should not count."));
  const actions = el("div.actions", {}, addLate, actionButton(_("Two files are one writer’s"), notices, join), chooser);
  return el("div.card.review", {}, hint, actions, notices, progress, content);
}

function askForTwoFiles({ writers, sources }) {
  const files = writers.flatMap((writer) => writer.documents).sort();
  const choice = (name, names) => Object.assign(select(name, ["", ...names].map((one) => [one, one])), { required: true });
  const content = [
    el("p.hint", {}, _("Such as a draft and its final version. They will not count against each other.")),
    field(_("File"), choice("document", files)),
    field(_("Is by the same writer as"), choice("other", [...files, ...sources])),
  ];
  return ask(_("Two files are one writer’s"), content, _("Join"));
}

function writerTable(job, writers) {
  function row({ name, borrowed, by_source, documents, notes }) {
    const sources = Object.entries(by_source);
    const named = sources.slice(0, SOURCES_NAMED).map(([source, share]) => el("div", {}, `${source} (${percent(share)})`));
    const more = sources.length > SOURCES_NAMED && _("and {count} more", { count: sources.length - SOURCES_NAMED });
    const link = documents.length ? el("a", { href: address("check", job.id, "review", name) }, name) : name;
    return el(
      "tr",
      {},
      el("td", { dir: "auto" }, link),
      el("td", {}, documents.length ? shareBar(borrowed) : _("not checked")),
      el("td", {}, named, more, notes.map((note) => el("small", {}, note))),
    );
  }
  const [head, body] = [[_("Writer"), _("Borrowed"), _("Found in")].map((title) => el("th", {}, title)), el("tbody")];
  return [el("table.rows.writers", {}, el("thead", {}, el("tr", {}, head)), body), inParts(body, writers, row, 500)];
}
