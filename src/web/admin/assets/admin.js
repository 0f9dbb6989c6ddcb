// The admin's page: the server's contests, a new one, the tokens of runners and sites, and a backup.

import { adminSignInForm, adminToken, dropAdminToken, signInByLink } from "./admin-token.js";
import { listAll, rpc } from "./api.js";
import { contestList } from "./contest-list.js";
import { button, header, languageSwitch, troubleNotice } from "./controls.js";
import { dialog } from "./dialog.js";
import { h } from "./dom.js";
import { Fetched } from "./fetched.js";
import { LastFailure } from "./last-failure.js";
import { newContestCard } from "./new-contest.js";
import { run } from "./page.js";
import { ROOT } from "./paths.js";
import { card } from "./pieces.js";
import { Refusal, call, describe, saveAs } from "./server.js";
import { tokensCard } from "./server-tokens.js";
import { signOutButton } from "./sign-out.js";
import { say } from "./words.js";

/** @import {Child, Part} from "./dom.js" */
/** @typedef {{contests: any[], archived: any[], tokens: {name: string, role: string}[]}} Holdings */

const TIME_BETWEEN_LOOKS_MS = 10_000;

/** @type {Fetched<Holdings>} */
const holdings = new Fetched();
const backupFailure = new LastFailure();
let isTakingBackup = false;
let changeCount = 0;

/** @param {string} token @returns {Promise<Holdings>} */
async function fetchHoldings(token) {
  /** @param {boolean} archived @returns {Promise<any[]>} */
  const list = async (archived) => {
    const contests = await listAll("ContestService/ListContests", token, "contests", {
      contestId: undefined,
      archived,
    });
    return contests.sort((a, b) => Date.parse(b.startTime) - Date.parse(a.startTime));
  };
  try {
    const { tokens } = await rpc("AdminService/ListTokens", token, {});
    return { tokens, contests: await list(false), archived: await list(true) };
  } catch (error) {
    if (error instanceof Refusal && [401, 403].includes(error.status) && adminToken() === token) dropAdminToken();
    throw error;
  }
}

/** @param {string} token @returns {Part} */
function backupCard(token) {
  const download = async () => {
    // A large database takes any length of time.
    const reply = await call("/sudoku_judge.v1.AdminService/Backup", token, {
      body: {},
      signal: new AbortController().signal,
    });
    saveAs(`judge-${new Date().toISOString().slice(0, 10)}.db`, await reply.blob());
  };
  const takeBackup = () => {
    isTakingBackup = true;
    backupFailure.attempt(() => download().finally(() => (isTakingBackup = false)));
  };
  return card(
    "backup",
    say("admin.backup"),
    h("p", {}, say("admin.backupText")),
    button(say("admin.downloadBackup"), takeBackup, { disabled: isTakingBackup }),
    backupFailure.note(),
  );
}

/** @param {string} token @returns {Child} */
function content(token) {
  holdings.update(`${token} ${changeCount} ${Math.floor(Date.now() / TIME_BETWEEN_LOOKS_MS)}`, () =>
    fetchHoldings(token),
  );
  if (!holdings.value) return h("p.empty", {}, say("play.loading"));
  const { contests, archived, tokens } = holdings.value;
  const onChange = () => changeCount++;
  return h(
    "main.office",
    {},
    contestList(token, contests, archived, onChange),
    newContestCard(
      token,
      contests,
      [...contests, ...archived].map(({ id }) => id),
    ),
    h("div.columns", {}, tokensCard(token, tokens, onChange), backupCard(token)),
  );
}

/** @returns {Child} */
function view() {
  const token = adminToken();
  const trouble = token && holdings.failure ? describe(holdings.failure) : null;
  return [
    header(say("admin.title"), undefined, { notices: troubleNotice(trouble) }),
    h(
      "nav.toolbar",
      {},
      h("a", { href: ROOT }, say("admin.home")),
      h("span.spacer"),
      token && signOutButton(),
      languageSwitch(),
    ),
    token ? content(token) : h("main.narrow", {}, adminSignInForm()),
    dialog(),
  ];
}

await signInByLink();
run(view);
