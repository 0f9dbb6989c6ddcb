// Corrections, as the jury makes them and as a contestant sees them.
const assert = require("node:assert");
const { test } = require("node:test");
const { apply, confirm, gone, play, press, screenshots, see, show, sit } = require("./chromium.cjs");
const { FULL, Judge } = require("./judge.cjs");

const [TYPO, FIXED] = ["32.4.4.221434321", "12.4.4.221434321"];

test("a corrected puzzle is rejudged as previewed, and the contestant is told", async (t) => {
  const judge = await Judge.playing(t);
  judge.write("typo.in", TYPO);
  judge.write("fixed.in", FIXED);
  judge.run("problem create c B typo.in --kind solve");
  await judge.submit([{ participant: "ann", problem: "B", answer: "3234341221434321" }]);
  const jury = await sit(t, judge);
  const ann = await play(t, judge);
  await ann.click("[data-id=B]");

  judge.run("problem replace-tests c B fixed.in");
  await see(jury, "[data-rejudge=B]", "earlier tests: 1");
  await screenshots(jury, "jury-corrections");
  await press(jury, "Preview");
  await see(jury, "#preview", /ann.*Wrong answer.*Void/);
  judge.run("problem replace-tests c B fixed.in");
  await press(jury, "Apply");
  await see(jury, "[role=alert]", "Nothing was applied");
  assert.deepEqual(judge.verdicts(), ["wrong_answer"]);

  await press(jury, "Preview");
  await apply(jury);
  await gone(jury, "[data-rejudge=B]");
  await see(ann, "#correction", /Test 1 is corrected: r1c1.*void, and cost no try: 1/);
  await see(ann, ".verdict", /Void.*costs no try.*wrong answer/);
  assert.doesNotMatch(await ann.textContent("#page"), /earlier tests|fixed\.in/);
  await screenshots(ann, "play-corrected");

  await jury.selectOption("[data-form=withdraw] select", "B");
  await press(jury, "Withdraw");
  await confirm(jury, "Withdraw");
  await see(ann, "#withdrawn", "counts for nobody");
  await press(jury, "Bring back");
  await confirm(jury, "Bring back");
  await gone(ann, "#withdrawn");
});

test("the jury chooses for answers that lack a new test, and takes an override off", async (t) => {
  const judge = await Judge.playing(t);
  judge.write("full.in", FULL);
  judge.run("problem create c B full.in --kind solved");
  await judge.submit([{ participant: "ann", problem: "B", answer: "YES" }]);
  judge.run("problem replace-tests c B full.in easy.txt");
  const jury = await sit(t, judge);
  await press(jury, "Preview");
  await press(jury, "Count the new test as failed");
  await see(jury, "#preview", /ann.*Accepted.*Wrong answer/);
  await apply(jury);

  judge.run("rejudge c --submission 1 --verdict accepted --reason appeal --apply");
  await show(jury, "submissions");
  await jury.click("#submissions tr[data-id='1'] a");
  await see(jury, "#results", "Test 2 (easy.txt): wrong answer");
  await press(jury, "Take the override off");
  await apply(jury);
  assert.deepEqual(judge.verdicts(), ["wrong_answer"]);
});

test("all running windows are extended, and the bonus is moved only when the jury asks", async (t) => {
  const judge = await Judge.playing(t, "--end +1h --duration 2h --scoring puzzle --bonus-per-minute 1");
  judge.run("contest start c --as ann");
  await judge.submit([{ participant: "ann", problem: "A", answer: FULL }]);
  const points = () => JSON.parse(judge.run("leaderboard c --json")).rows[0].points;
  const before = points();
  const jury = await sit(t, judge);
  await jury.fill("[data-form=extend-all] input", "10");
  await press(jury, "Extend");
  await confirm(jury, "Extend");
  await show(jury, "audit");
  await see(jury, "#audit tr", /all running windows.*Time added: 10 minutes.*Windows: 1/);
  assert.equal(points(), before);

  await show(jury, "overview");
  await press(jury, "Count the bonus to the present end");
  await confirm(jury, "Count the bonus to the present end");
  await show(jury, "audit");
  await see(jury, "#audit tr", "Bonuses count to the new end: yes");
  assert.equal(points(), before + 10);
});
