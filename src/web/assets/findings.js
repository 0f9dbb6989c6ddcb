// Puts a verdict and its findings into words.

import { h } from "./dom.js";
import { emptyCount } from "./picture.js";
import { language, say, translated } from "./words.js";

/** @import {Child} from "./dom.js" */
/** @import {Entry, Findings, Place, TestFinding, Violation, WrongBoard} from "./types.js" */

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
 * Explains a test's verdict. A judge's message with no translation is shown in English.
 * @param {TestFinding} finding @returns {Child}
 */
export function testReason({ test, name, verdict, message, wrongBoard }) {
  const label = `${say("reason.test", { test: testLabel(test, name) })}: `;
  // Only the judge's message says which of several boards is meant.
  const boardNumber = /^board (\d+):/.exec(message)?.[1];
  if (wrongBoard)
    return [label, boardNumber && `${say("reason.board", { number: boardNumber })}: `, boardReason(wrongBoard)];
  return [
    label,
    say(`verdict.${verdict}`).toLowerCase(),
    message && [" – ", translated(message) ?? h("span.text", { lang: "en" }, message)],
  ];
}

/** @param {string} label @param {string | null | undefined} text @returns {Child} */
export const excerpt = (label, text) => text && h("div.excerpt", {}, h("small", {}, label), h("pre", {}, text));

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
