// The contest's current state, and the jury's actions on the contest as a whole.

import { listAll, rpc } from "./api.js";
import { button } from "./controls.js";
import { correctionsCard } from "./corrections.js";
import { ask } from "./dialog.js";
import { h } from "./dom.js";
import { openQuestions } from "./inbox.js";
import { contestId } from "./page.js";
import { card, field, form, noteField, table, viewLink } from "./pieces.js";
import { Refusal } from "./server.js";
import { MINUTE, contestTime, dateWithYear, lengthInWords, phase } from "./times.js";
import { say } from "./words.js";

/** @import {Child, Part} from "./dom.js" */
/** @import {Office, Runner} from "./office.js" */
/** @import {Announcement} from "./api.js" */

const MAX_MINUTES_ADDED = 1_000_000;

/** @param {Office} office @returns {Part} */
function figures({ overview: { counts, contest } }) {
  /** @param {string} name @param {number} count @param {Record<string, string>} settings @param {boolean} isAlarming @returns {Part} */
  const figure = (name, count, settings, isAlarming = false) =>
    viewLink([h("b", {}, count), say(`figure.${name}`)], settings, {
      id: `count-${name}`,
      class: isAlarming && count > 0 && "failed",
    });
  return h(
    "div.figures",
    {},
    figure("contestants", counts.contestants, { view: "people" }),
    contest.duration !== null && figure("started", counts.ranked, { view: "people" }),
    figure("submissions", counts.submissions, { view: "submissions" }),
    figure("unanswered", counts.unanswered, { view: "questions" }, true),
    figure("queued", counts.waiting + counts.running, { view: "submissions", verdict: "pending" }),
    figure("judgeErrors", counts.judgeErrors, { view: "submissions", verdict: "judge-error" }, true),
  );
}

/** @param {Office} office @param {object} changes @param {object} [expectedTimes] @returns {Promise<unknown>} */
function updateContest(office, changes, expectedTimes) {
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
  const newEnd = new Date(shownEnd + minutes * MINUTE).toISOString();
  return updateContest(office, { endTime: newEnd }, { startTime, endTime, freezeTime });
}

/** @param {Office} office @returns {Part} */
function times(office) {
  const { contest, setup } = office.overview;
  /** @param {Record<string, string>} fields @returns {Promise<unknown>} */
  const extend = async (fields) => {
    const minutes = Number(fields.minutes);
    const newEnd = say("times.newEnd", { time: dateWithYear(contest.end + minutes * MINUTE) });
    const question = setup.hasBonus && phase(contest) !== "coming" ? `${newEnd} ${say("times.bonusStays")}` : newEnd;
    return (
      (await ask(say("times.extend"), h("p", {}, question), ["times.extend"])) &&
      office.attempt(() => moveEnd(office, contest.end, minutes))
    );
  };
  /** @param {number} minutes @returns {Promise<unknown>} */
  const extendAll = async (minutes) => {
    const question = h("p", {}, say("times.extendAllText", { length: lengthInWords(minutes * MINUTE) }));
    return (
      (await ask(say("times.extendAll"), question, ["times.extend"])) &&
      office.act("ExtendAllWindows", { length: `${60 * minutes}s` })
    );
  };
  const moveBonus = async () =>
    (await ask(say("times.moveBonus"), h("p", {}, say("times.moveBonusText")), ["times.moveBonus"])) &&
    office.act("UpdateContest", { contestId: undefined, contest: { id: contestId }, moveBonus: true });
  const unfreeze = async () =>
    (await ask(say("times.unfreeze"), h("p", {}, say("times.unfreezeText")), ["times.unfreeze"])) &&
    office.act("UnfreezeContest");
  const switchRegistration = async () =>
    (setup.registrationOpen || (await ask(say("times.open"), h("p", {}, say("times.openText")), ["times.open"]))) &&
    office.attempt(() => updateContest(office, { registrationOpen: !setup.registrationOpen }));
  const hasEnded = phase(contest) === "ended";
  return card(
    "times",
    say("times.title"),
    h("p", {}, `${dateWithYear(contest.start)} – ${dateWithYear(contest.end)}`),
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
    form(
      "extend",
      (fields, pressed) => (pressed === "windows" ? extendAll(Number(fields.minutes)) : extend(fields)),
      h(
        "div.line",
        {},
        field("minutes", say("times.minutes"), { type: "number", min: 1, max: MAX_MINUTES_ADDED, required: true }),
        h("button", {}, say("times.extend")),
        contest.duration !== null && !hasEnded && h("button", { value: "windows" }, say("times.extendAll")),
      ),
    ),
    setup.hasBonus && h("p", {}, button(say("times.moveBonus"), moveBonus)),
  );
}

/** @param {Office} office @returns {Part} */
function announcements(office) {
  /** @param {Announcement} announcement @returns {Part} */
  const item = ({ number, createTime, text }) =>
    h(
      "p.text",
      { key: number },
      h("span.soft", {}, `${contestTime(Date.parse(createTime), office.overview.contest)}  `),
      text,
    );
  const load = () => listAll("ContestService/ListAnnouncements", office.token, "announcements");
  return card(
    "announcements",
    say("announcements.title"),
    form(
      "announce",
      ({ text }) => office.act("CreateAnnouncement", { text }),
      noteField(say("announcements.one")),
      office.overview.contest.duration !== null && h("p.soft", {}, say("jury.announcedToAll")),
      h("button.main", {}, say("jury.announce")),
    ),
    office.show("announcements", "announcements", load, (all) => all.map(item).reverse()),
  );
}

/** @param {Office} office @returns {Part} */
function queue(office) {
  const { counts, runners, languagesWithoutRunner } = office.overview;
  /** @param {Runner} runner @param {number} index @returns {{key: number, cells: Child[]}} */
  const row = (runner, index) => ({
    key: index,
    cells: [
      runner.name,
      h(
        "span.chip",
        { class: runner.connected ? "solved" : "failed" },
        say(runner.connected ? "queue.connected" : "queue.silent"),
      ),
      `${runner.running}/${runner.slots}`,
      runner.finished,
      runner.languages.join(" "),
      [runner.faults, runner.lastFault && h("small.text", {}, ` ${runner.lastFault}`)],
    ],
  });
  return card(
    "queue",
    say("queue.title"),
    h("p", {}, say("queue.counts", counts)),
    languagesWithoutRunner.length > 0 &&
      h("p.problem-note", {}, say("queue.noRunner", { languages: languagesWithoutRunner.join(", ") })),
    runners.length > 0 &&
      table(["queue.runner", "", "queue.jobs", "queue.finished", "program.language", "queue.faults"], runners.map(row)),
  );
}

/** @param {Office} office @returns {Child} */
export function overviewView(office) {
  return [
    figures(office),
    h(
      "div.columns",
      {},
      h("div", {}, openQuestions(office), announcements(office)),
      h("div", {}, correctionsCard(office), times(office), queue(office)),
    ),
  ];
}
