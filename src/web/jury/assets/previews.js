// Previews a rejudge or an override, and applies it. A preview may take long, so it appears where it was asked for, and
// takes no focus.

import { address, button, notice } from "./controls.js";
import { h } from "./dom.js";
import { redraw } from "./page.js";
import { viewLink } from "./pieces.js";
import { reportBody } from "./report.js";
import { LONG_TIMEOUT_MS } from "./server.js";
import { say } from "./words.js";

/** @import {Child} from "./dom.js" */
/** @import {Office} from "./office.js" */
/** @import {Report} from "./report.js" */

/**
 * `submission` is the one on whose page the correction is shown, or 0 for the overview.
 * @typedef {{method: string, request: object, submission: number, onApplied?: () => void}} Proposal
 * @typedef {Proposal & {waiting: AbortController, preview?: {report: Report, previewId?: string}, applied?: Report}} Correction
 */

/** @param {Office} office @param {Proposal} proposal @returns {Promise<void>} */
export async function preview(office, { method, request, submission, onApplied }) {
  office.correction?.waiting.abort();
  /** @type {Correction} */
  const correction = { method, request, submission, onApplied, waiting: new AbortController() };
  office.correction = correction;
  office.forgetFailures(method);
  redraw();
  const { signal } = correction.waiting;
  try {
    correction.preview = await office.rpc(`AdminService/${method}`, { ...request, dryRun: true }, signal);
  } catch (error) {
    if (signal.aborted) return;
    office.correction = null;
    office.fail(method, error);
  }
  redraw();
}

/** @param {Office} office @param {Correction} correction @returns {Promise<void>} */
async function apply(office, correction) {
  const { method, request, preview, onApplied } = correction;
  const send = () =>
    office.rpc(
      `AdminService/${method}`,
      { ...request, previewId: preview?.previewId },
      AbortSignal.timeout(LONG_TIMEOUT_MS),
    );
  // Submissions may have arrived since the preview, so the real ranks are shown too.
  correction.applied = (await office.attempt(method, send))?.report;
  if (correction.applied) onApplied?.();
  else if (office.correction === correction) office.correction = null;
  redraw();
}

/** @param {Office} office @param {Correction} correction @returns {{title: string, body: Child, actions: Child}} */
function stageOf(office, correction) {
  const report = correction.preview?.report;
  if (correction.applied) return { title: "report.applied", body: reportBody(correction.applied), actions: null };
  if (!report) return { title: "report.waiting", body: null, actions: null };
  if (!report.needsChoice) {
    const props = { class: "main", disabled: office.underWay.has(correction.method) };
    const actions = button(say("report.apply"), () => apply(office, correction), props);
    return { title: "report.preview", body: reportBody(report), actions };
  }
  /** @param {string} label @param {string} unanswered @returns {Child} */
  const choice = (label, unanswered) =>
    button(say(label), () => preview(office, { ...correction, request: { ...correction.request, unanswered } }));
  return {
    title: "rejudge.unanswered",
    body: h("p", {}, say("rejudge.choose", { count: report.unansweredCount })),
    actions: [choice("rejudge.keep", "UNANSWERED_KEEP"), choice("rejudge.fail", "UNANSWERED_FAIL")],
  };
}

/** @param {Office} office @param {number} submission @returns {Child} */
export function previewPanel(office, submission = 0) {
  const { correction } = office;
  if (correction?.submission !== submission) return null;
  const { title, body, actions } = stageOf(office, correction);
  const close = () => {
    correction.waiting.abort();
    office.correction = null;
  };
  const closing =
    !office.underWay.has(correction.method) &&
    button(say(correction.applied ? "dialog.close" : "dialog.cancel"), close);
  return h(
    "div",
    { key: "preview", id: "preview" },
    h("h3", { role: "status" }, say(title)),
    body,
    h("p.line", {}, actions, closing),
  );
}

/** Leads to a finished preview that is on another view. @param {Office} office @returns {Child} */
export function previewNotice({ correction }) {
  if (!correction?.preview || correction.applied) return null;
  const view = correction.submission ? "submissions" : "overview";
  const submission = String(correction.submission || "");
  const isShown = (address().get("view") ?? "overview") === view && (address().get("submission") ?? "") === submission;
  return (
    !isShown &&
    notice(
      "news",
      "preview-ready",
      h("span", {}, say("report.ready")),
      viewLink(say("play.open"), { view, submission }, {}),
    )
  );
}
