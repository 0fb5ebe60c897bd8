// Signing in and out, the language switch, and which screen is shown. The address holds the screen and its job.

import { api, server } from "./api.js";
import * as check from "./check/form.js";
import * as collections from "./collections.js";
import * as compare from "./compare.js";
import { $, attempt, focusHeading, memory } from "./dom.js";
import * as faq from "./faq/screen.js";
import { isFinished } from "./jobs/status.js";
import { _, language, setLanguage } from "./language.js";
import * as duplicates from "./tables/duplicates.js";
import * as pairs from "./tables/pairs.js";
import * as topics from "./tables/topics.js";

const SCREENS = new Map(Object.entries({ check, compare, pairs, duplicates, topics, faq, collections }));
const [signIn, signOut, notices] = [$("#sign-in form"), $("#sign-out"), $("#page-notices")];
let visit = new AbortController();

function reveal(name) {
  visit.abort();
  visit = new AbortController();
  for (const section of document.querySelectorAll("main > section")) section.hidden = section.id !== name;
  for (const link of document.querySelectorAll("header nav a")) link.ariaCurrent = link.hash === `#${name}` ? "page" : null;
  signOut.hidden = !server.needs_token || name === "sign-in";
  document.title = `${$(`#${name} h1`).textContent} · paraphrase`;
}

function route({ movesFocus }) {
  return attempt(notices, null, async () => {
    if (!server.limits && !(await connect())) return;
    const [wanted, ...path] = location.hash.slice(1).split("/").map(decodeURIComponent);
    const name = SCREENS.has(wanted) ? wanted : "check";
    reveal(name);
    const showing = SCREENS.get(name).show(path, visit.signal);
    if (movesFocus) focusHeading();
    await showing;
  });
}

// A tab opened afresh goes to the job that is still running, or whose result has not been seen.
async function connect() {
  try {
    await api("POST", "/session");
    const [settings, jobs] = await Promise.all([api("GET", "/settings"), api("GET", "/jobs?by_program=false&limit=20")]);
    const screenOf = ({ kind }) => (kind === "scan" ? "check" : kind);
    const open = jobs.find((job) => SCREENS.has(screenOf(job)) && (!isFinished(job) || job.id === memory.get("awaited")));
    if (open && !location.hash) history.replaceState(null, "", `#${screenOf(open)}/${open.id}`);
    return Object.assign(server, settings);
  } catch (error) {
    if (error.status !== 401) throw error;
  }
}

signIn.onsubmit = (event) => {
  event.preventDefault();
  attempt($(".notices", signIn), $("button", signIn), async () => {
    const token = signIn.elements.token.value.trim();
    const wrong = new Error(_("That is not the token. Check the keyboard layout, and try again."));
    // A header cannot carry other letters, such as those of a keyboard left in Russian.
    if (!/^[ -~]+$/.test(token)) throw wrong;
    await api("POST", "/session", undefined, { headers: { "X-Paraphrase-Token": token } }).catch((error) => {
      throw error.status === 401 ? wrong : error;
    });
    signIn.reset();
    route({ movesFocus: true });
  });
};

// Loading the page anew leaves no text of this user's in it.
signOut.onclick = () =>
  attempt(notices, signOut, async () => {
    await api("DELETE", "/session");
    location.replace("/");
  });

addEventListener("signed-out", () => {
  server.limits = null;
  reveal("sign-in");
  signIn.elements.token.focus();
});
addEventListener("hashchange", () => route({ movesFocus: true }));

for (const choice of document.querySelectorAll(".languages button")) {
  choice.onclick = () => {
    memory.set("language", choice.lang);
    setLanguage(choice.lang);
    route({ movesFocus: false });
  };
}

setLanguage(language);
route({ movesFocus: false });
