// The jury's page.

import { dropToken, tokenAs } from "./account.js";
import { checkAccess } from "./feed.js";
import { FEED_PATH, JURY_VIEWS, runOfficePage } from "./office-page.js";
import { contestId } from "./page.js";
import { signInForm } from "./sign-in.js";
import { juryKey, writeText } from "./storage.js";
import { say } from "./words.js";

let wasTurnedAway = false;

/** @param {string} token @returns {Promise<void>} */
async function signIn(token) {
  await checkAccess(FEED_PATH, token);
  wasTurnedAway = false;
  writeText(juryKey(contestId), token);
}

runOfficePage({
  name: "nav.jury",
  rows: [JURY_VIEWS],
  token: () => tokenAs("ROLE_JURY"),
  dropToken() {
    wasTurnedAway = true;
    dropToken("ROLE_JURY");
  },
  signInForm: () => signInForm(say(wasTurnedAway ? "board.turnedAway" : "jury.invitation"), signIn),
});
