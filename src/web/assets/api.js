// Calls the judge's API as JSON, and defines the messages that several pages use. `proto/` describes every field.

import { contestId } from "./page.js";
import { LONG_TIMEOUT_MS, Refusal, call } from "./server.js";
import { read, remove, unconfirmedPrefix, write } from "./storage.js";

/** @import {Entry} from "./types.js" */

/**
 * In JSON, a time is RFC 3339 text, a duration is seconds followed by `s`, and a 64-bit number is a string.
 * @typedef {{number: number, createTime: string, text: string}} Announcement
 * @typedef {{id: string, participantId: string, displayName: string, problemId: string, question: string, askTime: string, answer: string, answerTime?: string, audience: string, answeredBy: string}} Clarification
 * @typedef {{id: string, participantId: string, displayName: string, problemId: string, language: string, submitTime: string, verdict: string, points?: number, practice: boolean}} Submission
 */

const LARGEST_PAGE = 1000;
/** The same request is taken for a retry within this time, and afterwards for a new request. */
const TIME_FOR_RETRY_MS = 300_000;

/** @returns {string} */
export const newRequestId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/** @param {string} method Such as `ContestService/Submit`. @param {string | null} token @param {object} request @param {AbortSignal} [signal] @returns {Promise<any>} */
export const rpc = async (method, token, request, signal) =>
  (await call(`/sudoku_judge.v1.${method}`, token, { body: request, signal })).json();

/** @param {string} method @param {object} request @returns {string} */
const unconfirmedKey = (method, request) => `${unconfirmedPrefix(contestId)}${method} ${JSON.stringify(request)}`;

/** Returns the id of the same request, if it was sent a moment ago and had no reply. @param {string} method @param {object} request @returns {string | null} */
export function unconfirmedId(method, request) {
  const { requestId, time } = read(unconfirmedKey(method, request), { requestId: "", time: 0 });
  return Date.now() - time < TIME_FOR_RETRY_MS ? requestId : null;
}

/**
 * Like `rpc`, for a call that takes a `requestId`. If its reply is lost, the same request gets the same id again, even
 * after a reload, so the judge carries it out once.
 * @param {string} method @param {string} token @param {object} request @returns {Promise<any>}
 */
export async function rpcOnce(method, token, request) {
  const key = unconfirmedKey(method, request);
  const retriedId = unconfirmedId(method, request);
  const requestId = retriedId ?? newRequestId();
  write(key, { requestId, time: Date.now() });
  try {
    const reply = await rpc(method, token, { ...request, requestId });
    remove(key);
    return reply;
  } catch (error) {
    if (!retriedId && error instanceof Refusal && error.status < 500) remove(key);
    throw error;
  }
}

/** @param {string | null} token @param {object} request @returns {Promise<Blob>} */
export async function exportFile(token, request) {
  const options = { body: request, signal: AbortSignal.timeout(LONG_TIMEOUT_MS) };
  return (await call("/sudoku_judge.v1.ContestService/Export", token, options)).blob();
}

/**
 * Fetches every page of a list in this contest, and joins the items in each page's `field`.
 * @param {string} method @param {string} token @param {string} field @param {object} filter @returns {Promise<any[]>}
 */
export async function listAll(method, token, field, filter = {}) {
  const items = [];
  let pageToken = "";
  do {
    const page = await rpc(method, token, { contestId, ...filter, pageSize: LARGEST_PAGE, pageToken });
    items.push(...page[field]);
    pageToken = page.nextPageToken;
  } while (pageToken);
  return items;
}

/** Converts `VERDICT_WRONG_ANSWER` to `wrong-answer`. @param {string} value @returns {string} */
export const verdictWord = (value) => value.slice("VERDICT_".length).toLowerCase().replaceAll("_", "-");

/** @param {string} word @returns {string} */
export const verdictValue = (word) => `VERDICT_${word.toUpperCase().replaceAll("-", "_")}`;

/** @param {string | undefined} length @returns {number} */
export const millisOf = (length) => 1000 * parseFloat(length ?? "0");

/** Converts an API submission to the form that the feeds use. @param {Submission} submission @returns {Entry} */
export const entryOf = ({ id, problemId, submitTime, verdict, points, practice }) => ({
  id: Number(id),
  problem: problemId,
  time: Date.parse(submitTime),
  verdict: verdictWord(verdict),
  points: points ?? null,
  practice,
});
