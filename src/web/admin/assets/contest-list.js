// The server's contests, and archiving, deleting and downloading one.

import { exportFile } from "./api.js";
import { button } from "./controls.js";
import { ask } from "./dialog.js";
import { h } from "./dom.js";
import { LastFailure } from "./last-failure.js";
import { ROOT } from "./paths.js";
import { card, table } from "./pieces.js";
import { causeOf } from "./remarks.js";
import { Refusal, saveAs } from "./server.js";
import { juryDraftPrefix, keysFrom, remove } from "./storage.js";
import { dateWithYear } from "./times.js";
import { slowRpc } from "./upload.js";
import { say } from "./words.js";

/** @import {Child} from "./dom.js" */
/** @typedef {{id: string, title: string, startTime: string}} Contest */

/** The situation of a failure is the id of its contest. */
const failure = new LastFailure();

/** @param {Contest} contest @param {string} action The key of its message. @returns {Promise<string | null>} */
const confirm = ({ title }, action) => ask(title, h("p", {}, say(`${action}Text`)), [action]);

/** Asks a second time if the contest has submissions. @param {string} token @param {Contest} contest @returns {Promise<void>} */
async function deleteContest(token, contest) {
  const contestId = contest.id;
  if (!(await confirm(contest, "admin.delete"))) return;
  try {
    await slowRpc("AdminService/DeleteContest", token, { contestId });
  } catch (error) {
    if (!(error instanceof Refusal) || error.reason !== "HAS_SUBMISSIONS") throw error;
    if (!(await confirm(contest, "admin.deleteAll"))) return;
    await slowRpc("AdminService/DeleteContest", token, { contestId, withSubmissions: true });
  }
  keysFrom(juryDraftPrefix(contestId)).forEach(remove);
}

/** @param {string} token @param {Contest[]} contests @param {Contest[]} archived @param {() => void} onChange @returns {Child} */
export function contestList(token, contests, archived, onChange) {
  /** @param {Contest} contest @returns {{key: string, cells: Child[]}} */
  const row = (contest) => {
    const { id: contestId, title, startTime } = contest;
    /** @param {string} key @param {() => Promise<unknown>} work @returns {Child} */
    const action = (key, work) => button(say(key), () => failure.attempt(() => work().finally(onChange), contestId));
    const download = async () =>
      saveAs(`${contestId}.zip`, await exportFile(token, { contestId, format: "EXPORT_FORMAT_FOLDER" }));
    const archive = async () =>
      (await confirm(contest, "admin.archive")) && slowRpc("AdminService/ArchiveContest", token, { contestId });
    const isArchived = archived.includes(contest);
    const actions = isArchived
      ? action("admin.unarchive", () => slowRpc("AdminService/UnarchiveContest", token, { contestId }))
      : [
          action("admin.folder", download),
          action("admin.archive", archive),
          action("admin.delete", () => deleteContest(token, contest)),
        ];
    const name = isArchived ? title : h("a", { href: `${ROOT}admin/${encodeURIComponent(contestId)}` }, title);
    return {
      key: contestId,
      cells: [
        [h("b.text", {}, name), h("small.soft", {}, ` ${contestId}`), failure.note(contestId, causeOf)],
        dateWithYear(Date.parse(startTime)),
        h("span.line", {}, actions),
      ],
    };
  };
  const headings = ["form.title", "form.startTime", ""];
  if (contests.length + archived.length === 0) return null;
  return card(
    "contests",
    say("nav.contests"),
    contests.length > 0 && table(headings, contests.map(row)),
    archived.length > 0 &&
      h("details", {}, h("summary", {}, say("admin.archived")), table(headings, archived.map(row))),
  );
}
