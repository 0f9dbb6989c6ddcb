// What the contestant's page says of a submission, and of the contest, is true and in view.
const assert = require("node:assert");
const fs = require("node:fs");
const { test } = require("node:test");
const {
  PHONE,
  gone,
  isInView,
  play,
  press,
  screenshots,
  scrollsSideways,
  see,
  seeGrid,
  square,
  type,
  upload,
} = require("./chromium.cjs");
const { EASY, FULL, Judge, OTHER, ROOT, WRONG } = require("./judge.cjs");
const { Relay } = require("./relay.cjs");

async function submit(page, cells) {
  await upload(page, cells);
  await seeGrid(page, cells);
  await page.click("#submit");
}

test("a submission whose reply is lost counts once, through a change of the tests and a reload", async (t) => {
  const judge = await Judge.playing(t);
  const relay = await Relay.start(t, judge);
  const page = await play(t, judge, { url: relay.url });
  await upload(page, WRONG);
  await seeGrid(page, WRONG);
  relay.losesReplies = true;
  await page.click("#submit");
  await see(page, ".outcome", "it will count only once");
  await screenshots(page, "play-in-doubt");
  judge.run("problem replace-tests c A easy.txt other.txt");
  await see(page, ".tests", "2");
  await page.click("#submit", { force: true });
  await page.reload();
  await see(page, ".outcome", "it will count only once");
  relay.losesReplies = false;
  await see(page, ".verdict", "judged on earlier tests");
  assert.deepEqual(judge.verdicts(), ["wrong_answer"]);
});

test("a submission that never arrived is not taken for the new tests, and the page says so", async (t) => {
  const judge = await Judge.playing(t);
  const page = await play(t, judge);
  await page.route("**/Submit", (route) => route.abort());
  await submit(page, FULL);
  await see(page, ".outcome", "No reply has come");
  judge.run("problem replace-tests c A other.txt");
  await page.unrouteAll();
  await see(page, ".outcome", "Not submitted, and no try was used. The jury has just changed the tests");
  assert.deepEqual(judge.verdicts(), []);
});

test("a verdict keeps its reason through a reload, and follows an override, as its tab does", async (t) => {
  const judge = await Judge.playing(t);
  const page = await play(t, judge);
  await submit(page, WRONG);
  await see(page, ".verdict", "Test 1: row 1 repeats 2 at r1c1, r1c2");
  await page.reload();
  await see(page, ".verdict", "row 1 repeats 2");
  await see(page, "#history li", "row 1 repeats 2");
  assert.equal(await page.locator(".conflict").count(), 3);
  await screenshots(page, "play-wrong");
  await type(page, 0, "1");
  await gone(page, ".conflict");
  await page.click("#submit");
  await see(page, ".verdict", "Accepted");
  await page.locator("[data-id=A] .solved").waitFor();

  judge.run("rejudge c --submission 2 --verdict wrong-answer --apply --reason", "<b>copied</b>");
  await see(page, ".verdict.failed", "The jury has set this verdict: <b>copied</b>");
  await see(page, "#history li", "copied");
  await gone(page, "[data-id=A] .solved");
  assert.doesNotMatch(await page.locator(".desk").textContent(), /Accepted/);
});

test("a blank grid or the same work again gets a warning, a double click is one try, and the tries left are shown", async (t) => {
  const judge = await Judge.playing(t);
  judge.run("problem update c A --max-tries 3");
  const page = await play(t, judge);
  await see(page, "#tries", "3 tries of 3 left");
  await page.click("#submit");
  await see(page, "dialog", "17 cells are empty");
  await screenshots(page, "play-blank");
  await press(page, "Cancel");
  assert.deepEqual(judge.verdicts(), []);

  await upload(page, WRONG);
  await seeGrid(page, WRONG);
  await page.dblclick("#submit");
  await see(page, "#tries", "2 tries of 3 left");
  await page.keyboard.press("Escape");
  assert.deepEqual(judge.verdicts(), ["wrong_answer"]);
  for (const left of ["1 try of 3 left", "No tries left"]) {
    await page.click("#submit");
    await see(page, "dialog", "exactly the same");
    await press(page, "Submit");
    await see(page, "#tries", left);
  }
  assert(await page.locator("#submit").isDisabled());
});

test("the history goes on past thirty submissions, each with its reason", async (t) => {
  const judge = await Judge.playing(t);
  await judge.submit([EASY, ...Array(34).fill(WRONG)].map((answer) => ({ participant: "ann", problem: "A", answer })));
  const page = await play(t, judge);
  for (let turn = 0; turn < 3; turn++) {
    await see(page, "#history li:nth-child(10)", "row 1 repeats 2");
    await press(page, "Older");
  }
  await see(page, "#history li:nth-child(5)", "Test 1: 17 cells are empty");
  await press(page, "Details");
  await see(page, "dialog", "Submission 1, problem A");
});

test("announcements, a change, an outage and the end are in view on a phone, wherever it is scrolled to", async (t) => {
  const judge = await Judge.playing(t);
  const page = await play(t, judge, { viewport: PHONE });
  await square(page, 80).waitFor();
  const appearsInView = async (selector, cause) => {
    await page.evaluate(() => scrollTo(0, 300));
    await cause();
    await page.locator(selector).waitFor();
    assert((await page.evaluate(() => scrollY)) > 100 && (await isInView(page.locator(selector))), selector);
    assert(await isInView(page.locator("#clock")));
  };
  await appearsInView("#announcement", () => judge.run("contest announce c", "<i>Problem A</i> has one solution."));
  await page.reload();
  await see(page, "#announcement", "<i>Problem A</i>");
  await screenshots(page, "play-announcement");
  await press(page, "Got it");
  await gone(page, "#announcement");
  await see(page, "#announcements", "has one solution");
  await appearsInView("#changed", () => judge.run("problem update c A --title New"));
  await press(page, "Got it");
  await appearsInView("#trouble", () => judge.stop());
  await judge.serve();
  await gone(page, "#trouble");
  await appearsInView("#ended", () => judge.run("contest update c --end now"));
  await submit(page, FULL);
  await see(page, ".verdict", "Accepted · practice");
  assert(!(await scrollsSideways(page)) && !(await page.locator("[data-id=A] .solved").count()));
  await screenshots(page, "play-ended");

  // Work that came too late counts once the contest is extended.
  judge.run("contest update c --end +1h");
  await gone(page, "#ended");
  await page.click("#submit");
  await see(page, "dialog", "exactly the same");
  await press(page, "Submit");
  await page.locator("[data-id=A] .solved").waitFor();
  await appearsInView("#disqualified", () => judge.run("participant disqualify c ann"));
});

test("the problems appear at the start, and one with hidden tests says why it takes nothing", async (t) => {
  const judge = await Judge.playing(t, "--start +1h --end +1h");
  judge.run("problem create c B --kind solve other.txt --hidden");
  const page = await play(t, judge);
  await see(page, ".desk", "The problems appear here at the start");
  await screenshots(page, "play-waiting");
  judge.run("contest update c --start now");
  await page.click("[data-id=B]");
  await see(page, ".work", "the jury runs your program");
  assert(!(await page.content()).includes(OTHER));
});

test("the language follows the browser and the switch, in verdicts and their cells too", async (t) => {
  const judge = await Judge.playing(t);
  const page = await play(t, judge, { locale: "ru-RU" });
  await submit(page, WRONG);
  await see(page, ".verdict", "Неверный ответ");
  await see(page, ".verdict", "Тест 1: в строке 1 повторяется 2 (строка 1, столбец 1; строка 1, столбец 2)");
  await type(page, 0, "Delete");
  await page.click("#submit");
  await page.locator("dialog").waitFor();
  await press(page, "Отправить");
  await see(page, ".verdict", "не заполнена 1 клетка");
  await screenshots(page, "play-russian");
  assert.doesNotMatch((await page.locator("#page").textContent()).replace("SudokuPad", ""), /[a-z]{4}/);
  await press(page, "EN");
  await page.reload();
  await see(page, "html[lang=en] .verdict", "1 cell is empty");
});

test("the judge's everyday reasons are in Russian too", async (t) => {
  const judge = await Judge.playing(t);
  judge.run("problem create c B --kind euler easy.txt");
  const page = await play(t, judge, { locale: "ru-RU" });
  await page.click("[data-id=B]");
  await page.fill(".work textarea", "124");
  await page.click("#submit");
  await see(page, ".verdict", "сумма не равна 124");
});

test("each language has every message, with the same blanks to fill", () => {
  const blanksOf = (code) => {
    const messages = JSON.parse(fs.readFileSync(`${ROOT}/src/web/assets/${code}.json`));
    return Object.entries(messages).map(([key, message]) => [
      key,
      ...new Set(
        JSON.stringify(message)
          .match(/\{\w+\}/g)
          ?.sort(),
      ),
    ]);
  };
  assert.deepEqual(blanksOf("ru"), blanksOf("en"));
});

test("a problem that is deleted and created again is shown anew, and takes nothing that was meant for the old one", async (t) => {
  const judge = await Judge.playing(t);
  const page = await play(t, judge);
  await page.route("**/Submit", (route) => route.abort());
  await submit(page, FULL);
  await see(page, ".outcome", "No reply has come");
  judge.run("problem delete c A");
  judge.run("problem create c A --kind solve other.txt");
  await page.waitForFunction(() => document.querySelectorAll(".square.given").length === 79);
  await page.unrouteAll();
  await see(page, ".outcome", "Not submitted");
  assert.deepEqual(judge.verdicts(), []);
});

test("a second tab does not send what the first is sending, and both say what came of it", async (t) => {
  const judge = await Judge.playing(t);
  const first = await play(t, judge);
  const second = await first.context().newPage();
  await second.goto(first.url());
  await first.route("**/Submit", async (route) => {
    await see(second, ".outcome", "Sending");
    await route.fulfill({ status: 429, body: "slow down" });
  });
  await submit(first, FULL);
  for (const page of [first, second]) await see(page, ".outcome", "Not submitted");
  assert.deepEqual(judge.verdicts(), []);
  await second.click("#submit");
  await see(first, ".verdict", "Accepted");
  await gone(first, ".outcome [role=alert]");
});

test("work that changes while the page asks about it is asked about again", async (t) => {
  const judge = await Judge.playing(t);
  const first = await play(t, judge);
  const second = await first.context().newPage();
  await second.goto(first.url());
  await first.click("#submit");
  await see(first, "dialog", "17 cells are empty");
  await type(second, 0, "1");
  await seeGrid(first, `1${EASY.slice(1)}`);
  await press(first, "Submit");
  await see(first, "dialog", "16 cells are empty");
  assert.deepEqual(judge.verdicts(), []);
});

test("puzzle scoring says what a solve is worth, an override of the reason alone shows, and so does what was sent", async (t) => {
  const judge = await Judge.playing(t, "--end +1h --scoring puzzle");
  const page = await play(t, judge);
  await see(page, "#worth", "A solve now earns 100 points");
  await submit(page, WRONG);
  await see(page, "#worth", "A solve now earns 90 points");
  await see(page, ".verdict", "repeats");
  judge.run("rejudge c --submission 1 --verdict wrong-answer --apply --reason", "it stands");
  await see(page, ".verdict", "it stands");
  await submit(page, FULL);
  await see(page, "#worth", "You have earned 90 points");
  await see(page, "#history li:nth-child(2)", "it stands");
  await press(page, "Details");
  await see(page, "dialog pre", "2 2 3 4 5 6 7 8 9");
  await screenshots(page, "play-sent");
});
