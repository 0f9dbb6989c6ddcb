// One person across contests: slips, passwords, sign-in links, seasons, and a leaderboard in a site's frame.
const assert = require("node:assert");
const http = require("node:http");
const { once } = require("node:events");
const { test } = require("node:test");
const {
  PHONE,
  confirm,
  gone,
  open,
  press,
  screenshots,
  scrollsSideways,
  see,
  show,
  signIn,
} = require("./chromium.cjs");
const { FULL, Judge } = require("./judge.cjs");

/** Two private rounds with Ann and Bo on both rosters. Returns each one's username, password and token of the first. */
async function school(t) {
  const judge = await Judge.start(t);
  judge.write("pupils.csv", "name,class\nAnn Lee,9A\nBo <b>Chan</b>,9B\n");
  const [first] = ["c", "d"].map((id) => {
    judge.run(`contest create ${id} --end +1h --scoring puzzle --visibility participants --title`, `Round ${id}`);
    judge.run(`problem create ${id} A --kind solve easy.txt`);
    return JSON.parse(judge.run(`participant import ${id} pupils.csv --json`)).credentials;
  });
  judge.run("season create cup c d --scale-to 1000 --title", "School cup");
  return { judge, ann: first[0], bo: first[1] };
}

async function signInAs(page, { username, password }) {
  await page.fill("[name=username]", username);
  await page.fill("[name=password]", password);
  await page.click("#by-password button");
}

test("a pupil signs in once, and reaches their private rounds, their results and their season", async (t) => {
  const { judge, ann } = await school(t);
  await judge.submit([{ participant: "p001", problem: "A", answer: FULL }]);
  const page = await open(t, judge.url, { viewport: PHONE });
  await signInAs(page, { ...ann, password: "wrong" });
  await see(page, "#sign-in [role=alert]", "The username or the password is wrong.");
  await screenshots(page, "sign-in");
  await signInAs(page, ann);
  await see(page, "#own [data-contest=c]", "100 points · rank 1");
  await see(page, "#seasons", "School cup");
  assert(!(await scrollsSideways(page)));
  await screenshots(page, "own-contests");
  await page.click("#own [data-contest=d] a.main");
  await see(page, "#who", "Ann Lee");
  await page.click("a.season");
  await see(page, "h1", "School cup");
  await see(page, "tr[data-id=p001]", "1000");
  await page.goto(`${judge.url}/contests/c`);
  await see(page, "main", "Bo <b>Chan</b>");

  await page.goto(judge.url);
  await page.click("#own summary");
  await page.fill("[name=currentPassword]", ann.password);
  await page.fill("#change-password [name=password]", "my own password");
  await page.click("#change-password button");
  await see(page, "#change-password", "The password is changed");
  judge.run("account sign-out ann.lee");
  await page.goto(`${judge.url}/contests/c/play`);
  await see(page, "#sign-in", "Your work is kept");
  await signInAs(page, { ...ann, password: "my own password" });
  await see(page, "#who", "Ann Lee");
});

test("a slip's code or a link replaces the last pupil at the computer, and leaves no secret in the address", async (t) => {
  const { judge, ann, bo } = await school(t);
  const page = await open(t, `${judge.url}/#token=${bo.token}`);
  await see(page, "#who", "Bo");
  await page.goto(`${judge.url}/#username=${ann.username}&password=${ann.password}`);
  await page.click("#own [data-contest=c] a.main");
  await see(page, "#who", "Ann Lee");

  const link = judge.run(`account link ${bo.username} --contest c`).trim();
  await page.goto(link);
  await see(page, "#who", "Bo");
  assert.equal(page.url(), `${judge.url}/contests/c/play`);
  await press(page, "Sign out");
  await confirm(page, "Sign out and erase it");
  await page.locator("#by-password").waitFor();
  await see(await open(t, link), "#sign-in [role=alert]", "This link has been used");

  const byToken = await open(t, `${judge.url}/contests/c/play`);
  await signIn(byToken, ann.token);
  await byToken.click("a.season");
  await see(byToken, "tr[data-id=p002]", "Bo");
});

test("a solver registers with a password, and enters the next round as the same person", async (t) => {
  const judge = await Judge.start(t);
  for (const id of ["c", "d"]) judge.run(`contest create ${id} --end +1h --registration open`);
  const page = await open(t, `${judge.url}/contests/c/play`, { viewport: PHONE });
  await page.fill("[name=name]", "Ann Lee");
  await page.fill("[name='new username']", "Ann");
  await page.fill("[name='new password']", "my own password");
  await screenshots(page, "register-with-password");
  await press(page, "Register");
  await see(page, "#who", "Ann Lee");
  await gone(page, "#own-token");
  await page.goto(`${judge.url}/contests/d/play`);
  await see(page, "#not-here", "Ann Lee (ann)");
  await press(page, "Register");
  await see(page, "#who", "Ann Lee");
  assert.equal(JSON.parse(judge.run("leaderboard c --series d --json")).rows.length, 1);
});

test("a juror with an account resets a pupil's password", async (t) => {
  const { judge, ann } = await school(t);
  judge.run("account create eve");
  for (const id of ["c", "d"]) judge.run(`participant create ${id} eve --role jury --account eve`);
  const page = await open(t, `${judge.url}/contests/c/jury`);
  await signInAs(page, { username: "eve", password: judge.run("account reset-password eve").trim() });
  await show(page, "people");
  await page.locator("tr", { hasText: "ann.lee" }).getByRole("button", { name: "Reset the password" }).click();
  await confirm(page, "Reset the password");
  const pupil = await open(t, judge.url);
  await signInAs(pupil, { ...ann, password: await page.locator("code.new-token").textContent() });
  await see(pupil, "#own", "Ann Lee");
});

test("a named origin shows the leaderboard in a frame", async (t) => {
  let frameUrl = "";
  const site = http.createServer((_, reply) =>
    reply.setHeader("content-type", "text/html").end(`<iframe src="${frameUrl}" width="900" height="500"></iframe>`),
  );
  await once(site.listen(0, "127.0.0.1"), "listening");
  t.after(() => site.close().closeAllConnections());
  const origin = `http://127.0.0.1:${site.address().port}`;
  const judge = await Judge.playing(t, "--end +1h", "--embed-origin", origin);
  frameUrl = `${judge.url}/contests/c`;
  const frame = (await open(t, origin)).frameLocator("iframe");
  await frame.locator("main", { hasText: "ann" }).waitFor();
  assert(await frame.getByRole("link", { name: "Contests" }).isHidden());
});
