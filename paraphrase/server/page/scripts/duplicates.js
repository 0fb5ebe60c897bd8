// "Find duplicates": choosing the table and its column.

import { api, server } from "./api.js";
import { $, attempt, el, field, fill, select } from "./dom.js";
import { showGroups } from "./groups.js";
import { showJobs } from "./jobs.js";
import { _, sample } from "./language.js";
import { warnings } from "./notices.js";
import { Picker, textFiles } from "./picker.js";
import { checkSize, startJob } from "./sending.js";

const part = $("#duplicates");
const [form, preview, layout, notices] = ["form", ".preview", "details", ".notices"].map((one) => $(one, part));
const picker = new Picker($("#table"), () => _("Drop an Excel, CSV, TSV or JSON Lines file here, or a file with one text a line."), { single: true, onChange: startAfresh });
let looking = new AbortController();

function startAfresh() {
  for (const choice of layout.querySelectorAll("select")) choice.value = "";
  fill(preview);
  look();
}

function formBody() {
  if (!picker.files.length) throw new Error(_("Add a table first."));
  checkSize([picker], server.limits.table_bytes);
  const body = new FormData(form);
  picker.appendTo(body, "file");
  return body;
}

// Another sheet or separator has other columns, so the column is then chosen again.
async function look(changed) {
  looking.abort();
  const { signal } = (looking = new AbortController());
  layout.hidden = !picker.files.length;
  if (!picker.files.length) return fill(notices);
  await attempt(notices, null, async () => {
    const body = formBody();
    if (changed && changed !== "column") body.delete("column");
    const table = await api("POST", "/duplicates/preview", body, { signal }).catch((error) => {
      layout.open ||= ["separator", "encoding", "header"].includes(error.field);
      if (!signal.aborted) for (const stale of preview.querySelectorAll(".sheet, .notice")) stale.remove();
      throw error;
    });
    showPreview(table);
    form.elements[changed]?.focus();
  });
}

function showPreview({ columns, column, sheets, sheet, rows, warnings: messages }) {
  const names = columns?.map((name, at) => (name.trim() && !/^column_\d+$/.test(name) ? name : _("Column {n}", { n: at + 1 })));
  const cells = (tag, texts) => el("tr", {}, texts.map((text, at) => el(at + 1 === column ? `${tag}.picked` : tag, {}, text)));
  const choices = [
    sheets.length > 1 && field(_("Sheet"), select("sheet", sheets.map((title) => [title, title]), sheet)),
    names?.length > 1 && field(_("Column with the texts"), select("column", names.map((name, at) => [at + 1, name]), column)),
  ];
  const table = el("table", {}, names && el("thead", {}, cells("th", names)), el("tbody", {}, rows.map((row) => cells("td", row))));
  const frame = el("div.sheet", { tabIndex: 0, role: "region", ariaLabel: _("The first rows") }, table);
  fill(preview, el("div.fields", {}, choices), frame, warnings(messages));
  frame.scrollLeft = Math.max(0, ($(".picked", table)?.offsetLeft ?? 0) - frame.clientWidth / 4);
}

form.onchange = ({ target }) => target.name && look(target.name);

form.onsubmit = (event) => {
  event.preventDefault();
  attempt(notices, $(".primary", form), () => startJob(part, "/duplicates", formBody()));
};

$(".sample", form).onclick = async () => picker.set(textFiles((await sample()).table));

export async function show(id, signal) {
  picker.show();
  await Promise.all([id || look(), showJobs(part, "duplicates", id, signal, showGroups)]);
}
