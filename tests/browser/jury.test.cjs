// The jury's page, from the first question to the exports. One test needs the sandbox.
const assert = require("node:assert");
const { once } = require("node:events");
const http = require("node:http");
const { test } = require("node:test");
const {
  PHONE,
  apply,
  confirm,
  download,
  gone,
  open,
  play,
  press,
  screenshots,
  scrollsSideways,
  see,
  show,
  signIn,
  sit,
} = require("./chromium.cjs");
const { FULL, Judge, WRONG } = require("./judge.cjs");

const MARKUP = `<img src=x onerror=window.ran=true><script>window.ran=true</script>`;

async function ask(page, text) {
  await page.click("#questions summary");
  await page.fill("[name=question]", text);
  await press(page, "Send the question");
}

test("a juror runs a small contest", async (t) => {
  const judge = await Judge.playing(t, "--end +1h --freeze +0m --public-attributes class");
  judge.run("participant set c ann class=9A school=North");
  const jury = await sit(t, judge);
  const ann = await play(t, judge);

  await t.test("adds a latecomer", async () => {
    await show(jury, "people");
    await jury.click("#people summary");
    await jury.fill("[name=id]", "bob");
    await jury.fill("[name=name]", "Bob Roy");
    await jury.fill("[name='attribute.class']", "9B");
    await press(jury, "Add");
    const token = await jury.textContent(".new-token");
    assert.match(judge.run(`participant whoami --token ${token}`), /Bob Roy/);
    await press(jury, "Close");
    await see(jury, "tr[data-id=bob]", "9B");
    await screenshots(jury, "jury-people");
  });

  await t.test("answers, announces and extends", async () => {
    await show(jury, "overview");
    await ask(ann, "May a row have spaces?");
    await see(jury, "#open-questions", "May a row have spaces?");
    await screenshots(jury, "jury-overview");
    await jury.fill("[data-form=answer] textarea", "It may.");
    await press(jury, "Answer everybody");
    await confirm(jury, "Answer everybody");
    await see(ann, "#new-answer", "It may.");
    await screenshots(ann, "play-answer");
    await gone(jury, "#open-questions .question");

    await jury.fill("[data-form=announce] textarea", "Ten minutes more");
    await press(jury, "Announce");
    await see(ann, "body", "Ten minutes more");
    const end = () => Date.parse(JSON.parse(judge.run("contest show c --json")).contest.end_time);
    const before = end();
    await jury.fill("[name=minutes]", "10");
    await press(jury, "Extend");
    await Promise.all([jury.waitForResponse(/UpdateContest/), confirm(jury, "Extend")]);
    assert.equal(end() - before, 600_000);
  });

  await t.test("follows the submissions, and overrides one after a preview", async () => {
    await show(jury, "submissions");
    await judge.submit([
      { participant: "ann", problem: "A", answer: WRONG },
      { participant: "bob", problem: "A", answer: FULL },
    ]);
    await see(jury, "tr[data-id='2']", "Bob Roy");
    await screenshots(jury, "jury-submissions");
    await jury.selectOption("[name='where.class']", "9A");
    await gone(jury, "tr[data-id='2']");
    await jury.click("tr[data-id='1'] a");
    await jury.locator("#results .conflict").first().waitFor();
    await screenshots(jury, "jury-submission");
    await jury.selectOption("[name=verdict]", "accepted");
    await jury.fill("[name=reason]", "A misprint on her sheet");
    await press(jury, "Preview an override");
    await see(jury, "#preview", /Wrong answer.*Accepted/);
    await screenshots(jury, "jury-preview");
    assert.deepEqual(judge.verdicts(), ["wrong_answer", "accepted"]);
    await apply(jury);
    await see(jury, "#submission", "A misprint on her sheet");
    assert.deepEqual(judge.verdicts(), ["accepted", "accepted"]);
  });

  await t.test("rejudges after a preview", async () => {
    judge.write("square/1.in", "3");
    judge.write("square/1.ans", "6");
    judge.run("problem create c B square --kind text");
    await judge.submit([{ participant: "bob", problem: "B", answer: "6" }]);
    judge.write("square/1.ans", "9");
    judge.run("problem replace-tests c B square");
    await show(jury, "overview");
    await press(jury, "Preview a rejudge");
    await see(jury, "#preview", /bob.*Accepted.*Wrong answer/);
    await apply(jury);
    assert.deepEqual(judge.verdicts(), ["accepted", "accepted", "wrong_answer"]);
  });

  await t.test("reads the unfrozen board and the statistics, and unfreezes", async () => {
    await show(jury, "statistics");
    await see(jury, "#by-problem tr[data-id=A]", "ann");
    await jury.selectOption("#by-test select", "B");
    await see(jury, "#by-test tr[data-id='1']", "Wrong answer 1");
    await screenshots(jury, "jury-statistics");
    await jury.getByText("Unfrozen board").click();
    await see(jury, "header", "Unfrozen: for the jury only");
    await jury.locator("td.first, td.solved").first().waitFor();
    await screenshots(jury, "jury-board");
    await jury.goto(`${judge.url}/contests/c/jury`);

    const visitor = await open(t, `${judge.url}/contests/c?where.class=9A`);
    await visitor.locator("td.pending").first().waitFor();
    assert.doesNotMatch(await visitor.textContent("body"), /Bob|North/);
    judge.run("contest update c --end now");
    await press(jury, "Unfreeze");
    await confirm(jury, "Unfreeze");
    await visitor.locator("td.first, td.solved").first().waitFor();
  });

  await t.test("resets a token, exports, disqualifies, and is named in the log", async () => {
    await show(jury, "exports");
    await jury.selectOption("[name=by]", "class");
    await screenshots(jury, "jury-exports");
    assert.match(await download(jury, jury.getByText("Standings (CSV)")), /\n1,ann,.*9A.*\n1,bob,Bob Roy.*9B/);
    assert.match(await download(jury, jury.getByText("Submissions (CSV)")), /,bob,Bob Roy,B,,wrong-answer/);

    await show(jury, "people");
    await jury.click("tr[data-id=ann] a");
    await see(jury, "#their-questions", "It may.");
    await screenshots(jury, "jury-person");
    await press(jury, "Reset the token");
    await confirm(jury, "Reset the token");
    await press(jury, "Close");
    await ann.locator("#sign-in").waitFor();
    await press(jury, "Disqualify");
    await confirm(jury, "Disqualify");
    await see(jury, "#person", "disqualified");

    await show(jury, "audit");
    for (const action of [
      "Answeredann",
      "Overrode a verdict ofann",
      "Rejudged",
      "Lifted the freeze",
      "Disqualifiedann",
    ]) {
      await see(jury, "#audit tr", `Eve${action}`);
    }
    await screenshots(jury, "jury-audit");
  });
});

test("the copy report names whose puzzle an answer solves", async (t) => {
  const judge = await Judge.playing(t);
  judge.enrol("bob");
  judge.run("problem create c B --kind solve --personal easy.txt");
  judge.run("problem tests c B --as bob --out bobs");
  await judge.submit([{ participant: "ann", problem: "B", answer: judge.run("solve bobs/1.in") }]);
  const jury = await sit(t, judge);
  await show(jury, "copies");
  await see(jury, "#copies tbody tr", /ann.*bob/);
});

test("a contestant's text stays text in every view, on a phone too", async (t) => {
  const judge = await Judge.playing(t);
  const token = judge.enrol("mal", MARKUP);
  judge.run("participant set c mal", `class=${MARKUP}`);
  judge.run(`question ask c --token ${token}`, MARKUP + "x".repeat(500));
  judge.write("echo/data/secret/1.in", "1\n");
  judge.write("echo/data/secret/1.ans", "1\n");
  judge.run("problem create c B echo --kind text --languages python");
  judge.write("markup.py", `import sys\nprint('${MARKUP}')\nprint('${MARKUP}', file=sys.stderr)\n`);
  await judge.submit([{ participant: "mal", problem: "A", answer: MARKUP }]);
  const jury = await sit(t, judge, { viewport: PHONE });
  judge.run(`submit c B --program markup.py --no-wait --token ${token}`);
  await see(jury, "#queue", "No runner takes python");
  judge.startRunner(t);
  await see(jury, "#queue", "connected");
  await jury.goto(`${judge.url}/contests/c/jury?view=submissions&submission=2`);
  await see(jury, "#results", /Input1\s*The jury’s answer1/);

  for (const [query, ...places] of [
    ["view=overview", "#open-questions"],
    ["view=questions", "#all-questions"],
    ["view=submissions", "#submissions td"],
    ["view=submissions&submission=1", "#submission", "#answers"],
    ["view=submissions&submission=2", "#source", "#results"],
    ["view=people", "#people .attribute"],
    ["view=people&participant=mal", "#person", "#their-questions"],
    ["view=audit", "#audit"],
  ]) {
    await jury.goto(`${judge.url}/contests/c/jury?${query}`);
    for (const place of places) await see(jury, place, MARKUP);
    assert.equal(await jury.locator("main img, main script").count(), 0, query);
    assert.equal(await jury.evaluate(() => window.ran), undefined, query);
    assert(!(await scrollsSideways(jury)), query);
    await screenshots(jury, `jury-markup-${query.replace(/\W/g, "-")}`);
  }
});

test("another site can neither act for a signed-in juror nor frame their page", async (t) => {
  const judge = await Judge.playing(t);
  const jury = await sit(t, judge);
  const actions = `${judge.url}/sudoku_judge.v1.AdminService/CreateAnnouncement`;
  const html = `<iframe src="${judge.url}/contests/c/jury"></iframe>
    <form method="post" enctype="text/plain" action="${actions}">
    <input name='{"contestId":"c","text":"' value='forged"}'><button>Win</button></form>`;
  const site = http.createServer((_, reply) => reply.setHeader("content-type", "text/html").end(html));
  await once(site.listen(0, "127.0.0.1"), "listening");
  t.after(() => site.close());

  // The browser's complaints about this site are what should happen.
  jury.context().removeAllListeners("console");
  const other = await jury.context().newPage();
  await other.goto(`http://127.0.0.1:${site.address().port}`);
  assert.doesNotMatch(other.frames()[1].url(), /contests/);
  const forge = (url) =>
    fetch(url, {
      method: "POST",
      mode: "no-cors",
      credentials: "include",
      body: '{"contestId":"c","text":"forged"}',
    });
  for (const attempt of [() => other.evaluate(forge, actions).catch(() => {}), () => other.click("button")]) {
    const [response] = await Promise.all([other.waitForResponse(actions), attempt()]);
    assert(response.status() >= 400);
  }
  assert.doesNotMatch(judge.run("contest audit c"), /Announcement/);
});

test("a contestant's token does not open the jury's page, and a reset one closes it", async (t) => {
  const judge = await Judge.playing(t);
  const page = await open(t, `${judge.url}/contests/c/jury`);
  await signIn(page, judge.token);
  await page.locator("#sign-in [role=alert]").waitFor();
  const jury = await sit(t, judge);
  judge.resetToken("eve");
  await gone(jury, "#views");
});
