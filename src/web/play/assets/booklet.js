// The booklet's page: a contest's puzzles, laid out to be printed and solved on paper.

import { tokenAs } from "./account.js";
import { contestRules } from "./contest-rules.js";
import { address, button, languageSwitch, notice } from "./controls.js";
import { h } from "./dom.js";
import { Fetched } from "./fetched.js";
import { excerpt } from "./findings.js";
import { contestId, run } from "./page.js";
import { contestPath } from "./paths.js";
import { USUAL_SYMBOLS, markedLines, markedPicture, rules, shown } from "./picture.js";
import { Refusal, call, describe } from "./server.js";
import { signInForm } from "./sign-in.js";
import { statementText } from "./statement.js";
import { say, shortened } from "./words.js";

/** @import {Child, Part} from "./dom.js" */
/** @import {Contest} from "./times.js" */
/** @import {Puzzle, Rules, Sheet, Test} from "./types.js" */
/** @typedef {{contest: Contest, rules: Rules, owner: {id: string, name: string} | null, hasPersonalPuzzles: boolean, problems: {id: string, edition: string}[]}} Cover */
/** @typedef {{cover: Cover, sheets: Sheet[]}} Booklet */

const CONTEST_PATH = contestPath(contestId);
/** Whose booklet this is. The jury's links name a participant, or leave this empty for the original puzzles. */
const OWNER = address().get("participant");
/** A larger grid takes the width of the page. */
const MAX_SIDE_BESIDE_TEXT = 9;
const TIME_BETWEEN_LOOKS_MS = 5000;

/** @type {Fetched<Booklet | Refusal>} */
const fetched = new Fetched();
/** The edition in which each problem was first shown, and so perhaps printed. @type {Map<string, string>} */
const firstEditions = new Map();
/** @type {string | null} */
let typedToken = null;

/** @returns {string | null} */
const currentToken = () => typedToken ?? (OWNER === null ? tokenAs("ROLE_CONTESTANT") : null) ?? tokenAs("ROLE_JURY");

/** @param {string} path @returns {Promise<any>} */
async function part(path) {
  const query = OWNER ? `?${new URLSearchParams({ participant: OWNER })}` : "";
  return (await call(`/parts/${encodeURIComponent(contestId)}/${path}${query}`, currentToken())).json();
}

/**
 * Fetches the cover, and the sheets that have changed. A refusal is returned as the result, unless the booklet is shown
 * already: a solver whose time is up keeps it.
 * @returns {Promise<Booklet | Refusal>}
 */
async function fetchBooklet() {
  const shown = fetched.value instanceof Refusal ? undefined : fetched.value;
  try {
    /** @type {Cover} */
    const cover = await part("booklet");
    const sheets = cover.problems.map(
      ({ id, edition }) =>
        shown?.sheets.find((sheet) => sheet.id === id && sheet.edition === edition) ?? part(`booklet/${id}`),
    );
    return { cover, sheets: await Promise.all(sheets) };
  } catch (error) {
    if (error instanceof Refusal && error.status < 429) return shown ?? error;
    throw error;
  }
}

/** @param {Sheet} sheet @returns {string} */
const pointsOf = ({ points }) => (points === null ? "" : say("verdict.points", { count: points }));

/** @param {Sheet} sheet @returns {Child} */
const nameOf = ({ id, title }) => [title !== id && h("span.problem-id", {}, id), title];

/** @param {Cover} cover @returns {string | null} */
const ownerOf = ({ owner }) => owner && (owner.name === owner.id ? owner.id : `${owner.name} (${owner.id})`);

/** @param {Booklet} booklet @returns {Part} */
function coverPage({ cover, sheets }) {
  /** @param {Sheet} sheet @returns {Part} */
  const row = (sheet) => h("tr", {}, h("td", {}, nameOf(sheet)), h("td", {}, pointsOf(sheet)));
  const total = sheets.reduce((sum, { points }) => sum + (points ?? 0), 0);
  const hasKeys = sheets.some(({ tests }) => tests.some(({ puzzle }) => puzzle && markedLines(puzzle).length));
  return h(
    "section.cover",
    {},
    h("h1", {}, cover.contest.title),
    cover.owner && h("p.owner", {}, ownerOf(cover)),
    cover.hasPersonalPuzzles && h("p.problem-note", {}, say(cover.owner ? "booklet.personal" : "booklet.originals")),
    contestRules(cover.contest, cover.rules),
    hasKeys && h("p", {}, say("booklet.keys")),
    h(
      "table",
      {},
      sheets.map(row),
      total > 0 &&
        h("tr.sum", {}, h("td", {}, say("booklet.total")), h("td", {}, say("verdict.points", { count: total }))),
    ),
  );
}

/** Lists the puzzle's symbols, unless they are the digits from 1. @param {Puzzle} puzzle @returns {Child} */
function symbolsLine(puzzle) {
  const values = [...USUAL_SYMBOLS.slice(0, puzzle.symbols.length)].map((usual) => shown(usual, puzzle));
  return !"123456789".startsWith(puzzle.symbols) && h("p", {}, say("booklet.values", { values: values.join(" ") }));
}

/** Boxes into which to copy the marked lines. @param {Puzzle} puzzle @returns {Child} */
function keyBoxes(puzzle) {
  /** @param {{letter: string, name: string}} line @returns {Part} */
  const boxes = ({ letter, name }) =>
    h(
      "div.key-line",
      {},
      h("span", {}, h("b", {}, letter), ` ${name}`),
      h(
        "div",
        {},
        [...puzzle.symbols].map(() => h("i")),
      ),
    );
  const lines = markedLines(puzzle);
  return lines.length > 0 && h("div.key-lines", {}, h("h3", {}, say("key.label")), lines.map(boxes));
}

/** @param {Test} test @returns {Child} */
function figure({ puzzle, input, answer }) {
  return [puzzle ? markedPicture(puzzle) : excerpt(say("sheet.input"), input), excerpt(say("sheet.answer"), answer)];
}

/**
 * Returns a block for each test, which is printed on one page. The first block has the statement.
 * @param {Sheet} sheet @param {Cover} cover @returns {Child}
 */
function blocks(sheet, cover) {
  const { tests } = sheet;
  const graded = tests.filter(({ isSample }) => !isSample);
  const withPoints = graded[0] ?? tests[0];
  /** @param {Test | undefined} test @param {number} index @returns {Part} */
  const block = (test, index) => {
    const puzzle = test?.puzzle;
    const which = test && say(test.isSample ? "sheet.sample" : "reason.test", { test: test.number });
    const caption = test?.caption && { ...test.caption, ...(test.caption.title === sheet.title && { title: "" }) };
    return h(
      "section.block",
      { "data-id": sheet.id, class: (!puzzle || puzzle.symbols.length > MAX_SIDE_BESIDE_TEXT) && "wide" },
      h(
        "h2",
        {},
        h("span", {}, nameOf(sheet), (test?.isSample || graded.length > 1) && ` · ${which}`),
        test === withPoints && h("small", {}, pointsOf(sheet)),
      ),
      h(
        "div.words",
        {},
        index === 0 && statementText(currentToken(), sheet),
        puzzle && [symbolsLine(puzzle), rules(puzzle, caption), keyBoxes(puzzle)],
        cover.hasPersonalPuzzles && cover.owner && h("p.soft.whose", {}, shortened(cover.owner.name, 40)),
      ),
      test && h("div.figure", {}, figure(test)),
    );
  };
  return tests.length ? tests.map(block) : block(undefined, 0);
}

/** @param {string} typed @returns {Promise<void>} */
async function signIn(typed) {
  typedToken = typed;
  await part("booklet");
}

/** @param {Sheet[]} sheets @returns {Child} */
function changeNote(sheets) {
  const isFirstLook = firstEditions.size === 0;
  if (isFirstLook) sheets.forEach(({ id, edition }) => firstEditions.set(id, edition));
  const changed = sheets.filter(({ id, edition }) => firstEditions.get(id) !== edition).map(({ title }) => title);
  const isWithdrawn = (/** @type {string} */ id) => !sheets.some((sheet) => sheet.id === id);
  const problems = [...changed, ...[...firstEditions.keys()].filter(isWithdrawn)].join(", ");
  return (
    problems &&
    h("header", {}, notice("warning", "changed", h("span", { role: "alert" }, say("booklet.changed", { problems }))))
  );
}

/** @param {Booklet | Refusal | undefined} booklet @returns {Child} */
function content(booklet) {
  if (!booklet) return h("p.empty", {}, fetched.failure ? describe(fetched.failure) : say("play.loading"));
  if (!(booklet instanceof Refusal))
    return h(
      "main.booklet",
      {},
      coverPage(booklet),
      booklet.sheets.map((sheet) => blocks(sheet, booklet.cover)),
    );
  const needsToken = [401, 403].includes(booklet.status);
  return h(
    "main.narrow",
    {},
    needsToken ? signInForm(say("play.invitation"), signIn) : h("p.card", { role: "alert" }, describe(booklet)),
  );
}

/** @returns {Child} */
function view() {
  fetched.update(`${currentToken()} ${Math.floor(Date.now() / TIME_BETWEEN_LOOKS_MS)}`, fetchBooklet);
  const booklet = fetched.value;
  const cover = booklet instanceof Refusal ? null : booklet?.cover;
  document.title = cover?.contest.title ?? contestId;
  return [
    booklet && !(booklet instanceof Refusal) && changeNote(booklet.sheets),
    h(
      "nav.toolbar",
      {},
      h("a", { href: `${CONTEST_PATH}/${OWNER === null ? "play" : "jury"}` }, say("booklet.back")),
      h("span.spacer"),
      cover && button(say("booklet.print"), () => print(), { class: "main" }),
      languageSwitch(),
    ),
    content(booklet),
  ];
}

run(view);
