// A form that takes a table: the file, a look at its first rows, and the choice of its columns.

import { api, server } from "../api.js";
import { $, attempt, el, field, fill, refill, select } from "../dom.js";
import { checkSize } from "../jobs/sending.js";
import { _, sample } from "../language.js";
import { warnings } from "../notices.js";
import { Picker, textFiles } from "../picker.js";

const LAYOUT = ["column", "sheet", "header", "separator", "encoding"];
// These give the table other columns, so the choice among them is made afresh.
const RESHAPING = ["sheet", "separator"];

export const columnName = (name, at) => (name.trim() && !/^column_\d+$/.test(name) ? name : _("Column {number}", { number: at + 1 }));

export class TableForm {
  #looking = new AbortController();

  // `titles` gives a label for each column of texts, and `moreFields` any other choices that depend on the table.
  constructor(form, { sampleName, titles, onSubmit, moreFields = () => [] }) {
    Object.assign(this, { form, titles, moreFields });
    [this.preview, this.layout, this.notices] = [".preview", "details", ".notices"].map((one) => $(one, form));
    const hint = () => _("Drop an Excel, CSV, TSV or JSON file here.");
    this.picker = new Picker($(".table", form), hint, { single: true, onChange: () => this.#startAfresh() });
    form.onchange = ({ target }) => LAYOUT.includes(target.name) && this.#look(target);
    form.onsubmit = (event) => {
      event.preventDefault();
      attempt(this.notices, $(".primary", form), () => onSubmit(this.#withFile(new FormData(form))));
    };
    $(".sample", form).onclick = () => attempt(this.notices, null, async () => this.picker.set(textFiles((await sample())[sampleName])));
  }

  show() {
    this.picker.show();
    return this.#look();
  }

  #startAfresh() {
    for (const choice of this.layout.querySelectorAll("select")) choice.value = "";
    this.layout.open = false;
    fill(this.preview);
    this.#look();
  }

  #withFile(body) {
    if (!this.picker.files.length) throw new Error(_("Add a table first."));
    checkSize([this.picker.files[0].file], server.limits.table_bytes);
    this.picker.appendTo(body, "file");
    return body;
  }

  async #look(changed) {
    this.#looking.abort();
    const { signal } = (this.#looking = new AbortController());
    this.layout.hidden = !this.picker.files.length;
    if (!this.picker.files.length) return fill(this.notices);
    await attempt(this.notices, null, async () => {
      const body = new FormData(this.form);
      for (const name of [...body.keys()]) if (!LAYOUT.includes(name)) body.delete(name);
      if (RESHAPING.includes(changed?.name)) body.delete("column");
      const path = this.titles().length === 2 ? "/pairs/preview" : "/duplicates/preview";
      const table = await api("POST", path, this.#withFile(body), { signal }).catch((error) => {
        this.layout.open ||= ["separator", "encoding", "header"].includes(error.field);
        if (!signal.aborted) for (const stale of this.preview.querySelectorAll(".sheet, .notice")) stale.remove();
        throw error;
      });
      this.#showPreview(table);
    });
  }

  #showPreview(table) {
    const { columns, text_columns: picked, sheets, sheet, rows } = table;
    const options = (columns ?? []).map((name, at) => [at + 1, columnName(name, at)]);
    const cells = (tag, texts) => el("tr", {}, texts.map((text, at) => el(picked.includes(at + 1) ? `${tag}.picked` : tag, {}, text)));
    const choices = [
      sheets.length > 1 && field(_("Sheet"), select("sheet", sheets.map((title) => [title, title]), sheet)),
      options.length > picked.length && this.titles().map((title, at) => field(title, select("column", options, picked[at]))),
      this.moreFields(table, options),
    ];
    const head = columns && el("thead", {}, cells("th", options.map(([, name]) => name)));
    const grid = el("table", {}, head, el("tbody", {}, rows.map((row) => cells("td", row))));
    const frame = el("div.sheet", { tabIndex: 0, role: "region", ariaLabel: _("The first rows") }, grid);
    refill(this.preview, el("div.fields", {}, choices), frame, warnings(table.warnings));
    frame.scrollLeft = Math.max(0, ($(".picked", grid)?.offsetLeft ?? 0) - frame.clientWidth / 4);
  }
}
