// A contestant's page. Unsent work is kept in the browser, with the request id that it will be sent
// under: the id changes only when the work does, so a double click or a retry is one submission.

import { Refusal, byId, call, contest, everySecond, find, onSignIn, parts, showHeader, tokenKey, trouble } from "./common.js";
import { Grid, button } from "./grid.js";

/** @typedef {{id: string, title: string}} Tab */
/** @typedef {{id: string, title: string, clock: string, who: string, problems: Tab[], html: string}} Desk */
/** @typedef {{test: number, board: string, cells: {row: number, column: number}[]}} Marks */
/** @typedef {{accepted: boolean, verdict: string, message: string, marks: Marks[]}} Graded */
/** @typedef {{id: string, work: Record<string, {text: string, grid?: string}>}} Draft */

let [me, shownTabs, shownRecord] = ["", "", ""];
const token = () => localStorage.getItem(tokenKey(contest));
const freshId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/** @returns {void} */
function signOut() {
  localStorage.removeItem(tokenKey(contest));
  location.reload();
}

/** @returns {Promise<void>} */
async function refresh() {
  if (!token()) return;
  const reply = await call(`${parts}/desk`, token()).catch((error) => {
    if (error instanceof Refusal && [401, 403].includes(error.status)) signOut();
    throw error;
  });
  /** @type {Desk} */
  const desk = await reply.json();
  trouble(null);
  showHeader(desk);
  me = desk.id;
  byId("who").textContent = desk.who;
  [byId("sign-in").hidden, byId("desk").hidden, byId("sign-out").hidden] = [true, false, false];
  if (shownRecord !== desk.html) byId("record").innerHTML = shownRecord = desk.html;
  byId("news").textContent = document.querySelector(".announcement")?.textContent ?? "";
  byId("news").hidden = !byId("news").textContent;
  if (shownTabs === JSON.stringify(desk.problems)) return;
  byId("tabs").replaceChildren();
  for (const { id, title } of desk.problems) button(byId("tabs"), title, () => open(id).catch(trouble)).dataset.id = id;
  const wanted = desk.problems.find(({ id }) => `#${id}` === location.hash) ?? desk.problems[0];
  if (wanted) await open(wanted.id);
  shownTabs = JSON.stringify(desk.problems);
}

/** @param {Blob} bytes @returns {Promise<string>} */
async function base64(bytes) {
  return btoa(Array.from(new Uint8Array(await bytes.arrayBuffer()), (byte) => String.fromCharCode(byte)).join(""));
}

/** One test's ways of answering. The one used last counts, and clears the others that would. */
class Field {
  /** @param {HTMLFieldSetElement} set @param {() => void} changed */
  constructor(set, changed) {
    this.test = Number(set.dataset.test);
    this.text = find("textarea", HTMLTextAreaElement, set);
    this.file = find("[type=file]", HTMLInputElement, set);
    this.words = [...set.querySelectorAll("input")].filter((input) => input.type === "radio");
    const holder = set.querySelector("div.puzzle");
    this.grid = holder instanceof HTMLElement ? new Grid(holder, () => (this.write(""), changed())) : null;
    set.addEventListener("input", ({ target }) => {
      if (target === this.file) this.text.value = "";
      else if (target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement) this.write(target.value);
      changed();
    });
  }

  /** @param {string} text @returns {void} */
  write(text) {
    if (this.text.value !== text) this.text.value = text;
    this.file.value = "";
    for (const word of this.words) word.checked = word.value === text;
    if (text && this.grid) this.text.closest("details")?.setAttribute("open", "");
  }

  /** @returns {Promise<[number, string][]>} */
  async answer() {
    const bytes = this.file.files?.[0] ?? new Blob([this.text.value.trim() ? this.text.value : (this.grid?.read() ?? "")]);
    return bytes.size ? [[this.test, await base64(bytes)]] : [];
  }
}

/** @param {string} problem @returns {Promise<void>} */
async function open(problem) {
  const path = `${parts}/problems/${encodeURIComponent(problem)}`;
  byId("problem").innerHTML = await (await call(path, token())).text();
  history.replaceState(null, "", `#${problem}`);
  for (const tab of byId("tabs").querySelectorAll("button")) tab.ariaCurrent = String(tab.dataset.id === problem);
  const form = find("form", HTMLFormElement, byId("problem"));
  const key = `draft ${contest} ${me} ${problem} ${form.dataset.revision}`;
  /** @type {Draft} */
  const draft = JSON.parse(localStorage.getItem(key) ?? "null") ?? { id: freshId(), work: {} };
  const keep = () => {
    for (const field of fields) draft.work[field.test] = { text: field.text.value, grid: field.grid?.read() };
    // A reload loses a chosen file, and so changes the work.
    localStorage.setItem(key, JSON.stringify(fields.some(({ file }) => file.value) ? { ...draft, id: freshId() } : draft));
  };
  /** @type {Field[]} */
  const fields = [...form.querySelectorAll("fieldset")].map((set) => new Field(set, () => ((draft.id = freshId()), keep())));
  for (const field of fields) {
    field.write(draft.work[field.test]?.text ?? "");
    field.grid?.fill(draft.work[field.test]?.grid ?? "");
  }
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const status = find(".verdict", HTMLElement, form);
    /** @type {(text: string, kind: string) => void} */
    const say = (text, kind) => void ([status.textContent, status.className, status.hidden] = [text, `verdict text ${kind}`, false]);
    say("Sending…", "");
    keep();
    try {
      const request_id = draft.id;
      const answers = (await Promise.all(fields.map((field) => field.answer()))).flat();
      /** @type {Graded} */
      const graded = await (await call(path, token(), { request_id, revision: Number(form.dataset.revision), answers })).json();
      say(`${graded.verdict}: ${graded.message}`, graded.accepted ? "solved" : "failed");
      for (const field of fields) {
        const marks = graded.marks.find(({ test }) => test === field.test);
        if (marks) field.grid?.fill(marks.board);
        field.grid?.mark(marks?.cells ?? []);
      }
    } catch (error) {
      const isKnown = error instanceof Refusal && error.status < 500;
      say(isKnown ? error.message : "No answer came. Submit again: it will not count twice.", "pending");
    }
  });
}

onSignIn(async (given) => {
  await call(`${parts}/desk`, given);
  localStorage.setItem(tokenKey(contest), given);
});
byId("sign-out").addEventListener("click", signOut);
everySecond(refresh);
