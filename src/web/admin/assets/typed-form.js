// A form that keeps what is typed in the browser until it is sent, and shows each refusal beside its field.

import { h } from "./dom.js";
import { contestId, redraw } from "./page.js";
import { causeOf } from "./remarks.js";
import { Refusal } from "./server.js";
import { juryDraftPrefix, read, readText, remove, write } from "./storage.js";
import { hasMessage, say } from "./words.js";

/** @import {Child, Part, Props} from "./dom.js" */
/** @typedef {{value: string, label: string}} Option */
/** What a form knows besides its values, which lasts until a reload. @typedef {{error: unknown, isBusy: boolean, isDone: boolean, files: Record<string, File[]>}} State */

/** @type {Map<string, State>} */
const states = new Map();

/** @param {string} name @returns {string} */
export const draftKey = (name) => `${juryDraftPrefix(contestId)}form ${name}`;

/** Converts `contest.end_time` to `endTime`, and `tests[2].input` to `tests.2.input`. @param {unknown} error @returns {string} */
function fieldOf(error) {
  if (!(error instanceof Refusal)) return "";
  if (error.reason === "ALREADY_EXISTS") return "id";
  const path = error.field.replace(/^(contest|problem|participants\[0\])\./, "").replace(/\[(\d+)\]/g, ".$1");
  return path.replace(/_(.)/g, (_, letter) => letter.toUpperCase());
}

/** @returns {void} */
function bringFaultIntoView() {
  const fault = document.querySelector(".fault");
  fault?.closest("details")?.setAttribute("open", "");
  fault?.scrollIntoView({ block: "center" });
}

/** Make one anew for each drawing. A field is named as in the request, and its label is the message `form.NAME`. */
export class TypedForm {
  #isFaultShown = false;

  /**
   * @param {string} name @param {Record<string, any>} initial The values that hold until they are changed.
   * @param {(path: string) => string} rename Gives the form's field for a field of the request.
   */
  constructor(name, initial, rename = (path) => path) {
    this.name = name;
    this.rename = rename;
    /** @type {Record<string, any>} */
    this.changes = read(draftKey(name), {});
    this.values = { ...initial, ...this.changes };
    this.state = states.get(name) ?? { error: null, isBusy: false, isDone: false, files: {} };
    states.set(name, this.state);
  }

  /** @param {Record<string, any>} changes @returns {void} */
  set(changes) {
    write(draftKey(this.name), { ...read(draftKey(this.name), {}), ...changes });
    Object.assign(this.state, { error: null, isDone: false });
    redraw();
  }

  /** @returns {void} */
  discard() {
    remove(draftKey(this.name));
    Object.assign(this.state, { error: null, files: {} });
    redraw();
  }

  /** Runs `work`, unless other work is under way, and shows its failure. @param {() => Promise<unknown>} work @returns {Promise<boolean>} */
  async attempt(work) {
    if (this.state.isBusy) return false;
    Object.assign(this.state, { error: null, isBusy: true, isDone: false });
    redraw();
    await work().catch((error) => (this.state.error = error));
    this.state.isBusy = false;
    redraw(bringFaultIntoView);
    return !this.state.error;
  }

  /** Like `attempt`, and then empties the form, unless more has been typed meanwhile. @param {() => Promise<unknown>} work @returns {Promise<void>} */
  async send(work) {
    const sent = readText(draftKey(this.name));
    if (!(await this.attempt(work)) || readText(draftKey(this.name)) !== sent) return;
    this.discard();
    this.state.isDone = true;
  }

  /** Shows the refusal, if it is about this field or a part of it. @param {string} name @returns {Child} */
  fault(name) {
    if (this.#isFaultShown || !`${this.rename(fieldOf(this.state.error))}.`.startsWith(`${name}.`)) return null;
    this.#isFaultShown = true;
    return h("p.fault.text", { role: "alert" }, causeOf(this.state.error));
  }

  /** @param {string} name @param {Child} control @param {string} words The last part of the label's key. @returns {Part} */
  row(name, control, words = name) {
    const hint = hasMessage(`hint.${words}`) && h("small.soft", {}, say(`hint.${words}`));
    const label = h("label.field", {}, h("span", {}, say(`form.${words}`)), control);
    return h("div.row", { key: name, "data-field": name }, label, this.fault(name), hint);
  }

  /** @param {string} name @returns {Props} */
  #bound(name) {
    const oninput = (/** @type {Event} */ event) =>
      this.set({ [name]: /** @type {HTMLInputElement} */ (event.target).value });
    return { name, value: String(this.values[name] ?? ""), oninput };
  }

  /** @param {string} name @param {Props} props @returns {Part} */
  input(name, { words, ...props } = {}) {
    return this.row(name, h("input", { type: "text", autocomplete: "off", ...this.#bound(name), ...props }), words);
  }

  /** @param {string} name @param {Props} props @returns {Part} */
  number(name, props = {}) {
    return this.input(name, { type: "number", min: 0, max: 1e9, ...props });
  }

  /** Returns the field's number, or nothing if it is empty. @param {string} name @returns {number | undefined} */
  numberIn(name) {
    return (this.values[name] ?? "") === "" ? undefined : Number(this.values[name]);
  }

  /** @param {string} name @param {Props} props @returns {Part} */
  textarea(name, { words, ...props } = {}) {
    return this.row(name, h("textarea", { rows: 6, spellcheck: "false", ...this.#bound(name), ...props }), words);
  }

  /** @param {string} name @param {Option[]} options @param {string} [words] @returns {Part} */
  select(name, options, words) {
    const items = options.map(({ value, label }) => h("option", { key: value, value }, label));
    return this.row(name, h("select", this.#bound(name), items), words);
  }

  /** @param {string} name @param {string} words @returns {Part} */
  checkbox(name, words = name) {
    const checked = Boolean(this.values[name]);
    const box = h("input", { type: "checkbox", name, checked, onchange: () => this.set({ [name]: !checked }) });
    return h(
      "div.row",
      { key: name, "data-field": name },
      h("label.tick", {}, box, say(`form.${words}`)),
      this.fault(name),
    );
  }

  /** A list of values, with a checkbox for each. @param {string} name @param {Option[]} options @returns {Part} */
  ticks(name, options) {
    /** @type {string[]} */
    const chosen = this.values[name];
    /** @param {Option} option @returns {Part} */
    const tick = ({ value, label }) => {
      const checked = chosen.includes(value);
      const onchange = () => this.set({ [name]: checked ? chosen.filter((one) => one !== value) : [...chosen, value] });
      return h("label.tick", { key: value }, h("input", { type: "checkbox", name, value, checked, onchange }), label);
    };
    const ticks = h("fieldset", {}, h("legend", {}, say(`form.${name}`)), h("div.line", {}, options.map(tick)));
    return h(
      "div.row",
      { key: name, "data-field": name },
      ticks,
      this.fault(name),
      h("small.soft", {}, say(`hint.${name}`)),
    );
  }

  /** Buttons of which one is pressed, each with the message `PREFIX.VALUE`. @param {string} name @param {string} prefix @param {string[]} values @returns {Part} */
  switch(name, prefix, values) {
    /** @param {string} value @returns {Part} */
    const choice = (value) => {
      const props = { type: "button", "aria-pressed": String(value === this.values[name]) };
      return h("button", { ...props, onclick: () => this.set({ [name]: value }) }, say(`${prefix}.${value}`));
    };
    return h("p.line", { key: name, role: "group" }, values.map(choice));
  }

  /** @param {string} name @returns {File[]} */
  filesIn(name) {
    return this.state.files[name] ?? [];
  }

  /** @param {string} name @param {Props} props @param {() => void} onChosen @returns {Part} */
  file(name, { words, ...props } = {}, onChosen = () => {}) {
    /** @param {Event} event @returns {void} */
    const onchange = (event) => {
      const input = /** @type {HTMLInputElement} */ (event.target);
      Object.assign(this.state, { error: null, isDone: false }).files[name] = [...(input.files ?? [])];
      // Otherwise choosing the same file again, once it has been corrected, would do nothing.
      input.value = "";
      onChosen();
      redraw();
    };
    const chooser = h(
      "span.line",
      {},
      h("span.button", {}, say("form.choose")),
      this.filesIn(name)
        .map((file) => file.name)
        .join(", "),
    );
    return this.row(name, [h("input.unseen", { type: "file", name, onchange, ...props }), chooser], words);
  }

  /**
   * Call this last, since it shows a failure that no field has shown.
   * @param {string} action The key of the main button's message. @param {() => Promise<unknown>} work
   * @param {Child} fields @param {Child} otherButtons @param {"empty" | "keep"} afterwards What becomes of the values.
   * @returns {Part}
   */
  element(action, work, fields, otherButtons = null, afterwards = "empty") {
    const { error, isBusy, isDone } = this.state;
    const onsubmit = (/** @type {SubmitEvent} */ event) => {
      event.preventDefault();
      if (afterwards === "keep") this.attempt(work);
      else this.send(work);
    };
    return h(
      "form.typed",
      { key: this.name, "data-form": this.name, "aria-busy": String(isBusy), onsubmit },
      fields,
      Boolean(error) && !this.#isFaultShown && h("p.fault.text", { role: "alert" }, causeOf(error)),
      h(
        "p.line",
        {},
        h("button.main", { "aria-disabled": String(isBusy) }, say(action)),
        otherButtons,
        h("span.soft", { role: "status" }, isBusy ? say("form.working") : isDone && say("form.done")),
      ),
    );
  }
}

/** @param {Child[]} rows @returns {Part} */
export const besideEachOther = (...rows) => h("div.rows", {}, rows);

/** @param {string} key Of the message on it. @param {Child[]} rows @returns {Part} */
export const folded = (key, ...rows) => h("details", {}, h("summary", {}, say(key)), rows);

/**
 * Makes options of an enum's values, whose words are the messages `PREFIX.WORD`.
 * @param {string} enumName Such as `SCORING`. @param {string} prefix @param {string[]} words @returns {Option[]}
 */
export const enumOptions = (enumName, prefix, words) =>
  words.map((word) => ({
    value: `${enumName}_${word.toUpperCase().replace("-", "_")}`,
    label: say(`${prefix}.${word}`),
  }));
