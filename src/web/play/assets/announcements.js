// The jury's announcements. Each stays in view until the contestant says that they have read it.

import { button, notice } from "./controls.js";
import { h } from "./dom.js";
import { read, write } from "./storage.js";
import { contestTime } from "./times.js";
import { say } from "./words.js";

/** @import {Child, Part} from "./dom.js" */
/** @import {Session} from "./session.js" */
/** @import {Announcement} from "./api.js" */

/** Returns the announcements, oldest first. @param {Session} session @returns {Announcement[]} */
function all(session) {
  const count = session.desk.announcementCount;
  return count ? session.listed("ListAnnouncements", "announcements", String(count)) : [];
}

/** @param {Session} session @returns {Child} */
export function announcementNotice(session) {
  // Track the time as well as the number, because a contest that is deleted and recreated counts from 1 again.
  const key = `${session.workPrefix}read up to`;
  const readUpTo = read(key, { time: 0, number: 0 });
  const unread = all(session).filter(
    ({ createTime, number }) => Date.parse(createTime) > readUpTo.time || number > readUpTo.number,
  );
  const latest = unread.at(-1);
  if (!latest) return null;
  const texts = unread
    .reverse()
    .map(({ number, text }) => h("p.text", { key: number }, h("b", {}, `${say("announcements.one")}: `), text));
  return notice(
    "news",
    "announcement",
    h("div", {}, texts),
    button(say("play.gotIt"), () => write(key, { time: Date.parse(latest.createTime), number: latest.number })),
  );
}

/** @param {Session} session @returns {Child} */
export function announcementList(session) {
  /** @param {Announcement} announcement @returns {Part} */
  const item = ({ number, createTime, text }) =>
    h(
      "p.text",
      { key: number },
      h("span.soft", {}, `${contestTime(Date.parse(createTime), session.desk.contest)}  `),
      text,
    );
  const items = all(session).map(item).reverse();
  return items.length > 0 && h("section.card", { id: "announcements" }, h("h2", {}, say("announcements.title")), items);
}
