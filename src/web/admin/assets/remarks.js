// What the judge says of an organiser's files and values, in the reader's language where there are words for it.

import { h } from "./dom.js";
import { Refusal, describe } from "./server.js";
import { dateWithYear } from "./times.js";
import { hasMessage, language, say, sayings, translated } from "./words.js";

/** @import {Child} from "./dom.js" */

const UTC_TIME = /\d{4}-\d\d-\d\dT[\d:.]+Z/g;
const KNOWN_REMARKS = [...sayings("judge."), ...sayings("remark.")];

/** @param {string} time @returns {string} */
const inOwnZone = (time) => dateWithYear(Date.parse(time));

/** English tells the reader more than no cause at all. @param {string} remark @returns {string} */
export const inOwnLanguage = (remark) =>
  language === "en" ? remark : (translated(remark, (cause) => cause, KNOWN_REMARKS) ?? remark);

/** @param {string[]} remarks @returns {Child} */
export const remarkList = (remarks) =>
  remarks.length > 0 &&
  h(
    "ul.remarks",
    {},
    remarks.map((remark) => h("li", {}, inOwnLanguage(remark))),
  );

/** Says why a call failed, for a reader who sees which field it is about. @param {unknown} error @returns {string} */
export function causeOf(error) {
  if (!(error instanceof Refusal) || !error.field) return describe(error);
  const cause = error.message.slice(`${error.field}: `.length);
  const words = cause.split("\n").map(inOwnLanguage).join("\n").replace(UTC_TIME, inOwnZone);
  const needsSummary = language !== "en" && !/[^\0-\x7f]/.test(words) && hasMessage(`error.${error.reason}`);
  return needsSummary ? `${say(`error.${error.reason}`)}\n${words}` : words;
}

/** A refusal that the page makes itself. @param {string} field @param {string} key Of its message. @returns {Refusal} */
export const ownRefusal = (field, key) => new Refusal(400, "", `${field}: ${say(key)}`, field);
