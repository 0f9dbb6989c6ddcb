// The list of contests: a token leads to its own contest, public or not.

import { Refusal, call, onSignIn, tokenKey } from "./common.js";

onSignIn(async (token) => {
  const contest = await (await call("/parts/whose", token)).text();
  if (!contest) throw new Refusal(403, "That is not a contestant's token.");
  localStorage.setItem(tokenKey(contest), token);
  location.assign(`/contests/${encodeURIComponent(contest)}/play`);
});
