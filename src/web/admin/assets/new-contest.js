// The form that makes a contest from a template, an earlier contest or a zip.

import { listAll } from "./api.js";
import { idFor } from "./contest-ids.js";
import { h } from "./dom.js";
import { keepPrograms } from "./kept-programs.js";
import { fromField, toField, zoneNote } from "./local-time.js";
import { ROOT } from "./paths.js";
import { card } from "./pieces.js";
import { ownRefusal } from "./remarks.js";
import { juryDraftPrefix, keysFrom, remove, write } from "./storage.js";
import { MINUTE } from "./times.js";
import { TypedForm, besideEachOther } from "./typed-form.js";
import { slowRpc, testToSend, uploadZip } from "./upload.js";
import { language, say } from "./words.js";

/** @import {Child, Part} from "./dom.js" */
/** @typedef {{id: string, title: string, startTime: string, endTime?: string}} Naming */

const TEMPLATES = ["puzzles", "programs", "championship"];
const HOUR = 60 * MINUTE;

/** The storage key of what an import has warned of, for the contest's own page. @param {string} id @returns {string} */
export const warningsKey = (id) => `${juryDraftPrefix(id)}warnings`;

/** @param {string} token @param {TypedForm} form @param {Partial<Naming>} naming @returns {Promise<string>} */
async function importContest(token, form, naming) {
  const { source, withProblems } = form.values;
  const origin =
    source === "zip"
      ? { zip: await uploadZip(token, form.filesIn("zip")[0]), timeLimitMs: form.numberIn("timeLimitMs") }
      : { template: source, language, withoutProblems: !withProblems };
  const { contest, warnings, juryPrograms } = await slowRpc("SetupService/ImportContest", token, {
    ...origin,
    ...naming,
  });
  forgetNamesake(contest.id);
  keepPrograms(contest.id, juryPrograms);
  if (warnings.length) write(warningsKey(contest.id), warnings);
  return contest.id;
}

/** A deleted contest may have had the same id, and have left its drafts and slips here. @param {string} id @returns {void} */
const forgetNamesake = (id) => keysFrom(juryDraftPrefix(id)).forEach(remove);

/** @param {string} token @param {string} contestId @param {any} problem @returns {Promise<object>} */
async function withTestsAndAttachments(token, contestId, problem) {
  const which = { contestId, problemId: problem.id };
  const attachments = [];
  for (const { name } of problem.attachments)
    attachments.push((await slowRpc("ContestService/GetAttachment", token, { ...which, name })).attachment);
  const tests = await listAll("ContestService/ListTests", token, "tests", which);
  return { problem: { ...problem, attachments }, tests: tests.map(testToSend) };
}

/**
 * No reply holds a registration's code, so a registration that needs one is closed in the copy.
 * @param {string} token @param {TypedForm} form @param {any} earlier @param {Naming} naming @returns {Promise<string>}
 */
async function copyContest(token, form, earlier, naming) {
  if (!earlier) throw ownRefusal("earlier", "form.noContest");
  const start = Date.parse(naming.startTime);
  const end = Date.parse(naming.endTime ?? "") || start + Date.parse(earlier.endTime) - Date.parse(earlier.startTime);
  const freeze = Math.max(end + Date.parse(earlier.freezeTime) - Date.parse(earlier.endTime), start);
  const times = {
    endTime: new Date(end).toISOString(),
    freezeTime: earlier.freezeTime && new Date(freeze).toISOString(),
  };
  const registrationOpen = earlier.registrationOpen && !earlier.registrationNeedsCode;
  const contest = { ...earlier, ...naming, ...times, registrationOpen };
  const stored = form.values.copyProblems
    ? await listAll("ContestService/ListProblems", token, "problems", { contestId: earlier.id })
    : [];
  const problems = [];
  for (const problem of stored.filter(({ withdrawn }) => !withdrawn))
    problems.push(await withTestsAndAttachments(token, earlier.id, problem));
  await slowRpc("AdminService/CreateContest", token, { contest, problems });
  forgetNamesake(naming.id);
  return naming.id;
}

/** @param {TypedForm} form @param {any[]} contests @returns {Child} */
function sourceFields(form, contests) {
  const { source } = form.values;
  if (source === "zip")
    return [
      form.file("zip", { accept: ".zip", words: "contestZip" }),
      form.number("timeLimitMs", { min: 1, words: "packageTimeLimit" }),
      form.checkbox("keepsOwn"),
    ];
  if (source !== "earlier") return form.checkbox("withProblems");
  const options = contests.map(({ id, title }) => ({ value: id, label: `${title} (${id})` }));
  return [form.select("earlier", options), form.checkbox("copyProblems")];
}

/** @param {string} token @param {any[]} contests The latest first. @param {string[]} takenIds @returns {Part} */
export function newContestCard(token, contests, takenIds) {
  const startTime = toField(Math.ceil(Date.now() / HOUR) * HOUR + 24 * HOUR);
  const form = new TypedForm("contest", {
    source: "puzzles",
    withProblems: true,
    earlier: contests[0]?.id,
    title: "",
    id: "",
    startTime,
  });
  const { source, title, earlier } = form.values;
  const keepsOwn = source === "zip" && form.values.keepsOwn;
  const proposedId = idFor(title, takenIds);
  const create = async () => {
    const naming = () => ({
      id: form.values.id.trim() || proposedId,
      title,
      startTime: fromField("startTime", form.values.startTime) ?? "",
      endTime: fromField("endTime", form.values.endTime),
    });
    const creation =
      source === "earlier"
        ? copyContest(
            token,
            form,
            contests.find((contest) => contest.id === earlier),
            naming(),
          )
        : importContest(token, form, keepsOwn ? {} : naming());
    const id = await creation.catch((error) => {
      throw keepsOwn && error.reason === "ALREADY_EXISTS" ? ownRefusal("keepsOwn", "form.zipIdTaken") : error;
    });
    const view = source === "earlier" ? `?${new URLSearchParams({ view: "roster", from: earlier })}` : "";
    location.assign(`${ROOT}admin/${encodeURIComponent(id)}${view}`);
  };
  const fields = [
    form.switch("source", "source", [...TEMPLATES, ...(contests.length ? ["earlier"] : []), "zip"]),
    h("p.soft", {}, say(`source.${source}Text`)),
    sourceFields(form, contests),
    !keepsOwn && [
      besideEachOther(
        form.input("title", { required: true }),
        form.input("id", { placeholder: proposedId, words: "contestId" }),
      ),
      besideEachOther(
        form.input("startTime", { type: "datetime-local", required: true }),
        form.input("endTime", { type: "datetime-local", words: "newEndTime" }),
      ),
      h("p.soft", {}, zoneNote()),
    ],
  ];
  return card("new-contest", say("admin.newContest"), form.element("admin.create", create, fields));
}
