// A finished check: what was found, and under it the report or the review.

import { api, download } from "../api.js";
import { actionButton, address, el, fill } from "../dom.js";
import { _, language, ngettext } from "../language.js";
import { unreadFiles, warnings } from "../notices.js";
import { keeping } from "./keeping.js";
import { Report } from "./report.js";
import { reviewCard } from "./review.js";

export async function showResult(job, isReviewing, signal) {
  const review = await api("GET", `/jobs/${job.id}/review`, undefined, { signal });
  const [report, found, notices] = [new Report(job), el("div.found"), el("div.notices", { role: "alert" })];
  const showFound = ({ writers, unread }) =>
    fill(found, el("p.summary", { role: "status" }, summary(writers)), unreadFiles(unread), warnings(job.warnings));
  showFound(review);

  const table = actionButton(_("Download the table"), notices, () => download("GET", `/jobs/${job.id}/writers?language=${language}`));
  const actions = el("div.actions", {}, report.buttons(_("Save the report"), notices), table);
  const tab = (text, isCurrent, ...view) => el("a", { href: address("check", job.id, ...view), ariaCurrent: isCurrent ? "page" : null }, text);
  const onChange = (changed) => {
    showFound(changed);
    report.load();
  };
  report.frame.hidden = isReviewing;
  return [
    el("div.card", {}, found, notices, actions, await keeping(job, signal)),
    el("nav.views", {}, tab(_("Report"), !isReviewing), tab(_("Review"), isReviewing, "review")),
    isReviewing && (await reviewCard(job, review, onChange, signal)),
    report.frame,
  ];
}

function summary(writers) {
  const checked = writers.filter((writer) => writer.documents.length).length;
  const matched = writers.filter((writer) => writer.borrowed > 0).length;
  return [
    ngettext("{count} writer checked.", "{count} writers checked.", checked),
    " ",
    matched ? ngettext("{count} has matched text.", "{count} have matched text.", matched) : _("No matched text was found."),
  ];
}
