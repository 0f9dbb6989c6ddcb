// Finds the newcomers' accounts, makes their tokens and passwords, and imports them.

import { contestId } from "./page.js";
import { Refusal } from "./server.js";
import { keepSlips, keptSlips, restoreSlips } from "./slips.js";
import { slowRpc } from "./upload.js";

/** @import {Office} from "./office.js" */

/**
 * @typedef {{id: string, displayName: string, role: string, account: string, attributes: Record<string, string>}} Participant
 * @typedef {{username: string, knownFrom: string, hasPassword: boolean, namesake: string, needsPassword: boolean}} Match
 * @typedef {{participant: Participant, match?: Match}} Person A juror or a runner has no match.
 */

const PASSWORD_CHARACTERS = "23456789abcdefghjkmnpqrstuvwxyz";
const PASSWORD_LENGTH = 10;
const TOKEN_BYTES = 16;

/** @returns {string} */
const newToken = () =>
  `sj_${[...crypto.getRandomValues(new Uint8Array(TOKEN_BYTES))].map((byte) => byte.toString(16).padStart(2, "0")).join("")}`;

/** With 32 random bits for each character, the remainder favours none measurably. @returns {string} */
const newPassword = () =>
  [...crypto.getRandomValues(new Uint32Array(PASSWORD_LENGTH))]
    .map((bits) => PASSWORD_CHARACTERS[bits % PASSWORD_CHARACTERS.length])
    .join("");

/** @param {Office} office @param {Participant[]} newcomers @param {boolean} allNew @returns {Promise<Person[]>} */
export async function withAccounts(office, newcomers, allNew) {
  const participants = newcomers.filter(({ role }) => ["ROLE_UNSPECIFIED", "ROLE_CONTESTANT"].includes(role));
  if (participants.length === 0) return newcomers.map((participant) => ({ participant }));
  const { matches } = await slowRpc("AdminService/MatchAccounts", office.token, { contestId, participants, allNew });
  const matchOf = new Map(participants.map((participant, index) => [participant, matches[index]]));
  return newcomers.map((participant) => {
    const match = matchOf.get(participant);
    return { participant: { ...participant, account: match?.username ?? "" }, match };
  });
}

/**
 * The secrets are kept before the import is sent, so that a lost reply leaves nobody without a slip.
 * @param {Office} office @param {Person[]} people @param {Participant[]} updates @returns {Promise<void>}
 */
export async function importPeople(office, people, updates) {
  const newcomers = people.map(({ participant, match }) => ({
    participant,
    token: newToken(),
    password: match && (!match.knownFrom || match.needsPassword) ? newPassword() : "",
    replacesPassword: Boolean(match?.needsPassword),
  }));
  const before = keptSlips();
  // Somebody who is known, and has a password, keeps their earlier slip.
  const withSlips = newcomers.filter(({ password }, index) => password || !people[index].match?.hasPassword);
  keepSlips(withSlips.map(({ participant: { id, account }, token, password }) => ({ id, account, token, password })));
  try {
    await slowRpc("AdminService/ImportParticipants", office.token, { contestId, newcomers, updates });
  } catch (error) {
    if (error instanceof Refusal && error.status < 500) restoreSlips(before);
    throw error;
  }
}
