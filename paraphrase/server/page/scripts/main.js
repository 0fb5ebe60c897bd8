// Signing in, the language switch, and which part is shown. The address holds the part and the job.

import { api, server } from "./api.js";
import * as check from "./check.js";
import * as collections from "./collections.js";
import * as compare from "./compare.js";
import { $, attempt, memory } from "./dom.js";
import * as duplicates from "./duplicates.js";
import { isFinished } from "./jobs.js";
import { _, language, setLanguage } from "./language.js";

const PARTS = new Map(Object.entries({ check, compare, duplicates, collections }));
const PART_OF_JOB = { scan: "check", duplicates: "duplicates" };
const signIn = $("#sign-in form");
let visit = new AbortController();

function reveal(name) {
  visit.abort();
  visit = new AbortController();
  for (const section of document.querySelectorAll("main > section")) section.hidden = section.id !== name;
  for (const link of document.querySelectorAll("nav a")) link.ariaCurrent = link.hash === `#${name}` ? "page" : null;
  document.title = `${$(`#${name} h1`).textContent} · paraphrase`;
}

function route(event) {
  return attempt($("#page-notices"), null, async () => {
    if (!server.limits && !(await connect())) return;
    const [wanted, id = ""] = location.hash.slice(1).split("/");
    const name = PARTS.has(wanted) ? wanted : "check";
    reveal(name);
    const showing = PARTS.get(name).show(decodeURIComponent(id), visit.signal);
    if (event?.type === "hashchange") $(`#${name} h1`).focus();
    await showing;
  });
}

// A tab opened afresh goes to the job that is still running, or whose result has not been seen.
async function connect() {
  try {
    const [settings, jobs] = await Promise.all([api("GET", "/settings"), api("GET", "/jobs")]);
    const open = jobs.find((job) => job.kind in PART_OF_JOB && (!isFinished(job) || job.id === memory.get("awaited")));
    if (open && !location.hash) history.replaceState(null, "", `#${PART_OF_JOB[open.kind]}/${open.id}`);
    return Object.assign(server, settings);
  } catch (error) {
    if (error.status !== 401) throw error;
  }
}

signIn.onsubmit = (event) => {
  event.preventDefault();
  attempt($(".notices", signIn), $("button", signIn), async () => {
    const token = signIn.elements.token.value.trim();
    // A header cannot carry other letters, such as those of a keyboard left in Russian.
    if (!/^[ -~]+$/.test(token)) throw new Error(_("That is not the token. Check the keyboard layout, and try again."));
    await api("POST", "/session", undefined, { headers: { "X-Paraphrase-Token": token } }).catch((error) => {
      throw error.status === 401 ? new Error(_("That is not the token. Check the keyboard layout, and try again.")) : error;
    });
    signIn.reset();
    route();
  });
};

addEventListener("signed-out", () => {
  server.limits = null;
  reveal("sign-in");
  signIn.elements.token.focus();
});
addEventListener("hashchange", route);

for (const choice of document.querySelectorAll(".languages button")) {
  choice.onclick = () => {
    memory.set("language", choice.lang);
    setLanguage(choice.lang);
    route();
  };
}

setLanguage(language);
route();
