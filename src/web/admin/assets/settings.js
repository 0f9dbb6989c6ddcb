// The form for a contest's settings.

import { millisOf, rpc } from "./api.js";
import { button } from "./controls.js";
import { h } from "./dom.js";
import { fromField, toField, zoneNote } from "./local-time.js";
import { contestId } from "./page.js";
import { attributesOf, card } from "./pieces.js";
import { remarkList } from "./remarks.js";
import { MINUTE } from "./times.js";
import { TypedForm, besideEachOther, enumOptions, folded } from "./typed-form.js";
import { say } from "./words.js";

/** @import {Child, Part} from "./dom.js" */
/** @import {Office} from "./office.js" */
/** @import {Option} from "./typed-form.js" */

const TIMES = ["startTime", "endTime", "freezeTime"];
const NUMBERS = ["penaltyMinutes", "bonusPerMinute", "registrationLimit", "registrationLimitPerAddress"];
const ENCODINGS = ["windows-1251", "IBM866", "KOI8-R", "windows-1252", "windows-1250", "GBK"];

/** @param {string} first The key of the message for no encoding. @param {string} own @returns {Option[]} */
export const encodingOptions = (first, own = "") =>
  [...new Set(["", ...ENCODINGS, own])].map((value) => ({ value, label: value || say(first) }));

/** Converts one field's value to the API's. @param {TypedForm} form @param {string} name @returns {unknown} */
function toApi(form, name) {
  const value = form.values[name];
  if (TIMES.includes(name)) return fromField(name, value);
  if (NUMBERS.includes(name)) return form.numberIn(name);
  if (name === "duration") return value === "" ? undefined : `${60 * Number(value)}s`;
  if (name === "registrationAttributes")
    return String(value)
      .split(",")
      .filter((one) => one.trim());
  return value;
}

/** Sends only what was changed, so that a juror's change of something else is kept. @param {Office} office @param {TypedForm} form @returns {Promise<void>} */
async function save(office, form) {
  const { hasCode, ...changed } = form.changes;
  const changes = Object.fromEntries(Object.keys(changed).map((name) => [name, toApi(form, name)]));
  if (hasCode === false) changes.registrationCode = "";
  else if (!changes.registrationCode) delete changes.registrationCode;
  if (changes.scoring && changes.scoring !== "SCORING_PUZZLE") changes.bonusPerMinute = 0;
  const updateMask = Object.keys(changes).join(",");
  if (!updateMask) return;
  const { warnings } = await rpc("AdminService/UpdateContest", office.token, {
    contest: { id: contestId, ...changes },
    updateMask,
  });
  if (warnings.length) office.tell("settings", () => remarkList(warnings));
}

/** @param {TypedForm} form @returns {Child} */
const registrationFields = (form) => [
  form.checkbox("registrationOpen"),
  form.checkbox("hasCode"),
  form.values.hasCode && form.input("registrationCode", { required: !form.values.registrationNeedsCode }),
  form.input("registrationAttributes"),
  besideEachOther(form.number("registrationLimit"), form.number("registrationLimitPerAddress")),
];

/** @param {Office} office @param {any} contest @returns {Part} */
function settingsForm(office, contest) {
  const form = new TypedForm("settings", {
    ...contest,
    ...Object.fromEntries(TIMES.map((name) => [name, toField(contest[name])])),
    duration: contest.duration && millisOf(contest.duration) / MINUTE,
    registrationAttributes: contest.registrationAttributes.join(", "),
    hasCode: contest.registrationNeedsCode,
  });
  const { scoring } = form.values;
  const known = [
    ...contest.publicAttributes,
    ...contest.registrationAttributes,
    ...attributesOf(office).map(({ name }) => name),
  ];
  const attributes = known.filter(
    (name, index) => known.findIndex((one) => one.toLowerCase() === name.toLowerCase()) === index,
  );
  const fields = [
    form.input("title"),
    besideEachOther(TIMES.map((name) => form.input(name, { type: "datetime-local" }))),
    h("p.soft", {}, zoneNote()),
    besideEachOther(
      form.select("scoring", enumOptions("SCORING", "scoring", ["icpc", "ioi", "best", "puzzle"])),
      scoring === "SCORING_ICPC" && form.number("penaltyMinutes"),
      scoring === "SCORING_PUZZLE" && form.number("bonusPerMinute"),
      form.number("duration", { min: 1, step: "any" }),
    ),
    form.select("visibility", enumOptions("CONTEST_VISIBILITY", "word", ["public", "participants"])),
    attributes.length > 0 &&
      form.ticks(
        "publicAttributes",
        attributes.map((name) => ({ value: name, label: name })),
      ),
    form.checkbox("openTestsAfterEnd"),
    form.textarea("rules", { rows: 3, class: "prose" }),
    folded("settings.registration", registrationFields(form)),
    folded(
      "form.more",
      form.checkbox("hideSudokupadLinks"),
      form.select("encoding", encodingOptions("form.noEncoding", contest.encoding)),
    ),
  ];
  const undo = Object.keys(form.changes).length > 0 && button(say("form.undo"), () => form.discard());
  return form.element("form.save", () => save(office, form), fields, undo);
}

/** @param {Office} office @returns {Part} */
export function settingsView(office) {
  const load = () => office.rpc("ContestService/GetContest");
  return card(
    "settings",
    say("jury.settings"),
    office.show("settings", "", load, ({ contest }) => settingsForm(office, contest)),
  );
}
