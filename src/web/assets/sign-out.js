// Signs out of a contest on all its pages, and of the account, after saying what a contestant would lose by that.

import { signOutOfAccount, tokenAs } from "./account.js";
import { button } from "./controls.js";
import { ask } from "./dialog.js";
import { h } from "./dom.js";
import { contestId } from "./page.js";
import { saveAs } from "./server.js";
import {
  ADMIN_KEY,
  EXPENDABLE,
  OUTBOX,
  contestantKey,
  juryDraftPrefix,
  juryKey,
  keysFrom,
  newTokenKey,
  readText,
  remove,
  tokenKey,
  unconfirmedPrefix,
  viewerKey,
  workPrefixOf,
} from "./storage.js";
import { say } from "./words.js";

/** @import {Child, Part} from "./dom.js" */

/** An organiser who has tried a contestant's page stays the admin on leaving it. @typedef {"contest" | "everything"} Scope */

/** @param {string} token @returns {Part} */
export const saveTokenButton = (token) =>
  button(say("register.saveToken"), () => saveAs(`${contestId}-token.txt`, new Blob([`${token}\n`])));

/** @param {string} token @param {string} workPrefix @returns {Child} */
function whatIsLost(token, workPrefix) {
  const outboxes = keysFrom(workPrefix).filter((key) => key.endsWith(OUTBOX));
  const problems = outboxes.map((key) => key.slice(workPrefix.length, -OUTBOX.length)).join(", ");
  return [
    readText(newTokenKey(contestId)) &&
      token === readText(tokenKey(contestId)) &&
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

/** @param {Scope} scope @returns {Promise<void>} */
async function signOut(scope) {
  const endsAdmin = scope === "everything" && readText(ADMIN_KEY);
  if (endsAdmin && !(await ask(say("signOut.button"), h("p", {}, say("signOut.admin")), ["signOut.button"]))) return;
  const token = tokenAs("ROLE_CONTESTANT");
  const workPrefix = workPrefixOf(contestId, readText(contestantKey(contestId)) ?? "");
  const hasDrafts = keysFrom(juryDraftPrefix(contestId)).some(readText);
  if (token || hasDrafts) {
    const body = [token && whatIsLost(token, workPrefix), hasDrafts && h("p", {}, say("signOut.drafts"))];
    const choice = await ask(say("signOut.button"), body, ["signOut.keep", "signOut.erase"]);
    if (!choice) return;
    const prefixes = [workPrefix, EXPENDABLE + workPrefix, juryDraftPrefix(contestId), unconfirmedPrefix(contestId)];
    if (choice === "signOut.erase") prefixes.flatMap(keysFrom).forEach(remove);
  }
  for (const keyOf of [tokenKey, viewerKey, juryKey, newTokenKey, contestantKey]) remove(keyOf(contestId));
  if (endsAdmin) remove(ADMIN_KEY);
  await signOutOfAccount();
}

/** The page must also draw `dialog()`. @param {Scope} scope @returns {Part} */
export const signOutButton = (scope = "everything") =>
  button(say("signOut.button"), () => signOut(scope), { id: "sign-out" });
