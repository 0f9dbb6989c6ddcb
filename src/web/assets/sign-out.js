// Signs out of a contest on all its pages, after saying what a contestant would lose by that.

import { button } from "./controls.js";
import { ask } from "./dialog.js";
import { h } from "./dom.js";
import { contestId, redraw } from "./page.js";
import { saveAs } from "./server.js";
import {
  EXPENDABLE,
  OUTBOX,
  contestantKey,
  juryKey,
  keysFrom,
  newTokenKey,
  readText,
  remove,
  tokenKey,
  viewerKey,
  workPrefixOf,
} from "./storage.js";
import { say } from "./words.js";

/** @import {Child, Part} from "./dom.js" */

/** @param {string} token @returns {Part} */
export const saveTokenButton = (token) =>
  button(say("register.saveToken"), () => saveAs(`${contestId}-token.txt`, new Blob([`${token}\n`])));

/** @param {string} token @param {string} workPrefix @returns {Child} */
function whatIsLost(token, workPrefix) {
  const outboxes = keysFrom(workPrefix).filter((key) => key.endsWith(OUTBOX));
  const problems = outboxes.map((key) => key.slice(workPrefix.length, -OUTBOX.length)).join(", ");
  return [
    readText(newTokenKey(contestId)) &&
      h(
        "div.problem-note",
        { id: "only-token" },
        say("signOut.onlyToken"),
        h("pre", {}, token),
        saveTokenButton(token),
      ),
    problems && h("p.problem-note", { id: "unsent" }, say("signOut.unsent", { problems })),
    h("p", {}, say("signOut.question")),
  ];
}

/** @returns {Promise<void>} */
async function signOut() {
  const token = readText(tokenKey(contestId));
  if (token) {
    const workPrefix = workPrefixOf(contestId, readText(contestantKey(contestId)) ?? "");
    const choice = await ask(say("signOut.button"), whatIsLost(token, workPrefix), ["signOut.keep", "signOut.erase"]);
    if (!choice) return;
    if (choice === "signOut.erase") [...keysFrom(workPrefix), ...keysFrom(EXPENDABLE + workPrefix)].forEach(remove);
  }
  for (const keyOf of [tokenKey, viewerKey, juryKey, newTokenKey, contestantKey]) remove(keyOf(contestId));
  redraw();
}

/** The page must also draw `dialog()`. @returns {Part} */
export const signOutButton = () => button(say("signOut.button"), signOut, { id: "sign-out" });
