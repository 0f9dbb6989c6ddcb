// The admin's page of one contest: the views that set it up, above all those of the jury.

import { adminSignInForm, adminToken, dropAdminToken } from "./admin-token.js";
import { jurorsView } from "./jurors.js";
import { JURY_VIEWS, runOfficePage } from "./office-page.js";
import { problemsView } from "./problems.js";
import { readinessView } from "./readiness.js";
import { rosterView } from "./roster.js";
import { settingsView } from "./settings.js";
import { slipsView } from "./slips.js";

/** @type {import("./office-page.js").Views} */
const SETUP_VIEWS = new Map([
  ["readiness", readinessView],
  ["settings", settingsView],
  ["problems", problemsView],
  ["roster", rosterView],
  ["slips", slipsView],
  ["jurors", jurorsView],
]);

runOfficePage({
  name: "nav.setup",
  rows: [SETUP_VIEWS, JURY_VIEWS],
  token: adminToken,
  dropToken: dropAdminToken,
  signInForm: adminSignInForm,
});
