// Links to the stored seasons.

import { rpc } from "./api.js";
import { h } from "./dom.js";
import { Fetched } from "./fetched.js";
import { contestId } from "./page.js";
import { ROOT } from "./paths.js";
import { Refusal } from "./server.js";
import { shortened } from "./words.js";

/** @import {Part} from "./dom.js" */

const MAX_TITLE_CHARS = 60;

/** @type {Fetched<{id: string, title: string}[]>} */
const fetched = new Fetched();

/** Links to the seasons that have the page's contest or, on the home page, to all. @param {string | null} token @returns {Part[]} */
export function seasonLinks(token) {
  fetched.update(String(token), async () => {
    try {
      return (await rpc("ContestService/ListSeasons", token, { contestId, pageSize: 1000 })).seasons;
    } catch (error) {
      if (error instanceof Refusal && error.status === 401) return [];
      throw error;
    }
  });
  return (fetched.value ?? []).map(({ id, title }) =>
    h("a.season", { href: `${ROOT}series?${new URLSearchParams({ season: id })}` }, shortened(title, MAX_TITLE_CHARS)),
  );
}
