// The contest's times, its freeze and its registration, and the jury's changes to them.

import { rpc } from "./api.js";
import { serverNow } from "./clock.js";
import { button } from "./controls.js";
import { ask } from "./dialog.js";
import { h } from "./dom.js";
import { contestId } from "./page.js";
import { card, form, minutesFields, minutesIn } from "./pieces.js";
import { Refusal } from "./server.js";
import { MINUTE, dateWithYear, lengthInWords, phase } from "./times.js";
import { say } from "./words.js";

/** @import {Child, Part} from "./dom.js" */
/** @import {Office, Overview} from "./office.js" */

/** The last move of the end, while no reply has confirmed it. @type {{minutes: number, newEnd: number} | null} */
let unconfirmedMove = null;

/** @param {Office} office @param {object} changes @param {object} [expectedTimes] @returns {Promise<unknown>} */
export function updateContest(office, changes, expectedTimes) {
  const request = { contest: { id: contestId, ...changes }, updateMask: Object.keys(changes).join(","), expectedTimes };
  return rpc("AdminService/UpdateContest", office.token, request);
}

/**
 * Moves the end, provided that it is still `shownEnd`, so that two jurors do not both add their minutes.
 * @param {Office} office @param {number} shownEnd @param {number} minutes @returns {Promise<unknown>}
 */
async function moveEnd(office, shownEnd, minutes) {
  const { startTime, endTime, freezeTime } = (await office.rpc("ContestService/GetContest")).contest;
  if (Date.parse(endTime) !== shownEnd) throw new Refusal(409, "CHANGED_MEANWHILE", "");
  const newEnd = shownEnd + minutes * MINUTE;
  unconfirmedMove = { minutes, newEnd };
  const reply = await updateContest(
    office,
    { endTime: new Date(newEnd).toISOString() },
    { startTime, endTime, freezeTime },
  );
  unconfirmedMove = null;
  return reply;
}

/** Says all that moving the end by `minutes` will do. @param {Overview} overview @param {number} minutes @returns {Child} */
function consequences({ contest, setup }, minutes) {
  const newEnd = contest.end + minutes * MINUTE;
  const reopens = phase(contest) === "ended" && newEnd > serverNow();
  const warnings = [
    reopens && "times.reopens",
    reopens && setup.hasFreeze && "times.refreezes",
    reopens && contest.duration !== null && "times.problemsWereOpen",
    minutes < 0 && newEnd <= serverNow() && "times.endsAtOnce",
  ];
  return [
    h("p", {}, say("times.newEnd", { time: dateWithYear(newEnd), length: lengthInWords(minutes * MINUTE) })),
    setup.hasBonus && phase(contest) !== "coming" && h("p", {}, say("times.bonusStays")),
    warnings.map((warning) => warning && h("p.problem-note", {}, say(warning))),
  ];
}

/** @param {Office} office @returns {Child} */
function extensionForms(office) {
  const { overview } = office;
  const { contest } = overview;
  /** @param {number} minutes @returns {Promise<unknown>} */
  const extend = async (minutes) => {
    if (unconfirmedMove?.minutes === minutes && unconfirmedMove.newEnd === contest.end) {
      unconfirmedMove = null;
      office.messages.delete("failure UpdateContest");
      office.tellOfRetry();
      return true;
    }
    const action = minutes < 0 ? "times.takeBack" : "times.extend";
    return (
      (await ask(say(action), consequences(overview, minutes), [action])) &&
      office.attempt(`UpdateContest ${minutes}`, () => moveEnd(office, contest.end, minutes))
    );
  };
  /** @param {number} minutes @returns {Promise<unknown>} */
  const extendAll = async (minutes) => {
    const action = minutes < 0 ? "times.takeBack" : "times.extend";
    const text = say(minutes < 0 ? "times.takeBackAllText" : "times.extendAllText", {
      length: lengthInWords(Math.abs(minutes) * MINUTE),
    });
    return (
      (await ask(say("times.allWindows"), h("p", {}, text), [action])) &&
      office.act("ExtendAllWindows", { length: `${60 * minutes}s` })
    );
  };
  /** @param {string} name @param {string} label @param {(minutes: number) => Promise<unknown>} send @returns {Part} */
  const minutesForm = (name, label, send) =>
    form(name, (fields, pressed) => send(minutesIn(fields, pressed)), h("p.line", {}, say(label), minutesFields()));
  return [
    minutesForm("extend", "times.end", extend),
    contest.duration !== null && phase(contest) !== "ended" && minutesForm("extend-all", "times.allWindows", extendAll),
  ];
}

/** Ends a running contest, and takes away a freeze that is still to come. @param {Office} office @returns {Child} */
export function endNowButton(office) {
  const end = async () => {
    const { contest, serverTime } = await office.rpc("ContestService/GetContest");
    const { startTime, endTime, freezeTime } = contest;
    if (Date.parse(endTime) <= Date.parse(serverTime)) return;
    const isFreezeToCome = Date.parse(freezeTime) > Date.parse(serverTime);
    const changes = { endTime: serverTime, ...(isFreezeToCome && { freezeTime: undefined }) };
    await updateContest(office, changes, { startTime, endTime, freezeTime });
  };
  const confirmEnd = async () =>
    (await ask(say("times.endNow"), h("p", {}, say("times.endNowText")), ["times.endNow"])) &&
    office.attempt("UpdateContest end", end);
  return phase(office.overview.contest) === "running" && button(say("times.endNow"), confirmEnd);
}

/** @param {Office} office @returns {Part} */
export function scheduleCard(office) {
  const { contest, setup } = office.overview;
  const moveBonus = async () =>
    (await ask(say("times.moveBonus"), h("p", {}, say("times.moveBonusText")), ["times.moveBonus"])) &&
    office.act("UpdateContest", { contestId: undefined, contest: { id: contestId }, moveBonus: true });
  const unfreeze = async () =>
    (await ask(say("times.unfreeze"), h("p", {}, say("times.unfreezeText")), ["times.unfreeze"])) &&
    office.act("UnfreezeContest");
  const switchRegistration = async () =>
    (setup.registrationOpen || (await ask(say("times.open"), h("p", {}, say("times.openText")), ["times.open"]))) &&
    office.attempt("UpdateContest registration", () =>
      updateContest(office, { registrationOpen: !setup.registrationOpen }),
    );
  const hasEnded = phase(contest) === "ended";
  return card(
    "times",
    say("times.title"),
    h("p.line", {}, `${dateWithYear(contest.start)} – ${dateWithYear(contest.end)}`, endNowButton(office)),
    contest.duration !== null && h("p", {}, say("times.windows", { length: lengthInWords(contest.duration) })),
    h(
      "p.line",
      { id: "registration" },
      say(contest.takesRegistrations ? "times.registrationOpen" : "times.registrationClosed"),
      !hasEnded && button(say(setup.registrationOpen ? "times.close" : "times.open"), switchRegistration),
    ),
    setup.freeze !== null &&
      h(
        "p.line",
        {},
        say("times.freeze", { time: dateWithYear(setup.freeze) }),
        button(say("times.unfreeze"), unfreeze, { disabled: !hasEnded, title: !hasEnded && say("times.afterEnd") }),
      ),
    extensionForms(office),
    setup.hasBonus && h("p", {}, button(say("times.moveBonus"), moveBonus)),
  );
}
