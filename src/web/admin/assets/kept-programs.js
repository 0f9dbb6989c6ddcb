// Keeps the jury's own programs in this browser, since the judge does not store them.

import { juryDraftPrefix, read, write } from "./storage.js";

/** @typedef {{problemId: string, name: string, program: {language: string, source: string}, expectedVerdicts: string[]}} JuryProgram */

/** @param {string} contestId @returns {string} */
const keyOf = (contestId) => `${juryDraftPrefix(contestId)}programs`;

/** @param {JuryProgram} one @returns {string} */
export const programKey = ({ problemId, name, expectedVerdicts }) => `${problemId} ${name} ${expectedVerdicts}`;

/** @param {string} contestId @returns {JuryProgram[]} */
export const keptPrograms = (contestId) => read(keyOf(contestId), []);

/** @param {string} contestId @param {(program: JuryProgram) => boolean} isUnwanted @returns {void} */
export const dropPrograms = (contestId, isUnwanted) =>
  write(
    keyOf(contestId),
    keptPrograms(contestId).filter((one) => !isUnwanted(one)),
  );

/** A program replaces the one with its name. @param {string} contestId @param {JuryProgram[]} programs @returns {void} */
export function keepPrograms(contestId, programs) {
  if (programs.length === 0) return;
  dropPrograms(contestId, (old) => programs.map(programKey).includes(programKey(old)));
  write(keyOf(contestId), [...keptPrograms(contestId), ...programs]);
}
