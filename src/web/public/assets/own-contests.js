// The signed-in person's part of the home page: their contests and results, and their password.

import { accountDetails, signOutOfAccount } from "./account.js";
import { rpc } from "./api.js";
import { button } from "./controls.js";
import { h } from "./dom.js";
import { LastFailure } from "./last-failure.js";
import { contestPath } from "./paths.js";
import { dateWithYear } from "./times.js";
import { say } from "./words.js";

/** @import {Account, Entry} from "./account.js" */
/** @import {Part} from "./dom.js" */

const failure = new LastFailure();
let isChanged = false;

/** @param {Entry} entry @returns {Part} */
function entryLine({ contestId, title, startTime, role, rank, score, countsSolves }) {
  const path = contestPath(contestId);
  const isJuror = role === "ROLE_JURY";
  const earned = say(countsSolves ? "home.solved" : "verdict.points", { count: score });
  return h(
    "li.line",
    { key: contestId, "data-contest": contestId },
    h("div", {}, h("b", {}, title), h("div.soft", {}, dateWithYear(Date.parse(startTime)))),
    h("span.spacer"),
    rank > 0 && h("span", {}, `${earned} · ${say("home.rank", { rank })}`),
    h(
      "span.line",
      {},
      h("a.button", { href: path }, say("nav.leaderboard")),
      h("a.button.main", { href: `${path}/${isJuror ? "jury" : "play"}` }, say(isJuror ? "nav.jury" : "nav.play")),
    ),
  );
}

/** @param {Account} account @returns {Part} */
function passwordChange({ token }) {
  /** @param {SubmitEvent} event @returns {Promise<void>} */
  const onsubmit = async (event) => {
    event.preventDefault();
    const form = /** @type {HTMLFormElement} */ (event.target);
    const request = Object.fromEntries(new FormData(form));
    isChanged = false;
    await failure.attempt(async () => {
      await rpc("AccountService/SetPassword", token, request);
      isChanged = true;
      form.reset();
    });
  };
  /** @param {string} name @param {string} autocomplete @returns {Part} */
  const field = (name, autocomplete) =>
    h("label.field", {}, say(`home.${name}`), h("input", { name, type: "password", required: true, autocomplete }));
  return h(
    "details",
    {},
    h("summary", {}, say("home.changePassword")),
    h(
      "form",
      { id: "change-password", onsubmit },
      field("currentPassword", "current-password"),
      field("password", "new-password"),
      h("button", {}, say("home.changePassword")),
      isChanged && h("p", { role: "status" }, say("home.passwordChanged")),
      failure.note(),
    ),
  );
}

/** @param {Account} account @returns {Part} */
export function ownContests(account) {
  const details = accountDetails("regularly");
  return h(
    "section.card",
    { id: "own" },
    h(
      "div.line",
      {},
      h("h2", {}, account.name),
      h("span.soft", {}, account.username),
      h("span.spacer"),
      button(say("signOut.button"), signOutOfAccount, { id: "sign-out" }),
    ),
    details?.entries.length === 0 && h("p.soft", {}, say("home.noneOwn")),
    h("ul", {}, details?.entries.map(entryLine)),
    details?.account.hasPassword && passwordChange(account),
  );
}
