// The form for a problem's answers. Each test has one answer, which is what the form shows and what is sent.

import { entrySwitch, keyFault, keyField, prefersKeys } from "./answer-key.js";
import { carriedNote, correctedCells, draftOf, followTests, sampleOf } from "./carry-over.js";
import { button } from "./controls.js";
import { h } from "./dom.js";
import { Filler, textField } from "./filler.js";
import { GridEditor, firstChangedGiven, inOwnSymbols, undoButtons } from "./grid.js";
import { EMPTY, emptyCount, indexOfPlace, markedLines, picture, rules } from "./picture.js";
import { base64, saveAs } from "./server.js";
import { read, write } from "./storage.js";
import { submitBar } from "./submit.js";
import { latestDetail } from "./verdict.js";
import { say } from "./words.js";

/** @import {Slot} from "./carry-over.js" */
/** @import {Child, Part} from "./dom.js" */
/** @import {Draft} from "./draft.js" */
/** @import {Session} from "./session.js" */
/** @import {HandIn} from "./submit.js" */
/** @import {Form, Place, Puzzle, Sheet, Tab, Test} from "./types.js" */

const MAX_TESTS_NAMED = 12;

/** The filler of the test that is shown. @type {Filler | null} */
let shownFiller = null;

// A browser sends a paste that is made outside a field to the document.
document.addEventListener("paste", ({ target, clipboardData }) => {
  const isInField = target instanceof HTMLTextAreaElement || target instanceof HTMLInputElement;
  const text = clipboardData?.getData("text/plain");
  if (text && !isInField && document.querySelector(".answers:not(:has(textarea))") && !document.querySelector("dialog"))
    shownFiller?.fill(new Blob([text]));
});

export class AnswerForm {
  /** @param {Session} session @param {Tab} tab @param {Sheet} sheet @param {Form} form */
  constructor(session, tab, sheet, form) {
    this.session = session;
    this.tab = tab;
    this.sheet = sheet;
    this.form = form;
    this.tests = sheet.tests.filter((test) => !test.isSample);
    this.hasKeys = this.tests.every(({ puzzle }) => puzzle && markedLines(puzzle).length > 0);
    this.usesKeys = this.hasKeys && prefersKeys(session);
    this.prefix = `${session.workPrefix}${sheet.id} `;
    // Each browser tab has its own chosen test, and starts from the last choice made in any tab.
    this.chosen = session.state(`test of ${sheet.id}`, () => read(`${this.prefix}test`, { key: "", number: 0 }));
    // The focus and the selected cell last through a correction, until the contestant chooses another test.
    this.visit = session.state(`visit to ${sheet.id}`, () => ({ number: 0 }));
  }

  /** @returns {Part} */
  view() {
    followTests(this.prefix, this.sheet.revision, () =>
      this.tests.flatMap((test) => [this.#slot(test, false), ...(this.hasKeys ? [this.#slot(test, true)] : [])]),
    );
    // The chosen test is followed through a renumbering. If it is gone, the one that has its number is shown.
    const twins = this.tests.filter(({ key }) => key === this.chosen.key);
    const candidates = twins.length ? twins : this.tests;
    const test = candidates.find(({ number }) => number === this.chosen.number) ?? candidates[0];
    Object.assign(this.chosen, { key: test.key, number: test.number });
    const draft = this.#draft(test);
    const filler = this.usesKeys ? null : new Filler(this.session, this.sheet, test, draft);
    shownFiller = filler;
    const tools = [
      filler?.uploadButton(),
      this.form.type !== "text" && filler?.pasteButton(),
      !this.#puzzle(test) && undoButtons(draft),
      filler &&
        button(say("tests.download"), () => saveAs(`${this.sheet.id}-${test.number}.txt`, new Blob([test.input]))),
    ];
    return h(
      "div.answers",
      filler?.dropHandlers(),
      this.hasKeys && entrySwitch(this.session),
      this.tests.length > 1 && this.#testList(test),
      h(
        "div.test",
        { key: this.visit.number },
        this.#answer(test, draft),
        carriedNote(draft),
        h("div.line.fill", {}, tools),
        filler?.message(),
      ),
      submitBar(this.session, this.tab, { gather: () => this.#handIn() }),
    );
  }

  /**
   * Returns a test's draft. A draft is kept even when its test is removed, since the jury may bring the test back.
   * @param {Test} test @returns {Draft}
   */
  #draft(test) {
    return draftOf(this.#slot(test, this.usesKeys));
  }

  /** @param {Test} test @param {boolean} isForKey @returns {Slot} */
  #slot({ key, number, puzzle, input }, isForKey) {
    const givens = puzzle?.cells ?? "";
    const lines = puzzle && isForKey ? `${puzzle.markedRows} ${puzzle.markedColumns}` : "";
    const traits = { number, givens, lines, sample: sampleOf(input) };
    if (lines) return { key: `${this.prefix}key ${key} ${lines}`, kind: "key", ...traits };
    if (!puzzle || this.form.type !== "grid") return { key: this.prefix + key, kind: "typed", ...traits };
    const ofRules = puzzle.variant ? ` ${puzzle.variant.key}` : "";
    return { key: `${this.prefix}grid ${givens}${ofRules}`, kind: "grid", ...traits };
  }

  /** Returns the test's puzzle, if it is to be filled in as a grid. @param {Test} test @returns {Puzzle | null} */
  #puzzle(test) {
    return this.form.type === "grid" && !this.usesKeys ? test.puzzle : null;
  }

  /** @param {Test} test @returns {boolean} */
  #isFinished(test) {
    const { value } = this.#draft(test).content();
    if (this.#puzzle(test)?.variant?.hasGaps) return value !== test.puzzle?.cells;
    return this.#puzzle(test) ? emptyCount(value) === 0 : value.trim() !== "";
  }

  /** @param {Test} shown @returns {Part} */
  #testList(shown) {
    /** @param {Test} test @returns {Part} */
    const item = (test) => {
      const isFinished = this.#isFinished(test);
      const title = say(isFinished ? "tests.answered" : "tests.open", { test: test.number });
      const choose = () => {
        this.visit.number++;
        write(`${this.prefix}test`, Object.assign(this.chosen, { key: test.key, number: test.number }));
      };
      return button([test.number, isFinished && " ●"], choose, {
        title,
        "aria-label": title,
        "aria-pressed": String(test === shown),
      });
    };
    return h("div.tests", {}, h("span.soft", {}, say("tests.label")), this.tests.map(item));
  }

  /** @param {Test} test @param {Draft} draft @returns {Child} */
  #answer(test, draft) {
    const puzzle = this.#puzzle(test);
    if (puzzle) {
      const name = `grid ${this.sheet.id} ${this.visit.number} ${puzzle.symbols.length}`;
      const editor = this.session.state(name, () => new GridEditor(draft, puzzle));
      Object.assign(editor, { draft, puzzle });
      return [
        editor.view(this.#conflicts(test, puzzle, draft.content().value), correctedCells(draft)),
        this.tests.length > 1 && rules(puzzle, test.caption),
        test.sudokupadLink &&
          h(
            "p.elsewhere",
            {},
            h("a", { href: test.sudokupadLink, target: "_blank", rel: "noreferrer" }, say("grid.sudokupad")),
          ),
      ];
    }
    if (this.usesKeys && test.puzzle)
      return [keyField(draft, test.puzzle), this.tests.length > 1 && rules(test.puzzle, test.caption)];
    const question = test.puzzle ? picture(test.puzzle) : h("pre.input", {}, test.input);
    if (this.form.type !== "choice") return [question, textField(draft, say("tests.answer"), { rows: 4 })];
    const { value } = draft.content();
    const choices = this.form.words.map((word) =>
      button(word, () => draft.change({ value: word }), { "aria-pressed": String(word === value) }),
    );
    return [question, h("div.switch.choice", { role: "group", "aria-label": say("tests.answer") }, choices)];
  }

  /**
   * Returns the cells of the repeats and broken rules that the judge found, for as long as those are still in the grid.
   * @param {Test} test @param {Puzzle} puzzle @param {string} cells @returns {Set<number>}
   */
  #conflicts(test, puzzle, cells) {
    const detail = latestDetail(this.session, this.tab);
    // Tests may have been renumbered or replaced since, so the board has to be one of this puzzle.
    const ofPuzzle = detail?.tests.filter(
      ({ wrongBoard }) =>
        wrongBoard?.cells.length === cells.length &&
        (wrongBoard.variant?.rulesKey ?? "") === (puzzle.variant?.rulesKey ?? "") &&
        firstChangedGiven(wrongBoard.cells, puzzle) < 0,
    );
    const wrong = (ofPuzzle?.find((finding) => finding.test === test.number) ?? ofPuzzle?.[0])?.wrongBoard;
    /** @param {Place} place @returns {number} */
    const indexOf = (place) => indexOfPlace(place, puzzle);
    const repeats = wrong?.repeats.map(({ places }) =>
      places.map(indexOf).filter((index) => cells[index] === wrong.cells[index]),
    );
    const stillRepeated = repeats?.filter((left) => left.length > 1) ?? [];
    const broken = wrong?.violations.map(({ places }) => places.map(indexOf)) ?? [];
    const stillBroken = broken.filter((indexes) =>
      indexes.every((index) => [EMPTY, cells[index]].includes(wrong?.cells[index] ?? "")),
    );
    return new Set([...stillRepeated, ...stillBroken].flat());
  }

  /** @returns {Promise<HandIn>} */
  async #handIn() {
    const unfinished = this.tests.filter((test) => !this.#isFinished(test));
    const texts = this.tests.map((test) => {
      const puzzle = this.#puzzle(test);
      const { value } = this.#draft(test).content();
      return puzzle ? inOwnSymbols(value, puzzle) : value;
    });
    const answers = await Promise.all(
      this.tests.map(async ({ number }, index) => ({ test: number, base64: await base64(new Blob([texts[index]])) })),
    );
    const work = { revision: this.sheet.revision, answers: answers.filter((answer) => answer.base64) };
    return { work, warning: unfinished.length ? this.#warning(unfinished) : this.#faultOfKeys(texts) };
  }

  /** @param {string[]} texts @returns {string | null} */
  #faultOfKeys(texts) {
    const faults = this.tests.map(({ puzzle }, index) => this.usesKeys && puzzle && keyFault(texts[index], puzzle));
    return faults.find(Boolean) || null;
  }

  /** @param {Test[]} unfinished @returns {string} */
  #warning(unfinished) {
    if (this.tests.length === 1) {
      return this.#puzzle(unfinished[0])
        ? say("submit.emptyCells", { count: emptyCount(this.#draft(unfinished[0]).content().value) })
        : say("submit.noAnswer");
    }
    const named = unfinished
      .slice(0, MAX_TESTS_NAMED)
      .map(({ number }) => number)
      .join(", ");
    return say("submit.unfinishedTests", { tests: unfinished.length > MAX_TESTS_NAMED ? `${named}…` : named });
  }
}
