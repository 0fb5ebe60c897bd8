// What the screens that work on a table share: the way from the form to the result, and the result's first card.

import { api, download } from "../api.js";
import { $, actionButton, el, fill } from "../dom.js";
import { startJob } from "../jobs/sending.js";
import { showJobs } from "../jobs/view.js";
import { _ } from "../language.js";
import { warnings } from "../notices.js";
import { TableForm, columnName } from "./form.js";

// Gives the screen's `show`. `kind` names the screen, its route and its sample.
export function tableScreen(kind, titles, drawResult) {
  const [screen, form] = [$(`#${kind}`), $(`#${kind} form`)];
  const table = new TableForm(form, { sampleName: `${kind} table`, titles, onSubmit: (body) => startJob(form, `/${kind}`, body) });
  const showResult = async (job, signal) => drawResult(job, await api("GET", `/jobs/${job.id}/result`, undefined, { signal }));
  return ([id], signal) => Promise.all([id || table.show(), showJobs(screen, kind, id, signal, showResult)]);
}

export function resultCard(job, { rows, columns }, summary, ...rest) {
  const names = Object.entries(columns).map(([number, name]) => columnName(name, number - 1));
  const read = [_("Rows read: {rows}.", { rows }), names.length > 0 && [" ", _("Texts from: {columns}.", { columns: names.join(", ") })]];
  return el("div.card", {}, el("p.summary", { role: "status" }, summary), el("p.hint.read", {}, read), warnings(job.warnings), rest);
}

// `change` goes into the file's name, and `body` gives the request.
export function downloading(job, change, body = () => ({}), beside = null) {
  const notices = el("div.notices", { role: "alert" });
  const rename = (name) => name.replace(/(\.\w+)?(\.gz)?$/, (suffix) => ` (${change})${suffix}`);
  const save = async () => fill(notices, warnings(await download("POST", `/jobs/${job.id}/table`, body(), rename)));
  return [notices, el("div.actions", {}, actionButton(_("Download the table"), notices, save, ".primary"), beside)];
}

// A row as a spreadsheet numbers it, with its id if it has one.
export const rowPlace = ({ number, id }) =>
  id === null ? _("row {number}", { number: String(number) }) : _("row {number}, id {id}", { number: String(number), id });
