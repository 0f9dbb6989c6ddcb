// Converts between the API's times and the fields in which the organiser types them, in the browser's own zone.

import { ownRefusal } from "./remarks.js";
import { MINUTE } from "./times.js";
import { say } from "./words.js";

/** @returns {string} */
export const zoneNote = () => say("form.zone", { zone: Intl.DateTimeFormat().resolvedOptions().timeZone });

/** @param {string | number | undefined} time @returns {string} */
export function toField(time) {
  if (time === undefined) return "";
  const date = new Date(time);
  return new Date(date.getTime() - date.getTimezoneOffset() * MINUTE).toISOString().slice(0, "2027-01-31T10:00".length);
}

/** Returns nothing for an empty field. @param {string} name @param {string} typed @returns {string | undefined} */
export function fromField(name, typed) {
  if (!typed) return undefined;
  const time = new Date(typed).getTime();
  if (Number.isNaN(time)) throw ownRefusal(name, "form.noTime");
  const isSkipped = toField(time) !== typed;
  const isRepeated = toField(time + 60 * MINUTE) === typed;
  if (isSkipped || isRepeated) throw ownRefusal(name, "form.clockChange");
  return new Date(time).toISOString();
}
