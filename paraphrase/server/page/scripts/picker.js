// A place to drop or choose files and folders, with the list of what is chosen.

import { button, el, fill } from "./dom.js";
import { _, ngettext, size } from "./language.js";

const MOST_SHOWN = 400;

// A file dropped beside a picker would otherwise replace the page.
for (const kind of ["dragover", "drop"]) {
  addEventListener(kind, (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
}

export class Picker {
  // Each is { name, file }, where the name includes the folders.
  files = [];

  constructor(place, hint, { single = false, onChange = () => {} } = {}) {
    Object.assign(this, { hint, single, onChange });
    this.inputs = [{ multiple: !single }, { webkitdirectory: true }].map((kind) =>
      el("input", { type: "file", hidden: true, ...kind, onchange: (event) => this.#chosen(event.target) }),
    );
    this.zone = el("div.drop", {
      ondragover: () => this.zone.classList.add("over"),
      ondragleave: () => this.zone.classList.remove("over"),
      ondrop: (event) => this.#dropped(event.dataTransfer),
    });
    this.list = el("div.chosen", { ariaLive: "polite" });
    place.append(...this.inputs, this.zone, this.list);
  }

  get bytes() {
    return this.files.reduce((sum, { file }) => sum + file.size, 0);
  }

  set(files) {
    this.files = files;
    this.#showList();
    this.onChange();
  }

  appendTo(form, field) {
    for (const { name, file } of this.files) form.append(field, file, name);
  }

  show() {
    const [files, folder] = this.inputs;
    const buttons = [
      button(this.single ? _("Choose a file") : _("Choose files"), () => files.click()),
      !this.single && button(_("Choose a folder"), () => folder.click()),
    ];
    fill(this.zone, el("p", {}, this.hint()), el("div.actions", {}, buttons));
    this.#showList();
  }

  #showList() {
    if (!this.files.length) return fill(this.list);
    const without = (gone) => () => {
      this.set(this.files.filter((one) => gone && one !== gone));
      this.zone.querySelector("button").focus();
    };
    const row = (one) => {
      const remove = Object.assign(button("×", without(one), ".quiet"), { ariaLabel: _("Remove {name}", one) });
      return el("li", {}, el("span.name", {}, one.name), el("small", {}, size(one.file.size)), remove);
    };
    const total = `${ngettext("{count} file", "{count} files", this.files.length)}, ${size(this.bytes)}`;
    fill(
      this.list,
      el("ul", {}, this.files.slice(0, MOST_SHOWN).map(row)),
      this.files.length > 1 && el("p.total", {}, total, button(_("Remove all"), without(null), ".quiet")),
    );
  }

  // A file that is added twice would be reported as a copy of itself.
  #add(found) {
    const key = ({ name, file }) => `${file.size} ${file.lastModified} ${name}`;
    const known = new Set(this.files.map(key));
    this.set(this.single ? found.slice(0, 1) : [...this.files, ...found.filter((one) => !known.has(key(one)))]);
  }

  #chosen(input) {
    if (input.files.length) this.#add([...input.files].map((file) => ({ name: file.webkitRelativePath || file.name, file })));
    input.value = "";
  }

  async #dropped(transfer) {
    this.zone.classList.remove("over");
    // The browser takes the items away at the first pause, so all are asked for at once.
    const items = [...transfer.items].filter((item) => item.kind === "file");
    const found = items.map((item) => {
      const entry = item.webkitGetAsEntry();
      const file = item.getAsFile();
      return entry?.isDirectory ? filesUnder(entry) : [{ name: file.name, file }];
    });
    if (found.length) this.#add((await Promise.all(found)).flat());
  }
}

async function filesUnder(entry) {
  if (entry.isFile) return [{ name: entry.fullPath.slice(1), file: await new Promise((...ends) => entry.file(...ends)) }];
  const reader = entry.createReader();
  const entries = [];
  // A folder is read a hundred entries at a time.
  for (let batch; (batch = await new Promise((...ends) => reader.readEntries(...ends))).length; ) entries.push(...batch);
  return (await Promise.all(entries.map(filesUnder))).flat();
}

export const textFiles = (texts) => Object.entries(texts).map(([name, text]) => ({ name, file: new File([text], name) }));
