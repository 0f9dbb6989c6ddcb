// The page of a series: each contestant's best results in several contests, added up.

import { account } from "./account.js";
import { exportFile } from "./api.js";
import { anyOf, attributeChooser, chosenAttributes, privateFilterNote } from "./attributes.js";
import { address, addressWith, button, goTo, header, languageSwitch, pageInAddress, pager } from "./controls.js";
import { h } from "./dom.js";
import { Fetched } from "./fetched.js";
import { LastFailure } from "./last-failure.js";
import { redraw, run } from "./page.js";
import { ROOT, contestPath } from "./paths.js";
import { Refusal, call, describe, saveAs } from "./server.js";
import { signInForm } from "./sign-in.js";
import { juryKey, keysFrom, readText, tokenKey, viewerKey } from "./storage.js";
import { say, shortened } from "./words.js";

/** @import {AttributeChoice} from "./attributes.js" */
/** @import {Paging} from "./controls.js" */
/** @import {Child, Part, Props} from "./dom.js" */

/**
 * @typedef {{id: string, title: string, frozen: boolean, withheld: boolean}} Round
 * @typedef {{score: number, rank: number, counted: boolean}} Result
 * @typedef {{rank: number, id: string, name: string, attributes: string[], total: number, penalty: number, results: (Result | null)[]}} Row
 * @typedef {{title: string | null, best: number | null, scaleTo: number | null, rounds: Round[], countsSolves: boolean, choices: AttributeChoice[], rows: Row[], paging: Paging}} Series
 */

const TIME_BETWEEN_LOOKS_MS = 15_000;

/** @type {Fetched<Series | Refusal>} */
const fetched = new Fetched();
/** @type {Set<string | null>} */
const deadTokens = new Set();
/** @type {string | null} */
let typedToken = null;
const downloadFailure = new LastFailure();

/** @returns {string[]} */
const contestIds = () => (address().get("contests") ?? "").split(/[\s,]+/).filter(Boolean);

/** @returns {string} */
const seasonId = () => address().get("season") ?? "";

/** The rounds of a stored season, once the judge has named them. @type {string[]} */
let seasonsRounds = [];
/** Whether a season that needs a token has been tried with those that this browser holds. */
let hasTriedStoredTokens = false;

/**
 * Returns a typed token, or the account's, or else the stored token of the latest round, since that round may still be running.
 * @returns {string | null}
 */
function currentToken() {
  const keys = [...contestIds(), ...seasonsRounds].flatMap((id) => [juryKey(id), tokenKey(id), viewerKey(id)]);
  return (
    [typedToken, account()?.token, ...keys.reverse().map(readText)].find((token) => token && !deadTokens.has(token)) ??
    null
  );
}

/** @param {string} name @returns {number} */
const numberInAddress = (name) => Math.min(Math.max(Math.trunc(Number(address().get(name))) || 0, 0), 1_000_000);

/** @returns {URLSearchParams} */
const query = () =>
  new URLSearchParams({
    contests: contestIds().join(","),
    season: seasonId(),
    best: String(numberInAddress("best")),
    scale: String(numberInAddress("scale")),
    where: JSON.stringify(chosenAttributes()),
    search: address().get("search") ?? "",
    page: String(pageInAddress()),
  });

/** @returns {Promise<Series | Refusal>} */
async function fetchSeries() {
  const token = currentToken();
  try {
    /** @type {Series} */
    const series = await (await call(`/parts/series?${query()}`, token)).json();
    if (seasonId()) seasonsRounds = series.rounds.map(({ id }) => id);
    return series;
  } catch (error) {
    if (!(error instanceof Refusal) || error.status >= 429) throw error;
    if (error.reason === "UNKNOWN_TOKEN") deadTokens.add(token);
    if (seasonId() && error.status === 404 && !hasTriedStoredTokens) await tryStoredTokens();
    return error;
  }
}

/** A private season does not say which its rounds are, so any token of this browser may be the one. @returns {Promise<void>} */
async function tryStoredTokens() {
  hasTriedStoredTokens = true;
  const tokens = [juryKey(""), tokenKey(""), viewerKey("")].flatMap(keysFrom).map(readText);
  await Promise.any(tokens.map((token) => signIn(token ?? ""))).catch(() => {});
}

/** @returns {Promise<void>} */
async function download() {
  const [contestId, ...otherContestIds] = contestIds();
  const request = {
    contestId,
    otherContestIds,
    seasonId: seasonId(),
    best: numberInAddress("best"),
    scaleTo: numberInAddress("scale"),
    anyOf: anyOf(),
  };
  await downloadFailure.attempt(async () =>
    saveAs("series.csv", await exportFile(currentToken(), { ...request, format: "EXPORT_FORMAT_SERIES" })),
  );
}

/** @returns {Part} */
function choiceOfRounds() {
  /** @param {SubmitEvent} event @returns {void} */
  const onsubmit = (event) => {
    event.preventDefault();
    const fields = new FormData(/** @type {HTMLFormElement} */ (event.target));
    goTo({
      contests: String(fields.get("contests")),
      best: String(fields.get("best")),
      scale: String(fields.get("scale")),
      season: "",
      page: "",
    });
  };
  /** @param {string} name @param {Props} props @returns {Part} */
  const field = (name, props) => h("label.field", {}, say(`series.${name}`), h("input", { name, ...props }));
  return h(
    "form.card",
    { id: "rounds", onsubmit },
    field("contests", { type: "text", required: true }),
    field("best", { type: "number", min: 1 }),
    field("scale", { type: "number", min: 1 }),
    h("button.main", {}, say("series.show")),
  );
}

/** @param {Series} series @returns {Part} */
function table({ rounds, countsSolves, choices, rows }) {
  /** @param {Result | null} result @param {number} round @returns {Part} */
  const cell = (result, round) =>
    h(
      "td",
      { class: result && !result.counted && "dropped", "data-label": shortened(rounds[round].title, 40) },
      result && [result.counted ? result.score : `(${result.score})`, h("small", {}, `#${result.rank}`)],
    );
  /** @param {Row} row @returns {Part} */
  const line = ({ rank, id, name, attributes, total, penalty, results }) =>
    h(
      "tr",
      { "data-id": id },
      h("td.sum", {}, rank),
      h("th.words", { scope: "row" }, name, " ", name !== id && h("span.soft", {}, id)),
      attributes.map((value) => h("td.words", {}, value)),
      h("td.sum", { "data-label": say(countsSolves ? "total.solved" : "total.points") }, total),
      countsSolves && h("td", { "data-label": say("total.penalty") }, penalty),
      results.map(cell),
    );
  /** @param {Round} round @returns {Part} */
  const link = ({ id, title }) => h("a", { href: contestPath(id), title }, shortened(title, 40));
  const totals = countsSolves ? ["solved", "penalty"] : ["points"];
  const headings = [
    h("th", { scope: "col" }, "#"),
    [say("board.name"), ...choices.map(({ name }) => name)].map((text) => h("th.words", { scope: "col" }, text)),
    [...totals.map((total) => say(`total.${total}`)), ...rounds.map(link)].map((text) =>
      h("th", { scope: "col" }, text),
    ),
  ];
  return h(
    "div.scrolls",
    {},
    h("table.stacks", {}, h("thead", {}, h("tr", {}, headings)), h("tbody", {}, rows.map(line))),
  );
}

/** @param {Series} series @returns {Child} */
function standings(series) {
  /** @param {Event} event @returns {void} */
  const oninput = (event) => {
    const search = /** @type {HTMLInputElement} */ (event.target).value;
    history.replaceState(null, "", addressWith({ search, page: "" }));
    redraw();
  };
  const label = say("board.search");
  const search = { type: "search", maxlength: 200, value: address().get("search") ?? "", oninput };
  const best = series.best ?? series.rounds.length;
  const count = series.rounds.length;
  /** @param {Round} round @returns {Child} */
  const note = ({ title, frozen, withheld }) =>
    (frozen || withheld) && h("p.problem-note", {}, say(withheld ? "series.withheld" : "series.frozen", { title }));
  return [
    h(
      "p.line",
      {},
      h("span", {}, best < count ? say("series.bestOf", { best, count }) : say("series.all")),
      series.scaleTo !== null && h("span", {}, say("series.scaled", { points: series.scaleTo })),
      h("span.spacer"),
      series.choices.filter(({ values }) => values.length).map(attributeChooser),
      h("input", { id: "search", placeholder: label, "aria-label": label, ...search }),
      button(say("series.download"), download),
    ),
    series.rounds.map(note),
    table(series),
    series.rows.length === 0 && h("p.empty", {}, say("filter.nobody")),
    series.paging.pageCount > 1 && pager(series.paging),
  ];
}

/** @param {string} token @returns {Promise<void>} */
async function signIn(token) {
  await call(`/parts/series?${query()}`, token);
  typedToken = token;
}

/** @returns {Child} */
function content() {
  if (contestIds().length === 0 && !seasonId()) return choiceOfRounds();
  fetched.update(`${query()} ${currentToken()} ${Math.floor(Date.now() / TIME_BETWEEN_LOOKS_MS)}`, fetchSeries);
  const failure = fetched.failure ?? downloadFailure.error();
  const trouble = Boolean(failure) && h("p.problem-note", { role: "alert" }, describe(failure));
  const series = fetched.value;
  if (!(series instanceof Refusal)) return [trouble, series && standings(series)];
  return [
    privateFilterNote(series) || h("p.problem-note", { role: "alert" }, describe(series)),
    !seasonId() && choiceOfRounds(),
    series.status === 404 && signInForm(say("series.invitation"), signIn),
  ];
}

run(() => [
  header((fetched.value instanceof Refusal ? null : fetched.value?.title) ?? say("series.title"), undefined, {
    badge: languageSwitch(),
    notices: null,
  }),
  h("nav.toolbar", {}, h("a", { href: ROOT }, say("nav.contests"))),
  h("main.series", {}, content()),
]);
