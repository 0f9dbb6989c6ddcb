// The form for a new problem: a pasted puzzle, a generated one, a package, or a typed statement with tests.

import { button, goTo } from "./controls.js";
import { h } from "./dom.js";
import { keepPrograms } from "./kept-programs.js";
import { contestId } from "./page.js";
import { card } from "./pieces.js";
import { pointsField, programFields, runnersLanguages } from "./problem-fields.js";
import { ownRefusal, remarkList } from "./remarks.js";
import { read } from "./storage.js";
import { phase } from "./times.js";
import { TypedForm, besideEachOther, draftKey, enumOptions, folded } from "./typed-form.js";
import { slowRpc, testToSend, uploadZip } from "./upload.js";
import { say } from "./words.js";

/** @import {Child, Part} from "./dom.js" */
/** @import {Office} from "./office.js" */

/**
 * One way to add a problem. `create` is given the problem's id, title and points, and returns the judge's reply.
 * @typedef {{fields: (office: Office, form: TypedForm) => Child, create: (office: Office, form: TypedForm, problem: object) => Promise<any>}} Way
 */

const FORM_NAME = "new problem";
const SOLVE = "PROBLEM_KIND_SOLVE";
const TEXT = "PROBLEM_KIND_TEXT";
/** The API's default memory suits sudoku, and is too little for many other problems. */
const TYPED_LIMITS = { timeLimitMs: 2000, memoryLimitMb: 256 };

/** @param {Office} office @param {object} problem @param {object[]} tests @returns {Promise<any>} */
const createProblem = (office, problem, tests) =>
  slowRpc("AdminService/CreateProblem", office.token, { contestId, problem, tests });

/** @param {TypedForm} form @returns {{languages: string[], timeLimitMs?: number, memoryLimitMb?: number}} */
const programSettings = (form) => ({
  languages: form.values.languages,
  timeLimitMs: form.numberIn("timeLimitMs"),
  memoryLimitMb: form.numberIn("memoryLimitMb"),
});

/** Reads an answer key such as `R3, C7`. @param {string} typed @returns {object | undefined} */
function markedLines(typed = "") {
  const lines = typed
    .toUpperCase()
    .replaceAll("С", "C")
    .split(/[\s,;]+/)
    .filter(Boolean);
  if (!lines.every((line) => /^[RC]\d{1,2}$/.test(line))) throw ownRefusal("markedLines", "form.badLines");
  const numbers = (/** @type {string} */ letter) =>
    lines.filter((line) => line[0] === letter).map((line) => Number(line.slice(1)));
  return lines.length ? { rows: numbers("R"), columns: numbers("C") } : undefined;
}

/** @type {Way} */
const pasting = {
  fields: (_, form) => [
    form.textarea("puzzle", { rows: 9, required: true }),
    form.checkbox("personal"),
    folded("form.more", form.textarea("solution", { rows: 4 }), form.checkbox("rulesOnly"), form.input("markedLines")),
  ],
  create(office, form, problem) {
    const { puzzle, solution, personal, rulesOnly } = form.values;
    const test = {
      input: puzzle,
      answer: solution,
      readOptions: { rulesOnly },
      markedLines: markedLines(form.values.markedLines),
    };
    return createProblem(office, { ...problem, kind: SOLVE, personal }, [test]);
  },
};

/** @type {Way} */
const generating = {
  fields: (_, form) => [
    besideEachOther(
      form.select(
        "side",
        [4, 6, 8, 9, 12, 16].map((side) => ({ value: String(side), label: `${side}×${side}` })),
      ),
      form.select("difficulty", enumOptions("DIFFICULTY", "difficulty", ["easy", "medium", "hard"])),
      form.select(
        "variant",
        enumOptions("GENERATED_VARIANT", "generated", ["unspecified", "diagonal", "jigsaw", "killer"]),
      ),
      form.number("count", { min: 1, required: true }),
    ),
    form.values.variant.endsWith("UNSPECIFIED") && form.checkbox("personal"),
    folded("form.more", form.input("markedLines")),
  ],
  async create(office, form, problem) {
    const { side, difficulty, variant, count } = form.values;
    const lines = markedLines(form.values.markedLines);
    const recipe = { kind: SOLVE, side: Number(side), difficulty, variant, count: Number(count) };
    const { tests } = await slowRpc("SetupService/GenerateTests", office.token, recipe);
    const personal = variant.endsWith("UNSPECIFIED") && form.values.personal;
    const marked = tests.map((/** @type {object} */ test) => ({ ...testToSend(test), markedLines: lines }));
    return createProblem(office, { ...problem, kind: SOLVE, personal }, marked);
  },
};

/** @type {Way} */
const uploading = {
  fields: (office, form) => [
    form.file("zip", { accept: ".zip", words: "package" }),
    form.select("kind", enumOptions("PROBLEM_KIND", "problemKind", ["text", "solve", "solved", "valid", "euler"])),
    programFields(office, form, { timeLimitMs: say("form.fromPackage"), memoryLimitMb: say("form.fromPackage") }),
  ],
  async create(office, form, problem) {
    const zip = await uploadZip(office.token, form.filesIn("zip")[0]);
    const request = { contestId, zip, problem: { ...problem, kind: form.values.kind, ...programSettings(form) } };
    const reply = await slowRpc("SetupService/ImportProblem", office.token, request);
    keepPrograms(contestId, reply.juryPrograms);
    return reply;
  },
};

/** @param {TypedForm} form @returns {number[]} */
const testIndexes = (form) => [...Array(form.values.testCount).keys()];

/** @param {TypedForm} form @param {number} index @returns {Part} */
const typedTest = (form, index) =>
  h(
    "fieldset.typed-test",
    { key: index },
    h("legend", {}, say("reason.test", { test: index + 1 })),
    besideEachOther(
      form.textarea(`tests.${index}.input`, { rows: 3, words: "input" }),
      form.textarea(`tests.${index}.answer`, { rows: 3, words: "answer" }),
    ),
    form.checkbox(`tests.${index}.isSample`, "isSample"),
    form.fault(`tests.${index}`),
  );

/** @type {Way} */
const typing = {
  fields: (office, form) => [
    form.textarea("statement", { rows: 8, class: "prose" }),
    programFields(office, form, TYPED_LIMITS),
    testIndexes(form).map((index) => typedTest(form, index)),
    form.fault("tests"),
    h(
      "p",
      {},
      button(say("problems.addTest"), () => form.set({ testCount: form.values.testCount + 1 })),
    ),
  ],
  create(office, form, problem) {
    const all = testIndexes(form).map((index) => {
      const [input = "", answer = "", isSample] = ["input", "answer", "isSample"].map(
        (part) => form.values[`tests.${index}.${part}`],
      );
      return {
        input: withLineEnd(input),
        answer: withLineEnd(answer),
        visibility: isSample ? "TEST_VISIBILITY_SAMPLE" : undefined,
      };
    });
    // Leaving out only the empty tests at the end keeps the others' numbers as they are on the page.
    while (all.length && !`${all.at(-1)?.input}${all.at(-1)?.answer}`.trim()) all.pop();
    const {
      languages,
      timeLimitMs = TYPED_LIMITS.timeLimitMs,
      memoryLimitMb = TYPED_LIMITS.memoryLimitMb,
    } = programSettings(form);
    const statement = { statement: form.values.statement, statementFormat: "STATEMENT_FORMAT_MARKDOWN" };
    return createProblem(office, { ...problem, kind: TEXT, ...statement, languages, timeLimitMs, memoryLimitMb }, all);
  },
};

/** A program expects its input's last line to end. @param {string} text @returns {string} */
export const withLineEnd = (text) => (text === "" || text.endsWith("\n") ? text : `${text}\n`);

/** @type {Record<string, Way>} */
const WAYS = { paste: pasting, generate: generating, upload: uploading, type: typing };

/** @returns {boolean} */
export function hasUnsavedProblem() {
  const { puzzle = "", statement = "" } = read(draftKey(FORM_NAME), /** @type {Record<string, string>} */ ({}));
  return Boolean(`${puzzle}${statement}`.trim());
}

/** Returns the next letter, or the next number if the problems have numbers. @param {string[]} ids @returns {string} */
function nextId(ids) {
  const numbers = Array.from({ length: ids.length + 1 }, (_, index) => String(index + 1));
  const candidates = /^\d/.test(ids[0] ?? "") ? numbers : [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ", ...numbers];
  return candidates.find((id) => !ids.includes(id)) ?? "";
}

/** @param {string} way @param {string} path @returns {string} */
function fieldFor(way, path) {
  if (way === "type" || !path.startsWith("tests")) return path;
  if (path.endsWith("markedLines")) return "markedLines";
  return way === "upload" ? "zip" : path.endsWith("answer") ? "solution" : "puzzle";
}

/** @param {Office} office @param {string[]} takenIds @returns {Part} */
export function newProblemCard(office, takenIds) {
  const { contest, setup } = office.overview;
  const languages = setup.languages.length ? setup.languages : runnersLanguages(office);
  const initial = {
    way: setup.languages.length ? "type" : "paste",
    id: nextId(takenIds),
    ...{ side: "9", difficulty: "DIFFICULTY_MEDIUM", variant: "GENERATED_VARIANT_UNSPECIFIED", count: 1 },
    ...{ kind: TEXT, languages, testCount: 3, "tests.0.isSample": true },
  };
  /** @type {TypedForm} */
  const form = new TypedForm(FORM_NAME, initial, (path) => fieldFor(form.values.way, path));
  const way = WAYS[form.values.way];
  const create = async () => {
    const named = { id: form.values.id.trim(), title: form.values.title, points: form.numberIn("points") };
    const { problem, warnings } = await way.create(office, form, named);
    if (warnings.length) office.tell(`problem ${problem.id}`, () => remarkList(warnings));
    goTo({ problem: problem.id });
    scrollTo(0, 0);
  };
  const fields = [
    form.switch("way", "way", Object.keys(WAYS)),
    besideEachOther(
      form.input("id", { required: true, words: "problemId" }),
      form.input("title"),
      pointsField(office, form),
    ),
    h("div", { key: form.values.way }, way.fields(office, form)),
    phase(contest) !== "coming" && h("p.problem-note", {}, say("problems.seenAtOnce")),
  ];
  const undo = hasUnsavedProblem() && button(say("form.undo"), () => form.discard());
  return card("new-problem", say("problems.new"), form.element("problems.add", create, fields, undo));
}
