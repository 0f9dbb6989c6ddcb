// Puts a verdict and its findings into words.

import { h } from "./dom.js";
import { emptyCount } from "./picture.js";
import { language, say, translated } from "./words.js";

/** @import {Child} from "./dom.js" */
/** @import {Difference, Entry, Excerpt, Findings, Passage, Place, TestFinding, Violation, WrongBoard} from "./types.js" */

/**
 * Returns a verdict's CSS class and sign.
 * @param {{verdict: string, points?: number | null}} judged @returns {{state: string, sign: string}}
 */
export function look({ verdict, points }) {
  if (verdict === "accepted") return { state: "solved", sign: "✓" };
  if (verdict === "pending" || verdict === "judge-error") return { state: "pending", sign: "?" };
  if (verdict === "void") return { state: "pending", sign: "–" };
  return points ? { state: "partial", sign: "◐" } : { state: "failed", sign: "✗" };
}

/** @param {Pick<Entry, "verdict" | "points"> & {practice?: boolean}} entry @returns {string} */
export function headline(entry) {
  const isScored = look(entry).state !== "pending" || Boolean(entry.points);
  const points = entry.points !== null && isScored && say("verdict.points", { count: entry.points });
  return [`${look(entry).sign} ${say(`verdict.${entry.verdict}`)}`, points, entry.practice && say("verdict.practice")]
    .filter(Boolean)
    .join(" · ");
}

const NOT_THE_SOLUTION = "the board is not the setter's solution";

/** @param {Place[]} places @returns {string} */
export const placesText = (places) =>
  places.map((place) => say("reason.place", place)).join(say("reason.betweenPlaces"));

/**
 * Explains a broken rule. The judge's own message says more, but exists only in English.
 * @param {Violation} violation @returns {string}
 */
function violationReason({ rule, message, places }) {
  const [name] = say(`rule.${rule}`).split(":");
  return language === "en" ? message : say("reason.brokenRule", { rule: name, places: placesText(places) });
}

/** @param {WrongBoard} board @returns {string} */
function boardReason({ changedGivens, repeats: [repeat], violations: [violation], cells }) {
  if (changedGivens.length) return say("reason.changedGiven", { place: placesText(changedGivens.slice(0, 1)) });
  if (!repeat && violation) return violationReason(violation);
  if (!repeat) return say("reason.emptyCells", { count: emptyCount(cells) });
  return say(`reason.${repeat.unit}`, {
    number: repeat.number,
    symbol: repeat.symbol,
    places: placesText(repeat.places),
  });
}

/** A test's number, with its file's name for a reader who is told that. @param {number} test @param {string} name @returns {string} */
export const testLabel = (test, name) => (name ? `${test} (${name})` : String(test));

/**
 * Explains a test's verdict.
 * @param {TestFinding} finding @returns {Child}
 */
export function testReason({ test, name, verdict, message, wrongBoard }) {
  const label = `${say("reason.test", { test: testLabel(test, name) })}: `;
  // Only the judge's message says which of several boards is meant.
  const boardNumber = /^board (\d+):/.exec(message)?.[1];
  // Such a board breaks no rule that could be named.
  if (wrongBoard && message !== NOT_THE_SOLUTION)
    return [label, boardNumber && `${say("reason.board", { number: boardNumber })}: `, boardReason(wrongBoard)];
  return [label, say(`verdict.${verdict}`).toLowerCase(), message && [" – ", judgesWords(message)]];
}

/**
 * Puts a message of the judge into the reader's language. What cannot be translated is offered apart, in English.
 * @param {string} message @returns {Child}
 */
export function judgesWords(message) {
  // The lines after the first point at a place in the answer.
  const [words, ...pointer] = message.split("\n");
  const pointed = pointer.length > 0 && h("pre", {}, pointer.join("\n"));
  if (language === "en") return [words, pointed];
  const translation = translated(words);
  const isWhole = translation && !translation.includes(say("reason.untranslated"));
  const original =
    !isWhole && h("details.original", {}, h("summary", {}, say("reason.inEnglish")), h("span", { lang: "en" }, words));
  return [translation, pointed, original];
}

/** @param {string} label @param {string | null | undefined} text @returns {Child} */
export const excerpt = (label, text) => text && h("div.excerpt", {}, h("small", {}, label), h("pre", {}, text));

/** Like `excerpt`, and says if the text is cut off. @param {string} label @param {Excerpt} start @param {Child} getWhole @returns {Child} */
export const startOfText = (label, { text, isCut }, getWhole = null) =>
  text &&
  h(
    "div.excerpt",
    {},
    h("small", {}, label),
    h("pre", {}, text, isCut && "…"),
    isCut && h("p.line.cut", {}, say("excerpt.cut"), getWhole),
  );

/** What the jury's checker or interactor made of a run. @param {TestFinding} finding @returns {Child} */
export const toolWords = ({ transcript, checkerMessage }) => [
  startOfText(say("program.transcript"), transcript),
  startOfText(say("program.checker"), checkerMessage),
];

/** @param {Difference | null} difference @param {string} outputLabel @returns {Child} */
export function firstDifference(difference, outputLabel) {
  /** @param {string} label @param {Passage} passage @returns {Child} */
  const side = (label, { line, before, after }) => {
    const [, word, rest] = /^(\S*)(.*)$/s.exec(after) ?? [];
    const mark = h("mark", {}, word || say(after ? "excerpt.gap" : "excerpt.end"));
    return h("div.excerpt", {}, h("small", {}, say("excerpt.line", { label, line })), h("pre", {}, before, mark, rest));
  };
  return (
    difference &&
    h(
      "div.difference",
      {},
      h("b", {}, say("excerpt.difference")),
      side(outputLabel, difference.output),
      side(say("jury.expected"), difference.expected),
    )
  );
}

/** @param {Findings} findings @returns {Child} */
export function usage({ usage }) {
  return (
    usage &&
    h(
      "p.soft",
      {},
      say("verdict.usage", { milliseconds: usage.cpu_time_ms, megabytes: Math.ceil(usage.memory_bytes / 2 ** 20) }),
    )
  );
}

/** Breaks a one-line board into rows. Any other text is returned as it is. @param {string} text @returns {string} */
export function inRows(text) {
  const side = Math.sqrt(text.length);
  if (!Number.isInteger(side) || side < 4 || !/^[\dA-Y.]+$/.test(text)) return text;
  return [...text].map((cell, index) => cell + ((index + 1) % side ? " " : "\n")).join("");
}
