// The Submit button, with the tries that are left and the outcome of the last one.

import { button } from "./controls.js";
import { ask } from "./dialog.js";
import { h } from "./dom.js";
import { Filler } from "./filler.js";
import { Outbox } from "./outbox.js";
import { redraw } from "./page.js";
import { phase } from "./times.js";
import { latestEntry, latestVerdict } from "./verdict.js";
import { say } from "./words.js";

/** @import {Child, Part} from "./dom.js" */
/** @import {Work} from "./outbox.js" */
/** @import {Session} from "./session.js" */
/** @import {Tab} from "./types.js" */
/** The work as the page shows it, with any warning about it. @typedef {{work: Work, warning: string | null}} HandIn */

/**
 * @param {Session} session @param {Tab} tab
 * @param {{gather: () => Promise<HandIn>, lack?: string | null, besideButton?: Child}} form `lack` says what is missing.
 * @returns {Part}
 */
export function submitBar(session, tab, { gather, lack, besideButton }) {
  const outbox = Outbox.of(session, tab.id);
  const isPractice = phase(session.desk.contest) === "ended";
  const triesLeft = tab.maxTries === null || isPractice ? null : Math.max(tab.maxTries - tab.triesUsed, 0);
  const isBarred = session.desk.contestant.disqualified || triesLeft === 0 || Boolean(lack);
  const isBusy = outbox.isWaiting() || Filler.underWay(session).count > 0;
  /** @returns {Promise<void>} */
  const submit = async () => {
    if (isBarred || isBusy) return;
    const { work, warning } = await gather();
    // The second click of a double click comes here before the page has been drawn again.
    if (outbox.isWaiting()) return;
    const doubts = [warning, outbox.wasLastSent(work) && say("submit.sameAgain")].filter(Boolean);
    const body = [doubts.map((doubt) => h("p", {}, doubt)), !isPractice && h("p", {}, say("submit.mayCost"))];
    if (doubts.length) {
      if (!(await ask(say("submit.sure"), body, ["submit.anyway"]))) return;
      // Another tab may have changed the work while the dialog was open.
      if (JSON.stringify((await gather()).work) !== JSON.stringify(work)) return submit();
    }
    outbox.send(work);
    redraw(() => document.querySelector(".outcome")?.scrollIntoView({ block: "nearest" }));
  };
  // The desk's count of tries lags a moment behind a reply.
  const isCountCurrent = !outbox.isWaiting() && latestEntry(session, tab) === tab.latest;
  const worth =
    tab.worthOfSolve !== null &&
    (tab.solved || (!isPractice && triesLeft !== 0)) &&
    say(tab.solved ? "worth.earned" : "worth.now", { points: say("verdict.points", { count: tab.worthOfSolve }) });
  return h(
    "div.submit",
    {},
    h(
      "div.line",
      {},
      button(say(isPractice ? "submit.practice" : "submit.button"), submit, {
        id: "submit",
        class: "main",
        "aria-disabled": String(isBarred || isBusy),
      }),
      besideButton,
      isCountCurrent && !isPractice && h("span.soft", { id: "tries" }, triesText(tab, triesLeft)),
      isCountCurrent &&
        !isPractice &&
        !tab.solved &&
        triesLeft !== 0 &&
        session.desk.rules.scoring === "puzzle" &&
        h("span.soft", {}, say("tries.cost")),
      isCountCurrent && worth && h("span.chip", { id: "worth" }, worth),
    ),
    lack && h("p.soft", {}, lack),
    h("div.outcome", { "aria-live": "polite" }, outcome(session, tab, outbox)),
  );
}

/** @param {Tab} tab @param {number | null} triesLeft @returns {string} */
function triesText({ maxTries, triesUsed }, triesLeft) {
  if (maxTries === null || triesLeft === null)
    return say(triesUsed ? "tries.used" : "tries.unlimited", { count: triesUsed });
  return triesLeft === 0 ? say("tries.none") : say("tries.left", { count: triesLeft, max: maxTries });
}

/** @param {Session} session @param {Tab} tab @param {Outbox} outbox @returns {Child} */
function outcome(session, tab, outbox) {
  if (!outbox.isWaiting()) {
    const refusal = outbox.refusal();
    const note = refusal && h("p.problem-note", { role: "alert" }, say("submit.refused"), " ", outbox.causeOfRefusal());
    return [note, latestVerdict(session, tab)];
  }
  if (!outbox.isInDoubt()) return h("div.verdict.pending", {}, say("submit.sending"));
  const giveUp = async () =>
    (await ask(say("submit.stopTitle"), h("p", {}, say("submit.stopText")), ["submit.stop"])) && outbox.giveUp();
  return h("div.verdict.pending", {}, h("p", {}, say("submit.inDoubt")), button(say("submit.stop"), giveUp));
}
