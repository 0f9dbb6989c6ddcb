// Where the judge's pages are. A reverse proxy may serve them under a path of its own, such as `/judge/`.

/** The path under which the judge is served, with a trailing slash. */
export const ROOT = new URL("..", import.meta.url).pathname;

/** @param {string} contestId @returns {string} */
export const contestPath = (contestId) => `${ROOT}contests/${encodeURIComponent(contestId)}`;

/**
 * Returns a route's URL. The page's own URL may hold a proxy's password, but this one never does, since `fetch` would
 * refuse it.
 * @param {string} route As the judge knows it, with its first slash. @returns {URL}
 */
export const urlOf = (route) => new URL(ROOT + route.slice(1), location.origin);
