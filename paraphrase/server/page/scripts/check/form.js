// "Essays": the form that starts a check.

import { collections, server } from "../api.js";
import { $, attempt, el, fill } from "../dom.js";
import { checkSize, startJob } from "../jobs/sending.js";
import { showJobs } from "../jobs/view.js";
import { _, sample, schoolYear } from "../language.js";
import { collectionSize } from "../lists.js";
import { Picker, textFiles } from "../picker.js";
import { showEvidence } from "./evidence.js";
import { showResult } from "./result.js";

const screen = $("#check");
const [form, against, notices] = [$("form", screen), $("#against"), $(".notices", screen)];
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
    const files = Object.values(pickers).flatMap((picker) => picker.files.map(({ file }) => file));
    checkSize(files, server.limits.upload_bytes, server.limits.files);
    const body = new FormData(form);
    if (!ticked().length) body.delete("label");
    for (const [name, picker] of Object.entries(pickers)) picker.appendTo(body, name);
    sent = { files: pickers.documents.files, id: await startJob(form, "/scans", body) };
  });
};

// The sample is sent apart from the form, which keeps whatever the user has chosen.
$(".sample", form).onclick = (event) =>
  attempt(notices, event.target, async () => {
    const [texts, body] = [await sample(), new FormData()];
    for (const name of Object.keys(pickers)) {
      for (const one of textFiles(texts[name])) body.append(name, one.file, one.name);
    }
    await startJob(form, "/scans", body);
  });

async function showCollections() {
  const before = ticked();
  const kept = (await collections()).filter((one) => one.kind === "documents");
  const choice = (one) => {
    const box = el("input", { type: "checkbox", name: "collections", value: one.name, checked: before.includes(one.name) });
    return el("label.choice", {}, box, el("span", {}, one.name, " ", el("small", {}, collectionSize(one))));
  };
  fill($(".choices", against), kept.map(choice));
  against.hidden = !kept.length;
  against.onchange();
}

// The address is #check/ID for the report, #check/ID/review, or #check/ID/review/WRITER.
export async function show([id, view, writer], signal) {
  for (const picker of Object.values(pickers)) picker.show();
  fill(notices);
  const showFinished = (job) => {
    // Left in the form, this class would be checked again along with the next.
    if (job.id === sent?.id && sent.files === pickers.documents.files) {
      pickers.documents.set([]);
      form.elements.title.value = "";
    }
    return writer ? showEvidence(job, writer, signal) : showResult(job, view === "review", signal);
  };
  await Promise.all([id || showCollections(), showJobs(screen, "scan", id, signal, showFinished)]);
}
