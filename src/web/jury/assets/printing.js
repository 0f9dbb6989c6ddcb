// Prints a page that the judge has made, such as slips or diplomas, from a tab of its own.

import { saveAs } from "./server.js";

/** @param {string} name @param {string} html @returns {void} */
export const savePage = (name, html) => saveAs(name, new Blob([html], { type: "text/html" }));

/**
 * Call this straight from a click, or the browser will not open the tab. If it does not, the page is saved as `name`.
 * @param {string} name @param {() => Promise<string>} makeHtml @returns {Promise<void>}
 */
export async function printPage(name, makeHtml) {
  const tab = /** @type {(Window & typeof globalThis) | null} */ (open());
  const html = await makeHtml().catch((error) => {
    tab?.close();
    throw error;
  });
  if (!tab) return savePage(name, html);
  // The tab shares this page's policy, which forbids a `style` element but not a style sheet that a script makes.
  const [before, style, after] = html.split(/<\/?style>/);
  const sheet = new tab.CSSStyleSheet();
  sheet.replaceSync(style);
  tab.document.documentElement.replaceWith(
    new DOMParser().parseFromString(before + after, "text/html").documentElement,
  );
  tab.document.adoptedStyleSheets = [sheet];
  // A browser may halt this page until the tab's dialog is closed.
  tab.setTimeout(() => tab.print());
}
