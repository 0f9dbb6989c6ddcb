// A submission's current verdict, with its reason.

import { h } from "./dom.js";
import { excerpt, headline, look, startOfText, testReason, usage } from "./findings.js";
import { Outbox } from "./outbox.js";
import { contestTime } from "./times.js";
import { say } from "./words.js";

/** @import {Child} from "./dom.js" */
/** @import {Session} from "./session.js" */
/** @import {Detail, Entry, Tab, TestFinding} from "./types.js" */

const MAX_TESTS_EXPLAINED = 5;
/** The verdicts that need no test to explain them. */
const PLAIN_VERDICTS = ["accepted", "pending", "judge-error", "void"];

/** @param {Session} session @param {Tab} tab @returns {Entry | null} */
export function latestEntry(session, tab) {
  const { sent } = Outbox.of(session, tab.id);
  return sent && sent.id > (tab.latest?.id ?? 0) ? sent : tab.latest;
}

/**
 * Returns the findings behind `entry`, or null until they have arrived and agree with its verdict.
 * @param {Session} session @param {Entry} entry @returns {Detail | null}
 */
export function detailOf(session, entry) {
  const edition = session.desk.tabs.find(({ id }) => id === entry.problem)?.edition;
  const version = `${entry.verdict} ${entry.points} ${edition} ${session.desk.correctionCount}`;
  /** @type {Detail | undefined} */
  const detail = session.fetched(`submissions/${entry.id}`, version).value;
  return detail?.verdict === entry.verdict ? detail : null;
}

/** @param {Session} session @param {Tab} tab @returns {Detail | null} */
export function latestDetail(session, tab) {
  const entry = latestEntry(session, tab);
  return entry && detailOf(session, entry);
}

/** Returns the reason in one line. @param {Detail} detail @returns {Child} */
export function shortReason(detail) {
  if (detail.overridden) return say("reason.overridden", { reason: detail.note ?? "" });
  if (detail.verdict === "accepted" && detail.tests.length > 0) return testReason(detail.tests[0]);
  if (PLAIN_VERDICTS.includes(detail.verdict)) return say(`reason.${detail.verdict}`);
  if (detail.note !== null)
    return h(
      "code",
      { lang: "en" },
      detail.note.split("\n").find((line) => /error/i.test(line)) ?? detail.note.split("\n")[0],
    );
  const finding = detail.tests.find(({ verdict }) => verdict === detail.verdict);
  return finding ? testReason(finding) : say("reason.untold");
}

/** @param {Detail} detail @returns {Child} */
export function fullReason(detail) {
  if (detail.note !== null && !detail.overridden) return excerpt(say("verdict.compiler"), detail.note);
  /** @param {TestFinding} finding @returns {Child} */
  const explain = (finding) => [
    h("p", {}, testReason(finding)),
    startOfText(say("program.output"), finding.output),
    startOfText(say("program.errors"), finding.errorOutput),
  ];
  const untold = detail.tests.length - MAX_TESTS_EXPLAINED;
  const testsSayAll = detail.tests.length > 0 && !detail.overridden && detail.verdict !== "void";
  return [
    !testsSayAll && h("p.text", {}, shortReason(detail)),
    detail.tests.slice(0, MAX_TESTS_EXPLAINED).map(explain),
    untold > 0 && h("p", {}, say("reason.moreTests", { count: untold })),
    usage(detail),
    detail.earlier &&
      h("p.soft", {}, say("reason.earlier", { verdict: say(`verdict.${detail.earlier}`).toLowerCase() })),
    detail.outdated && detail.verdict !== "pending" && !detail.overridden && h("p.soft", {}, say("reason.outdated")),
  ];
}

/** @param {Session} session @param {Tab} tab @returns {Child} */
export function latestVerdict(session, tab) {
  const entry = latestEntry(session, tab);
  if (!entry) return null;
  const detail = detailOf(session, entry);
  const when = say("verdict.latest", { id: entry.id, time: contestTime(entry.time, session.desk.contest) });
  return h(
    "div.verdict",
    { class: look(entry).state },
    h("div.line", {}, h("strong", {}, headline(entry)), h("span.spacer"), h("small", {}, when)),
    detail && fullReason(detail),
  );
}
