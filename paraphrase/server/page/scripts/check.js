// "Check documents": the form.

import { collections, server } from "./api.js";
import { $, attempt, el, fill } from "./dom.js";
import { showJobs } from "./jobs.js";
import { _, ngettext, sample, schoolYear } from "./language.js";
import { Picker, textFiles } from "./picker.js";
import { showReport } from "./report.js";
import { checkSize, startJob } from "./sending.js";

const part = $("#check");
const [form, against, notices] = [$("form", part), $("#against"), $(".notices", part)];
const pickers = {
  documents: new Picker($("#documents"), () => _("Drop files, a folder or your course system’s zip here. These are read: {formats}.", server)),
  sources: new Picker($("#sources"), () => _("Articles or chapters that may have been used.")),
  ignore: new Picker($("#ignore"), () => _("Text that everyone was given is not counted.")),
};
const ticked = () => new FormData(form).getAll("collections");
let sent = null;

form.elements.label.value = schoolYear();
against.onchange = () => ($(".field", against).hidden = !ticked().length);

form.onsubmit = (event) => {
  event.preventDefault();
  attempt(notices, $(".primary", form), async () => {
    if (!pickers.documents.files.length) throw new Error(_("Add the essays first."));
    checkSize(Object.values(pickers), server.limits.upload_bytes, server.limits.files);
    const body = ticked().length ? new FormData(form) : new FormData();
    for (const [name, picker] of Object.entries(pickers)) picker.appendTo(body, name);
    sent = { files: pickers.documents.files, id: await startJob(part, "/scans", body) };
  });
};

// The sample is sent apart from the form, which keeps whatever the user has chosen.
$(".sample", form).onclick = (event) =>
  attempt(notices, event.target, async () => {
    const [texts, body] = [await sample(), new FormData()];
    for (const name of Object.keys(pickers)) {
      for (const one of textFiles(texts[name])) body.append(name, one.file, one.name);
    }
    await startJob(part, "/scans", body);
  });

async function showCollections() {
  const before = ticked();
  const kept = (await collections()).filter((one) => one.kind === "documents" && one.size);
  const choice = ({ name, size }) => {
    const box = el("input", { type: "checkbox", name: "collections", value: name, checked: before.includes(name) });
    return el("label.choice", {}, box, el("span", {}, name, " ", el("small", {}, ngettext("{count} document", "{count} documents", size))));
  };
  fill($(".choices", against), kept.map(choice));
  against.hidden = !kept.length;
  against.onchange();
}

export async function show(id, signal) {
  for (const picker of Object.values(pickers)) picker.show();
  fill(notices);
  const showResult = (job, parts) => {
    // Left in the form, this class would be checked again along with the next.
    if (job.id === sent?.id && sent.files === pickers.documents.files) pickers.documents.set([]);
    return showReport(job, parts);
  };
  await Promise.all([id || showCollections(), showJobs(part, "scan", id, signal, showResult)]);
}
