// The leaderboard's page: who is watching, what they have chosen to see, and the projector's turning of pages.

import { accountDetails, sessionAs, tokenAs } from "./account.js";
import { listAll, rpc } from "./api.js";
import { attributeChoices, attributeChooser, chosenAttributes, privateFilterNote } from "./attributes.js";
import { serverNow } from "./clock.js";
import {
  address,
  addressWith,
  header,
  innerLink,
  languageSwitch,
  pageInAddress,
  pager,
  settingNumber,
  settingSwitch,
  troubleNotice,
} from "./controls.js";
import { dialog } from "./dialog.js";
import { h } from "./dom.js";
import { Feed, checkAccess } from "./feed.js";
import { Fetched } from "./fetched.js";
import { contestId, redraw, run } from "./page.js";
import { ROOT, contestPath } from "./paths.js";
import { plot } from "./plot.js";
import { seasonLinks } from "./seasons.js";
import { signInForm } from "./sign-in.js";
import { signOutButton } from "./sign-out.js";
import { fit, legend, standings } from "./standings.js";
import { juryKey, readText, viewerKey, writeText } from "./storage.js";
import { MINUTE, contestTime, dateWithYear, phase } from "./times.js";
import { say } from "./words.js";

/** @import {Child, Part} from "./dom.js" */
/** @import {Announcement} from "./api.js" */
/** @import {Board, Table} from "./standings.js" */
/** @import {Contest} from "./times.js" */

const FEED_PATH = `/live/contests/${encodeURIComponent(contestId)}/board`;
const VIEWER_KEY = viewerKey(contestId);
const JURY_KEY = juryKey(contestId);
const MAX_SEARCH_CHARS = 200;
const PAUSE_IN_TYPING_MS = 200;
const TIME_PER_PAGE_MS = 10_000;
const TIME_BETWEEN_LOOKS_MS = 5000;

/** @type {Feed<Board | (({contest: Contest} | Table) & {withheld: true})>} */
const feed = new Feed();
/**
 * Tokens that the judge no longer knows. A reset token must not keep a public leaderboard from showing.
 * @type {Set<string | null>}
 */
const deadTokens = new Set();
/** @type {string | null} */
let followedToken = null;
/** The text in the search field, until the URL has caught up with it. @type {string | null} */
let typed = null;
let typingTimer = 0;
/** How many rows fit on the projector's screen. */
let projectorRows = 15;
/** @type {Fetched<{role: string, contestId: string, participant?: {id: string}} | null>} */
const viewer = new Fetched();
/** @type {Fetched<Announcement[]>} */
const announcements = new Fetched();

/** Returns the leaderboard, or null while the results are withheld from this viewer. @returns {Board | null} */
const currentBoard = () => (feed.parts && !("withheld" in feed.parts) ? feed.parts : null);

/** @returns {boolean} */
const isProjector = () => address().has("projector");

/** @returns {boolean} */
const isUnfrozen = () => address().has("unfrozen");

/** Returns the minute whose standings are wanted, or 0 for the present. @returns {number} */
const chosenMinute = () => Math.min(Math.max(Math.trunc(Number(address().get("minute"))) || 0, 0), 1e9);

/** @returns {string | null} */
function currentToken() {
  // A projector never borrows the jury's token, which would show the hall results that are withheld from it.
  const borrowed = isProjector() ? [] : [tokenAs("ROLE_JURY")];
  const tokens = isUnfrozen()
    ? [tokenAs("ROLE_JURY")]
    : [readText(VIEWER_KEY), tokenAs("ROLE_CONTESTANT"), ...borrowed];
  return tokens.find((token) => token && !deadTokens.has(token)) ?? null;
}

/** Returns the id of the contestant who is watching, if one is. @returns {string | undefined} */
function ownId() {
  const token = isProjector() ? null : currentToken();
  const entries = accountDetails("once")?.entries;
  if (token && token === sessionAs("ROLE_CONTESTANT"))
    return entries?.find((entry) => entry.contestId === contestId)?.participantId;
  viewer.update(String(token), async () => token && rpc("ContestService/WhoAmI", token, {}));
  const { role, contestId: ownContest, participant } = viewer.value ?? {};
  return role === "ROLE_CONTESTANT" && ownContest === contestId ? participant?.id : undefined;
}

/**
 * Announcements are for participants, so a projector needs a token. The jury's will do if everybody shares one clock.
 * @param {Contest} contest @returns {Child}
 */
function latestAnnouncement(contest) {
  const token = (isUnfrozen() ? null : currentToken()) ?? (contest.duration === null ? tokenAs("ROLE_JURY") : null);
  const load = async () => (token ? listAll("ContestService/ListAnnouncements", token, "announcements") : []);
  announcements.update(`${token} ${Math.floor(serverNow() / TIME_BETWEEN_LOOKS_MS)}`, load);
  const latest = announcements.value?.at(-1);
  return (
    latest &&
    h("p", { id: "announcement" }, h("b", {}, `${contestTime(Date.parse(latest.createTime), contest)} `), latest.text)
  );
}

/** @returns {void} */
function followChoice() {
  if (feed.denial?.status === 401 && followedToken) deadTokens.add(followedToken);
  const search = (address().get("search") ?? "").slice(0, MAX_SEARCH_CHARS);
  const query = new URLSearchParams({ search, page: String(pageInAddress()) });
  if (Object.keys(chosenAttributes()).length) query.set("where", JSON.stringify(chosenAttributes()));
  if (address().has("submitted")) query.set("submitted", "true");
  if (chosenMinute()) query.set("minute", String(chosenMinute()));
  if (isUnfrozen()) query.set("unfrozen", "true");
  if (isProjector()) query.set("rows", String(projectorRows));
  followedToken = currentToken();
  feed.follow(`${FEED_PATH}?${query}`, followedToken);
}

/** @param {string} token @returns {Promise<void>} */
async function signIn(token) {
  await checkAccess(`${FEED_PATH}?unfrozen=${isUnfrozen()}`, token);
  writeText(isUnfrozen() ? JURY_KEY : VIEWER_KEY, token);
}

/** @param {Event} event @returns {void} */
function onSearchInput(event) {
  typed = /** @type {HTMLInputElement} */ (event.target).value;
  clearTimeout(typingTimer);
  typingTimer = setTimeout(() => {
    history.replaceState(null, "", addressWith({ search: typed ?? "", page: "" }));
    typed = null;
    redraw(() => scrollTo(0, 0));
  }, PAUSE_IN_TYPING_MS);
}

/** Turns to the next page. `pages` in the URL limits a large contest to its first few. @returns {void} */
function turnProjectorsPage() {
  const board = currentBoard();
  if (!isProjector() || !board) return;
  const { page, pageCount } = board.paging;
  const last = Math.min(pageCount, Number(address().get("pages")) || Infinity);
  history.replaceState(null, "", addressWith({ page: page < last ? String(page + 1) : "" }));
  redraw();
}

/** @returns {void} */
function countProjectorsRows() {
  const row = document.querySelector("tbody tr")?.getBoundingClientRect();
  const footer = document.querySelector("footer")?.getBoundingClientRect();
  if (!row || !footer) return;
  const count = Math.max(Math.floor((innerHeight - footer.height - row.top - scrollY) / row.height), 1);
  if (count === projectorRows) return;
  projectorRows = count;
  redraw();
}

/**
 * Returns the filters. The public leaderboard offers only the public attributes, whoever looks at it.
 * @param {Board} board @returns {Child}
 */
function choosers({ contest, columns: { publicAttributes } }) {
  const version = `${publicAttributes} ${Math.floor(serverNow() / MINUTE)}`;
  const choices = isUnfrozen() || publicAttributes.length ? attributeChoices(currentToken(), version) : [];
  const publicNames = publicAttributes.map((name) => name.toLowerCase());
  const offered = choices.filter(({ name }) => isUnfrozen() || publicNames.includes(name.toLowerCase()));
  return [
    offered.map(attributeChooser),
    settingSwitch("submitted", say("filter.submitted")),
    (phase(contest) === "ended" || chosenMinute() > 0) && settingNumber("minute", say("board.atMinute")),
  ];
}

/** @param {Contest} contest @returns {Child} */
function badges(contest) {
  const chosen = Object.values(chosenAttributes()).flat().join(", ");
  const frozen = contest.frozen && say("board.frozen", { time: contestTime(contest.frozen, contest) });
  const state = isUnfrozen() ? say("board.unfrozen") : frozen;
  const minute =
    chosenMinute() > 0 && h("span.chip", { id: "minute" }, say("board.afterMinute", { minute: chosenMinute() }));
  return [chosen && h("span.chip", { id: "chosen" }, chosen), minute, state && h("span.chip", { id: "frozen" }, state)];
}

/** @returns {Part} */
function toolbar() {
  const value = typed ?? address().get("search") ?? "";
  const label = say("board.search");
  const board = currentBoard();
  const own = board?.ranks.some(({ id }) => id === ownId()) ? null : ownId();
  return h(
    "nav.toolbar",
    {},
    h("a", { href: ROOT }, say("nav.contests")),
    h("a", { href: `${contestPath(contestId)}/play` }, say("nav.play")),
    tokenAs("ROLE_JURY") && h("a", { href: `${contestPath(contestId)}/jury` }, say("nav.jury")),
    seasonLinks(currentToken()),
    h("span.spacer"),
    board && own && innerLink(say("board.ownRow"), { search: own, page: "" }, { id: "own-row" }),
    board && choosers(board),
    board &&
      h("input", {
        id: "search",
        type: "search",
        value,
        maxlength: MAX_SEARCH_CHARS,
        placeholder: label,
        "aria-label": label,
        oninput: onSearchInput,
      }),
    board && innerLink(say("board.projector"), { projector: "on", page: "" }, { id: "projector" }),
    currentToken() && signOutButton(),
    languageSwitch(),
  );
}

/** @param {Board} board @returns {Child} */
function content(board) {
  const layout = fit(board, isProjector());
  const isNarrowed = address().has("submitted") || Object.keys(chosenAttributes()).length > 0;
  const nobody = say(address().get("search") ? "board.nobodyFound" : isNarrowed ? "filter.nobody" : "board.nobody");
  return [
    h(
      "main.board",
      {
        class: [layout.hasPlotBeside && "plot-beside", layout.hasCards && "cards"],
        style: { "font-size": `${layout.fontPx}px` },
      },
      h("div", {}, standings(board, layout, ownId()), board.ranks.length === 0 && h("p.empty", {}, nobody)),
      plot(board),
      layout.hasCards && legend(board),
    ),
    h(
      "footer",
      {},
      isProjector() && latestAnnouncement(board.contest),
      !layout.hasCards && legend(board),
      !layout.hasCards && h("span.soft", {}, say("board.contestants", { count: board.paging.itemCount })),
      pager(board.paging),
      isProjector() &&
        innerLink(
          "✕",
          { projector: "", page: "" },
          { title: say("board.leaveProjector"), "aria-label": say("board.leaveProjector") },
        ),
    ),
  ];
}

/** A contestant who is still playing sees their own row, with no rank. @param {{contest: Contest} | Table} parts @returns {Child} */
function whileWithheld(parts) {
  const note = h("p.card", { id: "withheld" }, say("board.withheld", { time: dateWithYear(parts.contest.end) }));
  if (!("columns" in parts) || isProjector()) return h("main.narrow", {}, note);
  const layout = fit(parts, false);
  const props = { class: layout.hasCards && "cards", style: { "font-size": `${layout.fontPx}px` } };
  return h("main.board", props, h("div", {}, standings(parts, layout, ownId())), note);
}

/** @returns {Child} */
function view() {
  followChoice();
  const board = currentBoard();
  const contest = feed.parts?.contest;
  document.body.classList.toggle("projector", isProjector() && Boolean(board));
  if (isProjector()) queueMicrotask(countProjectorsRows);
  const badge = contest && badges(contest);
  const filterNote = !isUnfrozen() && privateFilterNote(feed.denial);
  const invitation = isUnfrozen() ? "jury.invitation" : "board.invitation";
  return [
    header(contest?.title ?? contestId, contest, { badge, notices: troubleNotice(feed.trouble()) }),
    toolbar(),
    feed.denial &&
      h("main.narrow", {}, filterNote || signInForm(say(deadTokens.size ? "board.turnedAway" : invitation), signIn)),
    board ? content(board) : feed.parts && whileWithheld(feed.parts),
    dialog(),
  ];
}

setInterval(turnProjectorsPage, TIME_PER_PAGE_MS);
run(view);
