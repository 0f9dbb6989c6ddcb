// One problem's form: its ways of answering, and submitting it.

import { Refusal, byId, call, contest, find, parts, tokenKey } from "./common.js";
import { Draft } from "./draft.js";
import { Grid } from "./grid.js";

/** @typedef {{test: number, board: string, cells: {row: number, column: number}[]}} Marks */
/** @typedef {{accepted: boolean, practice: boolean, verdict: string, message: string, marks: Marks[]}} Graded */

/** @param {Blob} bytes @returns {Promise<string>} */
async function base64(bytes) {
  return btoa(Array.from(new Uint8Array(await bytes.arrayBuffer()), (byte) => String.fromCharCode(byte)).join(""));
}

/** One test's ways of answering. The one used last counts, and clears the others that would. */
class Field {
  /** @param {HTMLFieldSetElement} set @param {() => void} changed */
  constructor(set, changed) {
    this.test = Number(set.dataset.test);
    this.input = set.dataset.input ?? "";
    this.text = find("textarea", HTMLTextAreaElement, set);
    this.file = find("[type=file]", HTMLInputElement, set);
    this.words = [...set.querySelectorAll("input")].filter((input) => input.type === "radio");
    const holder = set.querySelector("div.puzzle");
    const onGridEdit = () => {
      this.write("");
      changed();
    };
    this.grid = holder instanceof HTMLElement ? new Grid(holder, onGridEdit) : null;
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
    const bytes = this.file.files?.[0] ?? new Blob([this.text.value.trim() ? this.text.value : (this.grid?.answer() ?? "")]);
    return bytes.size ? [[this.test, await base64(bytes)]] : [];
  }
}

/** @param {string} contestant @param {string} problem @param {string} notice @returns {Promise<void>} */
export async function showProblem(contestant, problem, notice) {
  const path = `${parts}/problems/${encodeURIComponent(problem)}`;
  const token = () => localStorage.getItem(tokenKey(contest));
  byId("problem").innerHTML = await (await call(path, token())).text();
  const form = find("form", HTMLFormElement, byId("problem"));
  const banner = find(".banner", HTMLElement, form);
  banner.textContent = notice;
  banner.hidden = !notice;
  const draft = new Draft(contestant, problem);
  let edits = 0;
  const keep = () => draft.keep(fields.map(({ input, text, grid }) => [input, { text: text.value, grid: grid?.read() }]));
  const onEdit = () => {
    edits++;
    keep();
  };
  /** @type {Field[]} */
  const fields = [...form.querySelectorAll("fieldset")].map((set) => new Field(set, onEdit));
  for (const field of fields) {
    field.write(draft.work[field.input]?.text ?? "");
    field.grid?.fill(draft.work[field.input]?.grid ?? "");
  }
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const status = find(".verdict", HTMLElement, form);
    const editsSent = edits;
    /** @type {(text: string, kind: string) => void} */
    const say = (text, kind) => {
      status.textContent = text;
      status.className = `verdict text ${kind}`;
      status.hidden = false;
    };
    say("Sending…", "");
    keep();
    try {
      const answers = (await Promise.all(fields.map((field) => field.answer()))).flat();
      const work = { revision: Number(form.dataset.revision), answers };
      /** @type {Graded} */
      const graded = await (await call(path, token(), { request_id: draft.requestId(work), ...work })).json();
      say(`${graded.verdict}: ${graded.message}`, graded.accepted ? "solved" : "failed");
      // If the contest is extended, the same work must be able to count.
      if (graded.practice) draft.startAfresh();
      if (edits !== editsSent) return;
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
