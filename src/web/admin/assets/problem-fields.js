// The fields that the forms for a new problem and for a stored one share.

import { KNOWN_LANGUAGES, programmingLanguageName } from "./languages.js";
import { besideEachOther } from "./typed-form.js";

/** @import {Child} from "./dom.js" */
/** @import {Office} from "./office.js" */
/** @import {TypedForm} from "./typed-form.js" */

/** Returns the languages of the connected runners. @param {Office} office @returns {string[]} */
export const runnersLanguages = (office) => [
  ...new Set(office.overview.runners.filter(({ connected }) => connected).flatMap(({ languages }) => languages)),
];

/** @param {Office} office @param {TypedForm} form @returns {Child} */
export const pointsField = (office, form) =>
  office.overview.setup.countsPoints && form.number("points", { placeholder: "100" });

/** @param {Office} office @param {TypedForm} form @param {Record<string, string | number>} defaults What an empty limit stands for. @returns {Child} */
export function programFields(office, form, defaults = {}) {
  const all = new Set([...Object.keys(KNOWN_LANGUAGES), ...runnersLanguages(office), ...form.values.languages]);
  const limit = (/** @type {string} */ name) => form.number(name, { min: 1, placeholder: defaults[name] });
  return [
    form.ticks(
      "languages",
      [...all].map((value) => ({ value, label: programmingLanguageName(value) })),
    ),
    form.values.languages.length > 0 && besideEachOther(limit("timeLimitMs"), limit("memoryLimitMb")),
  ];
}
