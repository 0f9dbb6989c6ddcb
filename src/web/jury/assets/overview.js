// The contest's current state, and the jury's actions on the contest as a whole.

import { listAll } from "./api.js";
import { correctionsCard } from "./corrections.js";
import { h } from "./dom.js";
import { openQuestions } from "./inbox.js";
import { card, form, noteField, table, viewLink } from "./pieces.js";
import { scheduleCard } from "./schedule.js";
import { TextDraft } from "./text-draft.js";
import { contestTime } from "./times.js";
import { say } from "./words.js";

/** @import {Child, Part} from "./dom.js" */
/** @import {Office, Runner} from "./office.js" */
/** @import {Announcement} from "./api.js" */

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
  const draft = new TextDraft(office, "announcement");
  const load = () => listAll("ContestService/ListAnnouncements", office.token, "announcements");
  return card(
    "announcements",
    say("announcements.title"),
    form(
      "announce",
      () => draft.sendWith((text) => office.act("CreateAnnouncement", { text })),
      noteField(draft, say("announcements.one")),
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
      h("div", {}, correctionsCard(office), scheduleCard(office), queue(office)),
    ),
  ];
}
