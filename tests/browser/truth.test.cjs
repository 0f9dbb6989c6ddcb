// The pages say what is so, in words that their readers follow. One test needs the sandbox.
const assert = require("node:assert");
const { test } = require("node:test");
const { download, gone, open, play, press, screenshots, see, show, signIn, sit, upload } = require("./chromium.cjs");
const { EASY, FULL, Judge, OTHER, WRONG } = require("./judge.cjs");
const { Relay } = require("./relay.cjs");

const RUSSIAN = { locale: "ru-RU", timezoneId: "Asia/Tokyo" };

test("a long output is marked as cut, its first difference is shown, and the whole is offered", async (t) => {
  const judge = await Judge.playing(t);
  const lines = (last) => `${Array.from({ length: 999 }, (_, line) => `line ${line + 1}\n`).join("")}${last}\n`;
  for (const folder of ["sample", "secret"]) {
    judge.write(`long/data/${folder}/1.in`, lines(folder));
    judge.write(`long/data/${folder}/1.ans`, lines("total 12345"));
  }
  judge.run("problem create c B long --kind text --languages python");
  judge.startRunner(t);
  const jury = await sit(t, judge);
  await see(jury, "#queue", "connected");
  const ann = await play(t, judge);
  await ann.click("[data-id=B]");
  await ann.fill(".program textarea", "for n in range(999): print('line', n + 1)\nprint('total 12399')");
  await press(ann, "Try the samples");
  await see(ann, "#trial .difference", /Your output, line 1000.*total 12399.*answer, line 1000.*total 12345/s);
  assert.equal(await download(ann, ann.getByText("Run again and download it all")), lines("total 12399"));
  await press(ann, "Submit");
  await see(ann, ".outcome", "Wrong answer");
  assert.doesNotMatch(await ann.textContent(".outcome"), /12345/);

  await jury.goto(`${judge.url}/contests/c/jury?view=submissions&submission=1`);
  await see(jury, "#results .cut", "Only the first 2 KiB");
  assert.deepEqual(await jury.locator("#results mark").allTextContents(), ["99", "45"]);
  await screenshots(jury, "jury-difference");
  const wholes = [];
  for (const button of await jury.locator("#results .cut button").all()) wholes.push(await download(jury, button));
  assert.deepEqual(wholes, [lines("secret"), lines("total 12345"), lines("total 12399")]);
});

test("the jury sees a board's mistakes, the right key, and the board that was asked about", async (t) => {
  const judge = await Judge.playing(t);
  judge.write(
    "c/contest.toml",
    `id = "c"\nstart = "now"\nend = "+1h"\n[[problem]]\nid = "K"\nkind = "solve"\nanswer_key = "R1"`,
  );
  judge.write("c/K/data/secret/1.in", EASY);
  judge.run("contest import c --update");
  judge.run("problem create c V easy.txt --kind valid");
  await judge.submit([
    { participant: "ann", problem: "A", answer: WRONG },
    { participant: "ann", problem: "K", answer: "923456781" },
    { participant: "ann", problem: "V", answer: "false" },
  ]);
  const jury = await sit(t, judge);
  const look = (id) => jury.goto(`${judge.url}/contests/c/jury?view=submissions&submission=${id}`);
  await look(1);
  await see(jury, "#results", "The jury’s solution");
  const board = jury.locator("#results .grid").first();
  assert.deepEqual(await board.locator(".conflict").allTextContents(), ["2"]);
  assert.equal(await board.locator(".given").count(), EASY.replaceAll(".", "").length);
  await screenshots(jury, "jury-mistakes");
  await look(2);
  await see(jury, "#results", `The right answer key${FULL.slice(0, 9)}`);
  await look(3);
  await see(jury, "#results .grid", EASY.replaceAll(".", ""));
});

test("a refused or unanswered submission shows on every tab, and its cause only while that holds", async (t) => {
  const judge = await Judge.playing(t, "--end +1h --scoring puzzle");
  judge.run("problem update c A --max-tries 1");
  judge.run("problem create c B other.txt --kind solve");
  const relay = await Relay.start(t, judge);
  const page = await play(t, judge, { url: relay.url });
  await upload(page, WRONG);
  await see(page, "[role=status]", "answer.txt");
  relay.losesReplies = true;
  await press(page, "Submit");
  await page.click("[data-id=B]");
  await see(page, "#outbox-A", "No reply has come");
  relay.losesReplies = false;
  await gone(page, "#outbox-A");
  await page.click("[data-id=A]");
  await see(page, "#tries", "No tries left");
  assert.doesNotMatch(await page.textContent(".submit"), /solve now earns|costs points/);

  await page.click("[data-id=B]");
  await upload(page, FULL);
  await see(page, "[role=status]", "answer.txt");
  await page.route(/Submit/, (route) => {
    judge.run("participant disqualify c ann");
    return route.continue();
  });
  await press(page, "Submit");
  await page.click("[data-id=A]");
  await see(page, "#outbox-B", /Not submitted.*disqualified/);
  judge.run("participant reinstate c ann");
  await see(page, "#outbox-B span", /no try was used. $/);
});

test("an open booklet takes a corrected puzzle, and says that a print is out of date", async (t) => {
  const judge = await Judge.playing(t);
  const page = await play(t, judge);
  await page.goto(`${judge.url}/contests/c/booklet`);
  await see(page, ".grid", EASY.replaceAll(".", ""));
  judge.run("problem replace-tests c A other.txt");
  await see(page, ".grid", OTHER.replaceAll(".", ""));
  await see(page, "#changed", "The jury has changed: A");
});

test("a closed or full registration, a private filter and an extension's bonus are explained", async (t) => {
  const judge = await Judge.playing(t, "--end +9h --duration 1h --scoring puzzle --bonus-per-minute 1");
  judge.run("participant set c ann school=North");
  const page = await open(t, `${judge.url}/contests/c/play`);
  await see(page, "#no-registration", "takes no registrations");
  judge.run("contest update c --registration open --registration-limit 1");
  await page.reload();
  await see(page, "#no-registration", "is full");

  for (const path of ["contests/c?", "series?contests=c&"]) {
    await page.goto(`${judge.url}/${path}where.school=North`);
    await see(page, "#private-filter", "Only the jury may filter by this: school");
  }
  judge.run("participant extend c ann 10m");
  await see(await play(t, judge), ".contest-rules", "added for you earns no bonus");
});

test("the audit log and the errors are in the reader's language and time", async (t) => {
  const judge = await Judge.playing(t, "--start 2030-01-01T10:00:00Z --end 2030-01-01T12:00:00Z");
  const jury = await sit(t, judge, RUSSIAN);
  judge.enrol("bob", "Боб Рой");
  judge.run("participant disqualify c bob");
  judge.run("contest update c --end +15m");
  judge.run("problem update c A --points 7 --feedback verdict-only");
  await show(jury, "audit");
  await see(jury, "#audit tr", /Администратор.*Дисквалификация.*Боб Рой/);
  await see(jury, "#audit tr", /Окончание: .*21:00 → .*21:15/);
  await see(jury, "#audit tr", /Баллы: нет → 7.*только вердикт/);
  assert.doesNotMatch((await jury.textContent("#audit")).replace(/ann|bob|eve|Eve/g, ""), /[a-z]{2}/);
  await screenshots(jury, "jury-audit-russian");

  await show(jury, "people");
  await jury.click("#people summary");
  await jury.fill("[name=id]", "no spaces");
  await press(jury, "Добавить");
  await see(jury, ".failure [role=alert]", /^Не выполнено. Идентификатор: [^a-z]+$/);
});

test("a reason in Russian has no English in its line", async (t) => {
  const judge = await Judge.playing(t);
  judge.run("problem create c V easy.txt --kind valid --feedback full");
  await judge.submit([
    { participant: "ann", problem: "A", answer: "12ж" },
    { participant: "ann", problem: "V", answer: "false" },
  ]);
  const page = await play(t, judge, RUSSIAN);
  await see(page, ".verdict summary", "по-английски");
  assert.doesNotMatch(await page.innerText(".outcome"), /[a-z]/);
  await screenshots(page, "play-russian-reason");
  await page.click("[data-id=V]");
  await see(page, ".verdict", "верен другой ответ");
});

test("new questions come first and are counted in the title, and a later page says so", async (t) => {
  const judge = await Judge.playing(t, "--end +1h --public-attributes class");
  for (const grade of [10, 11, 7]) judge.run(`participant create c p${grade} --attribute class=${grade}`);
  for (let asker = 0; asker < 11; asker++) {
    const token = judge.enrol(`a${asker}`);
    for (let number = 1; number <= 5; number++) judge.run(`question ask c Q${asker}-${number} --token ${token}`);
  }
  const jury = await sit(t, judge);
  await show(jury, "questions");
  await see(jury, ".question:first-of-type", "Q10-5");
  assert.equal(await jury.title(), "(55) c");
  await press(jury, "Next page");
  await see(jury, ".later-page", "This is page 2");
  assert.equal(await jury.locator(".question").count(), 5);
  await show(jury, "people");
  await see(jury, "[name='where.class']", /any71011$/);
  await show(jury, "questions");
  await see(jury, ".question:first-of-type", "Q10-5");
});

test("a solver sees their own row while they play, and finds it marked afterwards", async (t) => {
  const judge = await Judge.playing(t, "--end +9h --duration 1h --scoring puzzle");
  judge.enrol("bob");
  for (const id of ["ann", "bob"]) judge.run(`contest start c --as ${id}`);
  await judge.submit(["bob", "ann"].map((participant) => ({ participant, problem: "A", answer: FULL })));
  const page = await open(t, judge.url);
  await signIn(page, judge.token);
  await page.getByRole("link", { name: "Leaderboard" }).last().waitFor();
  await page.locator("#who").waitFor();
  await page.goto(`${judge.url}/contests/c`);
  await see(page, "tr[aria-current]", /–annyou100/);
  assert.doesNotMatch(await page.textContent("main"), /bob|★/);
  await screenshots(page, "board-own-row");
  judge.run("contest update c --end now");
  await see(page, "tr[data-id=bob]", "bob");
  assert.deepEqual(await page.locator("tr[aria-current] .name-text").allTextContents(), ["ann"]);
});
