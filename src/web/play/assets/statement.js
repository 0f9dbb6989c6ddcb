// A problem's statement, with its limits, attachments and samples.

import { rpc } from "./api.js";
import { button } from "./controls.js";
import { ask } from "./dialog.js";
import { correctionNote } from "./correction.js";
import { h } from "./dom.js";
import { excerpt } from "./findings.js";
import { programmingLanguageName } from "./languages.js";
import { contestId } from "./page.js";
import { picture, rules } from "./picture.js";
import { LONG_TIMEOUT_MS, dataUrl, describe, saveAs } from "./server.js";
import { language, say } from "./words.js";

/** @import {Child, Part} from "./dom.js" */
/** @import {Contest} from "./times.js" */
/** @import {Sheet, Tab, Test} from "./types.js" */

const PAUSE_BEFORE_RETRY_MS = 3000;
/** How many samples start expanded. On a phone, any would push the form off the first screen. */
const SAMPLES_OPEN = matchMedia("(max-width: 40em)").matches ? 0 : 3;

/**
 * Fetches an attachment through the API. That needs the token, so a plain link would not work.
 * @param {string | null} token @param {Sheet} sheet @param {string} name @returns {Promise<Blob>}
 */
async function fetchAttachment(token, sheet, name) {
  const request = { contestId, problemId: sheet.id, name };
  const signal = AbortSignal.timeout(LONG_TIMEOUT_MS);
  const { attachment } = await rpc("ContestService/GetAttachment", token, request, signal);
  const bytes = Uint8Array.from(atob(attachment.content), (byte) => byte.charCodeAt(0));
  // With this type, a browser saves the file and never shows it as a page of this site.
  return new Blob([bytes], { type: "application/octet-stream" });
}

/** @param {string | null} token @param {Sheet} sheet @param {string} name @returns {Promise<void>} */
async function download(token, sheet, name) {
  try {
    saveAs(name, await fetchAttachment(token, sheet, name));
  } catch (error) {
    ask(name, h("p", {}, describe(error)), []);
  }
}

/**
 * Loads a picture. Only SVG needs its true type, since a browser recognises other pictures by their content.
 * @param {HTMLImageElement} image @param {() => Promise<Blob>} fetchPicture @returns {Promise<void>}
 */
async function showPicture(image, fetchPicture) {
  const type = /\.svg$/i.test(image.dataset.attachment ?? "") ? "image/svg+xml" : "image/png";
  try {
    image.src = await dataUrl(new Blob([await fetchPicture()], { type }));
  } catch {
    setTimeout(() => image.isConnected && showPicture(image, fetchPicture), PAUSE_BEFORE_RETRY_MS);
  }
}

/**
 * Applies the `data-style` and `data-attachment` attributes in the server's HTML.
 * @param {HTMLElement} statement @param {string | null} token @param {Sheet} sheet @returns {void}
 */
function complete(statement, token, sheet) {
  for (const element of /** @type {NodeListOf<HTMLElement>} */ (
    statement.querySelectorAll("[data-style], [data-attachment]")
  )) {
    const { style, attachment: name } = element.dataset;
    if (style) element.style.cssText = style;
    if (!name) continue;
    if (element instanceof HTMLImageElement) {
      showPicture(element, () => fetchAttachment(token, sheet, name));
    } else {
      element.addEventListener("click", (event) => {
        event.preventDefault();
        download(token, sheet, name);
      });
    }
  }
}

/**
 * Shows the jury's statement, or else the standard text for the problem's kind.
 * @param {string | null} token @param {Sheet} sheet @returns {Part}
 */
export function statementText(token, sheet) {
  const variants = sheet.tests.flatMap((test) => test.puzzle?.variant ?? []);
  const ofVariants = variants.every((variant) => variant.isLatinSquare) ? "variant.solve" : "variant.solveByWords";
  const usualText = sheet.kind === "solve" && variants.length > 0 ? ofVariants : `kind.${sheet.kind}`;
  if (sheet.statementHtml === null) return h("p", {}, say(usualText));
  const onhtml = (/** @type {HTMLElement} */ element) => complete(element, token, sheet);
  return h("div.statement", { key: sheet.edition, html: sheet.statementHtml, onhtml });
}

/** @param {Sheet["judging"]} judging @returns {(string | false | null)[]} */
function judgingFacts({ comparison, hasChecker, isInteractive, inputFile, outputFile }) {
  const { absolute, relative } = comparison.tolerances;
  const ofWords = [
    absolute !== null && say("limits.absolute", { tolerance: String(absolute) }),
    relative !== null && say("limits.relative", { tolerance: String(relative) }),
    comparison.ignore_case && say("limits.ignoreCase"),
    comparison.exact_spaces && say("limits.exactSpaces"),
  ];
  return [
    isInteractive && say("limits.interactive"),
    inputFile && say("limits.input", { name: inputFile }),
    outputFile && say("limits.output", { name: outputFile }),
    ...(hasChecker || isInteractive ? [] : ofWords),
  ];
}

/** @param {Pick<Tab, "maxTries">} tab @param {Sheet} sheet @returns {Part} */
function limits(tab, sheet) {
  const seconds = (sheet.timeLimitMs / 1000).toLocaleString(language);
  const facts = [
    sheet.points !== null && say("verdict.points", { count: sheet.points }),
    tab.maxTries !== null && say("limits.tries", { count: tab.maxTries }),
    ...(sheet.languages.length
      ? [say("limits.time", { seconds }), say("limits.memory", { megabytes: sheet.memoryLimitMb })]
      : []),
    ...judgingFacts(sheet.judging),
    sheet.languages.map(programmingLanguageName).join(", "),
  ];
  return h(
    "div.line.limits",
    {},
    facts.filter(Boolean).map((fact) => h("span.chip", {}, fact)),
  );
}

/** @param {Test} test @param {number} index @returns {Part} */
function sample(test, index) {
  const title = say(test.isSample ? "sheet.sample" : "reason.test", { test: test.number });
  const texts = h("div.pair", {}, excerpt(say("sheet.input"), test.input), excerpt(say("sheet.answer"), test.answer));
  const drawn = test.puzzle?.variant && [picture(test.puzzle), rules(test.puzzle, test.caption)];
  return h("details.sample", { open: test.isSample && index < SAMPLES_OPEN }, h("summary", {}, title), drawn, texts);
}

/** @param {string} token @param {Contest} contest @param {Pick<Tab, "maxTries" | "voidCount">} tab @param {Sheet} sheet @returns {Child} */
export function statement(token, contest, tab, sheet) {
  /** @param {{name: string, bytes: number}} file @returns {Part} */
  const attachment = ({ name, bytes }) => {
    const size = h("small.soft", {}, say("sheet.kilobytes", { kilobytes: Math.ceil(bytes / 1000) }));
    return button([`↓ ${name} `, size], () => download(token, sheet, name));
  };
  // A test that the form shows is not shown here too.
  const listed = sheet.tests.filter((test) => test.isSample || !sheet.form);
  // Each of several puzzles has its rules under its grid.
  const [only, ...others] = sheet.tests.filter((test) => !listed.includes(test));
  return h(
    "article.card.sheet",
    {},
    h("h2", {}, sheet.title),
    limits(tab, sheet),
    correctionNote(contest, tab, sheet),
    statementText(token, sheet),
    only?.puzzle && others.length === 0 && rules(only.puzzle, only.caption),
    sheet.attachments.length > 0 && h("div.line.attachments", {}, sheet.attachments.map(attachment)),
    listed.map(sample),
  );
}
