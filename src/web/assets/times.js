// Times as the pages write them. Dates are in the reader's own zone.

import { serverNow } from "./clock.js";
import { language, say } from "./words.js";

/**
 * Times are in milliseconds since 1970. `frozen` is when the freeze began, if it is on.
 * `duration` is the length of each contestant's own window, if they do not share one clock.
 * @typedef {{id: string, title: string, start: number, end: number, frozen: number | null, duration: number | null, takesRegistrations: boolean, hasOpenTests: boolean}} Contest
 */

export const MINUTE = 60_000;
const DAY = 24 * 60 * MINUTE;

/** In a long contest, times are shown as dates and not counted from the start. @param {Contest} contest @returns {boolean} */
export const isLong = (contest) => contest.duration === null && contest.end - contest.start > DAY;

/** Formats a duration as `H:MM:SS`, with the days before it if there are any. @param {number} millis @returns {string} */
export function duration(millis) {
  const time = new Date(Math.max(millis, 0)).toISOString().slice(-13, -5).replace(/^0/, "");
  return millis < DAY ? time : say("time.days", { count: Math.floor(millis / DAY), time });
}

/** Formats a duration in words, such as `90 minutes`. @param {number} millis @returns {string} */
export function lengthInWords(millis) {
  if (millis < 0) return `−${lengthInWords(-millis)}`;
  const isShort = millis < 2 * MINUTE && millis !== MINUTE;
  const isInHours = millis >= 3 * 60 * MINUTE && millis % (60 * MINUTE) === 0;
  const [unit, millisEach] = isShort ? ["second", 1000] : isInHours ? ["hour", 60 * MINUTE] : ["minute", MINUTE];
  return Math.floor(millis / millisEach).toLocaleString(language, { style: "unit", unit, unitDisplay: "long" });
}

/** @type {Map<string, Intl.DateTimeFormat>} */
const formats = new Map();

/** @param {number} time @param {Intl.DateTimeFormatOptions} options @returns {string} */
function format(time, options) {
  const region = navigator.languages.find((tag) => tag.startsWith(`${language}-`)) ?? language;
  const key = region + JSON.stringify(options);
  const known = formats.get(key) ?? new Intl.DateTimeFormat(region, options);
  formats.set(key, known);
  return known.format(time);
}

/** @param {number} time @returns {string} */
export const date = (time) => format(time, { day: "numeric", month: "short" });

/** @param {number} time @returns {string} */
export const timeOfDay = (time) => format(time, { hour: "2-digit", minute: "2-digit", hourCycle: "h23" });

/** @param {number} time @returns {string} */
export const dateAndTime = (time) => `${date(time)}, ${timeOfDay(time)}`;

/** @param {number} time @returns {string} */
export const dateWithYear = (time) => format(time, { dateStyle: "medium", timeStyle: "short", hourCycle: "h23" });

/** Formats a time with its zone, for print or for readers in other zones. @param {number} time @returns {string} */
export function dateWithZone(time) {
  const clock = format(time, { hour: "2-digit", minute: "2-digit", hourCycle: "h23", timeZoneName: "short" });
  return `${format(time, { dateStyle: "medium" })}, ${clock}`;
}

/** @param {number} time @param {Contest} contest @returns {string} */
export function contestTime(time, contest) {
  const isWithin = contest.start <= time && time <= contest.end;
  return isWithin && contest.duration === null && !isLong(contest) ? duration(time - contest.start) : dateAndTime(time);
}

/** @param {Contest} contest @returns {"coming" | "running" | "ended"} */
export function phase(contest) {
  if (serverNow() < contest.start) return "coming";
  return serverNow() < contest.end ? "running" : "ended";
}

/**
 * Returns the countdown's text, rounded up so that 0:00:00 shows only once the time is up.
 * @param {Contest} contest @returns {string}
 */
export function countdown(contest) {
  const until = phase(contest) === "coming" ? contest.start : contest.end;
  return say(`clock.${phase(contest)}`, { time: duration(Math.ceil((until - serverNow()) / 1000) * 1000) });
}
