// Fills a draft from a file or from pasted text. The judge parses the input, and the result is one undo step.
// The file itself is not kept, so what is sent is always what the page shows.

import { button } from "./controls.js";
import { ask } from "./dialog.js";
import { h } from "./dom.js";
import { judgesWords } from "./findings.js";
import { firstChangedGiven } from "./grid.js";
import { redraw } from "./page.js";
import { placeOf } from "./picture.js";
import { base64, describe } from "./server.js";
import { say } from "./words.js";

/** @import {Child, Part, Props} from "./dom.js" */
/** @import {Draft} from "./draft.js" */
/** @import {Session} from "./session.js" */
/** @import {Sheet, Test} from "./types.js" */

const MAX_ANSWER_BYTES = 2 * 1024 * 1024;
const MAX_SOURCE_BYTES = 256 * 1024;

export class Filler {
  /** @param {Session} session @param {Sheet} sheet @param {Test | null} test Null for a program. @param {Draft} draft */
  constructor(session, sheet, test, draft) {
    this.session = session;
    this.sheet = sheet;
    this.test = test;
    this.draft = draft;
    /** The latest message, which is shown only while the draft still has this `value`. */
    this.outcome = session.state(`filling ${draft.key}`, () => ({
      message: () => /** @type {Child} */ (null),
      value: "",
    }));
    /** Called with the file's name after a fill, and may return a warning. @type {(name: string) => Child} */
    this.onFilled = () => null;
    /** The last file's encoding, if the judge had to guess it. */
    this.guessedEncoding = "";
  }

  /**
   * Counts the files that are being read. While there is one, an answer is about to change.
   * @param {Session} session @returns {{count: number}}
   */
  static underWay(session) {
    return session.state("fillings", () => ({ count: 0 }));
  }

  /** @param {Blob} bytes @returns {Promise<void>} */
  async fill(bytes) {
    Filler.underWay(this.session).count++;
    this.#tell(() => h("p.soft", {}, say("fill.reading")));
    const refusal = await this.#read(bytes).catch((error) => () => describe(error));
    const name = bytes instanceof File ? bytes.name : "";
    if (refusal) {
      this.#tell(() => h("div.problem-note", { role: "alert" }, say("fill.unchanged"), " ", refusal()));
    } else {
      const warning = this.onFilled(name);
      const source = () => (name ? say("fill.fromFile", { name }) : say("fill.fromPaste"));
      const encoding = this.guessedEncoding;
      const guess = () => encoding !== "" && h("p.problem-note", { role: "alert" }, say("fill.guessed", { encoding }));
      this.#tell(() => [h("p.soft", { role: "status" }, source()), guess(), warning]);
    }
    Filler.underWay(this.session).count--;
  }

  /**
   * Reads `bytes` into the draft. Returns null on success, or else the reason.
   * @param {Blob} bytes @returns {Promise<(() => Child) | null>}
   */
  async #read(bytes) {
    const limit = this.test ? MAX_ANSWER_BYTES : MAX_SOURCE_BYTES;
    if (bytes.size > limit) return () => say("fill.tooLarge", { kilobytes: limit / 1024 });
    const encoded = await base64(bytes).catch(() => null);
    if (encoded === null) return () => say("fill.cannotOpen");
    if (!encoded) return () => say("fill.empty");
    const body = { revision: this.sheet.revision, test: this.test?.number, base64: encoded };
    /** @type {{value?: string, guessed?: {value: string, encoding: string}, unreadable?: string}} */
    const reading = await (await this.session.call(`problems/${this.sheet.id}/reading`, { body })).json();
    const { guessed, value = guessed?.value, unreadable = "" } = reading;
    this.guessedEncoding = guessed?.encoding ?? "";
    if (value === undefined) {
      const hasOtherTests = this.test && this.sheet.tests.filter((test) => !test.isSample).length > 1;
      return () => [
        say("fill.unreadable"),
        h("div", {}, judgesWords(unreadable)),
        hasOtherTests && say("fill.oneTest"),
      ];
    }
    const puzzle = this.sheet.form?.type === "grid" && this.test?.puzzle;
    const changed = puzzle ? firstChangedGiven(value, puzzle) : -1;
    if (puzzle && changed >= 0) return () => say("fill.otherPuzzle", placeOf(changed, puzzle));
    this.draft.change({ value });
    return null;
  }

  /** @param {() => Child} message @returns {void} */
  #tell(message) {
    Object.assign(this.outcome, { message, value: this.draft.content().value });
    redraw();
  }

  /** @returns {Child} */
  message() {
    return this.outcome.value === this.draft.content().value && this.outcome.message();
  }

  /** @returns {Part} */
  uploadButton() {
    /** @param {Event} event @returns {void} */
    const onchange = (event) => {
      const input = /** @type {HTMLInputElement} */ (event.target);
      const file = input.files?.[0];
      // Clear the input, so that choosing the same file again after an edit fires `change` too.
      if (file) this.fill(file).finally(() => (input.value = ""));
    };
    return h("label.button", {}, say("fill.upload"), h("input.unseen", { type: "file", onchange }));
  }

  /** A button that opens a field to paste into, since a phone has no other way to paste into a grid. @returns {Part} */
  pasteButton() {
    return button(say("fill.paste"), async () => {
      let text = "";
      const oninput = (/** @type {Event} */ event) => (text = /** @type {HTMLTextAreaElement} */ (event.target).value);
      const field = h("textarea", {
        rows: 10,
        spellcheck: "false",
        autofocus: true,
        "aria-label": say("fill.pasteTitle"),
        oninput,
      });
      if (await ask(say("fill.pasteTitle"), field, ["fill.button"])) this.fill(new Blob([text]));
    });
  }

  /** Returns the props that let an element take a dropped file. @returns {Props} */
  dropHandlers() {
    /** @param {DragEvent} event @returns {boolean} */
    const takes = (event) => {
      const hasFiles = Boolean(event.dataTransfer?.types.includes("Files"));
      if (hasFiles) event.preventDefault();
      return hasFiles;
    };
    return {
      ondragover: (/** @type {DragEvent} */ event) => void takes(event),
      ondrop: (/** @type {DragEvent} */ event) =>
        void (takes(event) && event.dataTransfer && this.fill(event.dataTransfer.files[0])),
    };
  }
}

/** A field whose text is the draft. @param {Draft} draft @param {string} label @param {Props} props @returns {Part} */
export function textField(draft, label, props) {
  /** @param {InputEvent} event @returns {void} */
  const oninput = (event) => {
    const { value } = /** @type {HTMLTextAreaElement} */ (event.target);
    if (event.inputType === "insertFromPaste") draft.change({ value });
    else draft.type(value);
    redraw();
  };
  const plain = { spellcheck: "false", autocapitalize: "off", autocomplete: "off", wrap: "off" };
  return h("textarea", {
    value: draft.content().value,
    placeholder: label,
    "aria-label": label,
    oninput,
    ...plain,
    ...props,
  });
}
