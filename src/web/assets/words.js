// The pages' texts. Each language has one file of messages, named by its code.

import { urlOf } from "./paths.js";
import { readText, writeText } from "./storage.js";

/** A message that depends on a `count` has a text for each plural form. @typedef {string | Record<string, string>} Message */

export const LANGUAGES = ["en", "ru"];

/** @type {Record<string, Record<string, Message>>} */
const messages = Object.fromEntries(await Promise.all(LANGUAGES.map(async (code) => [code, await load(code)])));
const pluralRules = Object.fromEntries(LANGUAGES.map((code) => [code, new Intl.PluralRules(code)]));

/** @param {string} code @returns {Promise<Record<string, Message>>} */
async function load(code) {
  for (;;) {
    try {
      return await (await fetch(urlOf(`/assets/${code}.json`))).json();
    } catch {
      await new Promise((wake) => setTimeout(wake, 1000));
    }
  }
}

export let language = "en";
chooseLanguage();
addEventListener("storage", chooseLanguage);

/** @returns {void} */
function chooseLanguage() {
  const wished = [readText("language"), ...navigator.languages.map((tag) => tag.split("-")[0])];
  language = wished.find((code) => code !== null && LANGUAGES.includes(code)) ?? "en";
  document.documentElement.lang = language;
}

/** @param {string} code @returns {void} */
export function switchTo(code) {
  writeText("language", code);
  chooseLanguage();
}

/** Returns a language's name for itself. @param {string} code @returns {string} */
export const languageName = (code) => String(messages[code].language);

/** @param {string} key @returns {boolean} */
export const hasMessage = (key) => key in messages[language];

/**
 * Returns the message with each `{name}` filled in.
 * @param {string} key @param {Record<string, string | number>} values @returns {string}
 */
export function say(key, values = {}) {
  const message = messages[language][key];
  if (message === undefined) throw new Error(`no message ${key}`);
  const text =
    typeof message === "string"
      ? message
      : (message[pluralRules[language].select(Number(values.count))] ?? message.other);
  return text.replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
}

/**
 * Returns patterns that recognise the judge's messages. The English text of each such key is the judge's exact wording.
 * @param {string} prefix `judge.` for what contestants read, and `remark.` for what only organisers do.
 * @returns {{key: string, pattern: RegExp}[]}
 */
export const sayings = (prefix) =>
  Object.entries(messages.en)
    .filter(([key]) => key.startsWith(prefix))
    .map(([key, text]) => {
      const pattern = String(text)
        .replace(/[?.()+*]/g, "\\$&")
        .replace(/\{(\w+)\}/g, "(?<$1>.+?)");
      return { key, pattern: new RegExp(`^${pattern}$`, "s") };
    });

const judgesSayings = sayings("judge.");

/**
 * Translates the judge's `words` into the reader's language, or returns null if no message matches. A `cause` within
 * them is translated too, or else replaced by what `untranslated` makes of it.
 * @param {string} words @param {(cause: string) => string} untranslated @returns {string | null}
 */
export function translated(words, untranslated = () => say("reason.untranslated"), known = judgesSayings) {
  for (const { key, pattern } of known) {
    const match = pattern.exec(words);
    const cause = match?.groups?.cause;
    if (match)
      return say(key, {
        ...match.groups,
        cause: (cause && translated(cause, untranslated, known)) ?? untranslated(cause ?? ""),
      });
  }
  return null;
}

/**
 * Shortens a text by cutting out its middle, since long names often differ only at the end.
 * @param {string} text @param {number} limit @returns {string}
 */
export function shortened(text, limit) {
  const letters = [...text];
  const kept = Math.floor((limit - 1) / 2);
  return letters.length <= limit ? text : `${letters.slice(0, kept).join("")}…${letters.slice(-kept).join("")}`;
}
