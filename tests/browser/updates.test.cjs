// How an open page is kept up to date.
const assert = require("node:assert");
const { test } = require("node:test");
const { gone, isInView, open, play, press, screenshots, see, sit, upload } = require("./chromium.cjs");
const { PROBLEMS, crowdedContest } = require("./crowd.cjs");
const { FULL, Judge, WRONG } = require("./judge.cjs");
const { Relay } = require("./relay.cjs");

test("an update changes only its own nodes, and scroll, focus, selection and a click in progress survive", async (t) => {
  const judge = await crowdedContest(t);
  judge.enrol("late");
  const page = await open(t, `${judge.url}/contests/c`);
  await page.locator("tbody tr").nth(30).scrollIntoViewIfNeeded();
  const climber = await page.locator("tbody tr").nth(30).getAttribute("data-id");
  await page.getByLabel("Next page").hover();
  await page.mouse.down();
  await page.evaluate((id) => {
    getSelection().selectAllChildren(document.querySelector(`[data-id=${id}] .name-text`));
    window.rowsBefore = [...document.querySelectorAll("tbody tr")];
  }, climber);
  const userState = () => page.evaluate(() => [scrollY, document.activeElement.title, String(getSelection())]);
  const before = await userState();
  assert(before.every(Boolean), String(before));

  await judge.submit(PROBLEMS.map((problem) => ({ participant: climber, problem, answer: [FULL, FULL] })));
  await page.locator(`tbody tr:nth-child(-n + 5)[data-id=${climber}]`).waitFor();
  assert.deepEqual(await userState(), before);
  assert(await page.evaluate(() => window.rowsBefore.every((row) => row.isConnected)));
  await page.mouse.up();
  await see(page, "#page-number", "Page 2 of 3");

  await page.getByLabel("Last page").click();
  await see(page, "tbody", "late");
  await page.evaluate(() => {
    window.touched = new Set();
    const note = (changes) =>
      changes.forEach(({ target }) => window.touched.add(target.closest?.("td") ?? target.parentNode));
    new MutationObserver(note).observe(document.querySelector("table"), {
      subtree: true,
      childList: true,
      attributes: true,
      characterData: true,
    });
  });
  await judge.submit([{ participant: "late", problem: "M", answer: [WRONG, WRONG] }]);
  await see(page, "[data-id=late] td.failed", "1 try");
  assert.deepEqual(await page.evaluate(() => [...window.touched].map((node) => node.dataset.label)), ["M"]);
});

test("a viewer is sent next to nothing while what changes is out of their view", async (t) => {
  const judge = await crowdedContest(t);
  judge.enrol("late");
  const relay = await Relay.start(t, judge);
  const page = await open(t, `${relay.url}/contests/c`);
  await see(page, "#page-number", "Page 1");
  relay.bytesFromJudge = 0;
  const started = Date.now();
  for (let round = 0; round < 3; round++) {
    await judge.submit([{ participant: "late", problem: "A", answer: [WRONG, WRONG] }]);
    const clock = await page.locator("#clock").textContent();
    await page.locator("#clock", { hasNotText: clock }).waitFor();
  }
  assert(
    relay.bytesFromJudge > 0 && relay.bytesFromJudge < 100 * (1 + (Date.now() - started) / 1000),
    `${relay.bytesFromJudge} bytes`,
  );
});

test("the clock runs from the server's time, and a hung or lost connection shows within 3 s and clears by itself", async (t) => {
  const judge = await Judge.playing(t, "--end +10h");
  const relay = await Relay.start(t, judge);
  const page = await open(t, "about:blank");
  await page.clock.install({ time: new Date("2001-01-01") });
  await page.goto(`${relay.url}/contests/c`);
  await see(page, "#clock", /^9:5\d:\d\d left$/);

  // The page's own timers stand still from here, so the three seconds are not those of a busy machine.
  await page.clock.pauseAt((await page.evaluate(() => Date.now())) + 1000);
  relay.isHung = true;
  await page.waitForTimeout(500);
  const clock = await page.locator("#clock").textContent();
  await page.clock.runFor(3000);
  assert(await isInView(page.locator("#trouble")));
  assert.notEqual(await page.locator("#clock").textContent(), clock);
  await page.clock.resume();
  await screenshots(page, "board-offline");
  await judge.submit([{ participant: "ann", problem: "A", answer: FULL }]);
  relay.isHung = false;
  await gone(page, "#trouble");
  await see(page, "td.first", "1 try");

  await judge.stop();
  await see(page, "#trouble", "No connection");
  await judge.serve();
  await gone(page, "#trouble");
});

test("after a restore, open pages go on by themselves, and the jury is told what is missing", async (t) => {
  const judge = await Judge.playing(t);
  const [page, jury] = [await play(t, judge), await sit(t, judge)];
  judge.run("backup copy.db");
  await upload(page, FULL);
  await see(page, "main", "Filled in from");
  await page.click("#submit");
  await see(page, "#history li", "Accepted");

  await judge.stop();
  await judge.serve("--db", "copy.db");
  await see(page, "#history", "None yet");
  await see(jury, "#restored", "Whatever was stored between");
  await screenshots(jury, "jury-restored");
  await press(jury, "Got it");
  await gone(jury, "#restored");
  await judge.submit([{ participant: "ann", problem: "A", answer: WRONG }]);
  await see(page, "#history li", "Wrong answer");
});
