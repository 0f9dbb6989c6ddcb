// The form for a program: its language and source, a try on the samples, and handing it in.

import { TRIAL_TIMEOUT_MS, saveWholeOutput } from "./whole-output.js";
import { button } from "./controls.js";
import { h } from "./dom.js";
import { Draft } from "./draft.js";
import { Filler, textField } from "./filler.js";
import { excerpt, firstDifference, look, startOfText, testReason, toolWords, usage } from "./findings.js";
import { undoButtons } from "./grid.js";
import { indentOnTab } from "./indent.js";
import { KNOWN_LANGUAGES, programmingLanguageName } from "./languages.js";
import { LastFailure } from "./last-failure.js";
import { redraw } from "./page.js";
import { base64 } from "./server.js";
import { readText, writeText } from "./storage.js";
import { submitBar } from "./submit.js";
import { say } from "./words.js";

/** @import {Child, Part} from "./dom.js" */
/** @import {Session} from "./session.js" */
/** @import {Findings, Sheet, Tab, TestFinding} from "./types.js" */
/** @typedef {{language: string, source: string}} Program */

/** @param {Session} session @param {string} problem @returns {Draft} */
const sourceDraft = (session, problem) => new Draft(`${session.workPrefix}${problem} source`, "");

/** @param {Session} session @param {string} problem @returns {string} */
const languageKey = (session, problem) => `${session.workPrefix}${problem} language`;

/**
 * Puts a program into the editor, as a step that can be undone.
 * @param {Session} session @param {string} problem @param {Program} program @returns {void}
 */
export function putIntoEditor(session, problem, { language, source }) {
  sourceDraft(session, problem).change({ value: source });
  writeText(languageKey(session, problem), language);
}

export class ProgramForm {
  /** @param {Session} session @param {Tab} tab @param {Sheet} sheet */
  constructor(session, tab, sheet) {
    this.session = session;
    this.tab = tab;
    this.sheet = sheet;
    this.draft = sourceDraft(session, sheet.id);
    /** @type {{program: Program | null, edition: string, result: Findings | null, isRunning: boolean, failure: LastFailure}} */
    this.trial = session.state(`trial of ${sheet.id}`, () => ({
      program: null,
      edition: "",
      result: null,
      isRunning: false,
      failure: new LastFailure(),
    }));
  }

  /**
   * Returns the program. If there are several languages, none is preselected, since a wrong one could cost a try.
   * @returns {Program}
   */
  #program() {
    const { languages } = this.sheet;
    const chosen = languages.find((language) => language === readText(languageKey(this.session, this.sheet.id)));
    return { language: chosen ?? (languages.length === 1 ? languages[0] : ""), source: this.draft.content().value };
  }

  /** @param {string} language @returns {void} */
  #choose(language) {
    writeText(languageKey(this.session, this.sheet.id), language);
    redraw();
  }

  /** @returns {Part} */
  view() {
    const { sheet, draft } = this;
    const program = this.#program();
    const filler = new Filler(this.session, sheet, null, draft);
    filler.onFilled = (name) => {
      const extension = name.split(".").pop()?.toLowerCase() ?? "";
      const fitting = sheet.languages.filter((id) =>
        [id, sheet.extensions[id], KNOWN_LANGUAGES[id]?.extensions].flat().includes(extension),
      );
      // Several languages may share an extension, as Python and PyPy do.
      const language = fitting.find((id) => id === this.#program().language) ?? fitting[0];
      if (language) this.#choose(language);
      const isOfOther = !language && name.includes(".") && extension !== "txt";
      return isOfOther && h("p.problem-note", { role: "alert" }, say("program.otherLanguage", { extension }));
    };
    const options = sheet.languages.map((id) => h("option", { value: id }, programmingLanguageName(id)));
    const onchange = (/** @type {Event} */ event) =>
      this.#choose(/** @type {HTMLSelectElement} */ (event.target).value);
    const list = h(
      "select",
      { value: program.language, "aria-label": say("program.language"), onchange },
      h("option", { value: "", disabled: true }, say("program.language")),
      options,
    );
    const harness = sheet.harnesses.find(({ language }) => language === program.language);
    const lack =
      (!program.source.trim() && say("program.noSource")) || (!program.language && say("program.noLanguage")) || null;
    const isTrying = this.trial.isRunning;
    const tryButton =
      sheet.tests.some((test) => test.isSample) &&
      button(say("program.try"), () => lack || isTrying || this.#try(), {
        "aria-disabled": String(Boolean(lack) || isTrying),
      });
    const gather = async () => {
      this.trial.failure.clear();
      return { work: { revision: sheet.revision, answers: [], program: this.#program() }, warning: null };
    };
    return h(
      "div.program",
      filler.dropHandlers(),
      h("div.line", {}, list, filler.uploadButton(), h("span.line", {}, undoButtons(draft))),
      textField(draft, say("program.source"), { rows: 18, onkeydown: indentOnTab, "aria-describedby": "tab-hint" }),
      h("small.soft", { id: "tab-hint" }, say("program.tabHint")),
      filler.message(),
      harness && h("details", {}, h("summary", {}, say("program.harness")), h("pre", {}, harness.text)),
      submitBar(this.session, this.tab, { gather, lack, besideButton: tryButton }),
      this.#trialView(program),
    );
  }

  /** @returns {Promise<void>} */
  async #try() {
    const body = this.#program();
    Object.assign(this.trial, { program: body, edition: this.sheet.edition, result: null, isRunning: true });
    await this.trial.failure.attempt(async () => {
      const reply = await this.session.call(`problems/${this.sheet.id}/trial`, {
        body,
        signal: AbortSignal.timeout(TRIAL_TIMEOUT_MS),
      });
      this.trial.result = await reply.json();
    });
    this.trial.isRunning = false;
    redraw(() => document.getElementById("trial")?.scrollIntoView({ block: "nearest" }));
  }

  /** @param {Program} shown @returns {Child} */
  #trialView(shown) {
    const { program, edition, result, isRunning, failure } = this.trial;
    if (!program || edition !== this.sheet.edition) return null;
    if (isRunning) return h("div.verdict.pending", { id: "trial" }, say("program.trying"));
    if (!result) return failure.error() ? h("div", { id: "trial" }, failure.note()) : null;
    /** @param {number} test @returns {Promise<void>} */
    const saveWhole = async (test) => {
      const sent = { language: program.language, source: await base64(new Blob([program.source])) };
      await saveWholeOutput(this.session.token, this.sheet.id, sent, test);
    };
    /** @param {TestFinding} finding @returns {Child} */
    const explain = (finding) => {
      const expected =
        finding.verdict !== "accepted" && this.sheet.tests.find(({ number }) => number === finding.test)?.answer;
      return [
        h("p", {}, testReason(finding)),
        firstDifference(finding.difference, say("program.output")),
        h(
          "div.pair",
          {},
          startOfText(
            say("program.output"),
            finding.output,
            button(say("excerpt.runForWhole"), () => failure.attempt(() => saveWhole(finding.test))),
          ),
          excerpt(say("program.expected"), expected || null),
        ),
        startOfText(say("program.errors"), finding.errorOutput),
        toolWords(finding),
      ];
    };
    const isChanged = shown.source !== program.source || shown.language !== program.language;
    return h(
      "div.verdict.trial",
      { id: "trial", role: "status" },
      h(
        "strong",
        {},
        `${look(result).sign} ${say("program.onSamples", { verdict: say(`verdict.${result.verdict}`) })}`,
      ),
      h("p.soft", {}, say(isChanged ? "program.triedEarlier" : "program.notSubmitted")),
      excerpt(say("verdict.compiler"), result.note),
      result.tests.map(explain),
      usage(result),
      failure.note(),
    );
  }
}
