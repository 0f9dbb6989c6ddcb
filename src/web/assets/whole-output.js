// Gets the whole of a program's output. The judge keeps only its start, so the program is run again.

import { rpc } from "./api.js";
import { contestId } from "./page.js";
import { saveAs } from "./server.js";

/** A little longer than the judge's own time limit for a trial. */
export const TRIAL_TIMEOUT_MS = 310_000;

/**
 * @param {string} token @param {string} problemId @param {{language: string, source: string}} program The source is in base 64.
 * @param {number} test @returns {Promise<void>}
 */
export async function saveWholeOutput(token, problemId, program, test) {
  const request = { contestId, problemId, program, test };
  const { results, message } = await rpc(
    "ContestService/TryProgram",
    token,
    request,
    AbortSignal.timeout(TRIAL_TIMEOUT_MS),
  );
  saveAs(`${problemId}-${test}.out`, new Blob([results[0]?.output ?? message]));
}
