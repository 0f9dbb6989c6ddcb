// An online championship: registering, starting one's own clock, the booklet, answer keys and the season.
const assert = require("node:assert");
const path = require("node:path");
const { test } = require("node:test");
const {
  PHONE,
  confirm,
  gone,
  open,
  play,
  press,
  screenshots,
  scrollsSideways,
  see,
  signIn,
  upload,
} = require("./chromium.cjs");
const { FULL, Judge, ROOT } = require("./judge.cjs");

const MARKUP = "<img src=x onerror=window.ran=true>";
const WEEKEND = "--end +48h --duration 90m --scoring puzzle --bonus-per-minute 10";

async function start(page) {
  await page.click("#start");
  await press(page, "Start now");
  await page.locator("#tabs").waitFor();
}

async function register(page, name, code) {
  await page.fill("[name=name]", name);
  await page.fill("[name='attribute country']", "india ");
  await page.fill("[name=code]", code);
  await press(page, "Register");
}

test("a stranger registers, starts after a confirmation, and solves with a key and on the grid", async (t) => {
  const judge = await Judge.start(t);
  const entry = "--registration open --registration-code owl --registration-attributes country";
  judge.run(`contest create c ${WEEKEND} ${entry} --public-attributes country --rules`, MARKUP);
  judge.run("problem create c A --kind solve easy.txt --answer-key R2,C3");
  judge.run("problem create c B --kind solve easy.txt");
  const page = await open(t, `${judge.url}/contests/c/play`, { viewport: PHONE });
  await register(page, MARKUP, "cat");
  await see(page, "#register [role=alert]", "The code is wrong.");
  await screenshots(page, "registration");
  await register(page, MARKUP, "Owl");
  await see(page, "#before-start", "You have 90 minutes");
  await see(page, "#own-rules", MARKUP);
  const token = await page.locator("#own-token pre").textContent();
  await screenshots(page, "before-start");
  await page.click("#start");
  await press(page, "Cancel");
  assert.deepEqual(JSON.parse(judge.run("leaderboard c --json")).rows, []);

  const otherDevice = await play(t, { url: judge.url, token });
  await start(page);
  await see(otherDevice, "#clock", /^1:(29|30):\d\d left$/);
  await press(page, "I have kept it");
  await gone(page, "#own-token");
  await upload(page, "456789123,369147258");
  await see(page, ".problem-note", "this is an answer key, and no grid");
  await press(page, "Type the answer key");
  for (const [key, reply] of [
    ["456789123,36914725", "has 17 values, where it takes 18"],
    ["456789123,369147285", "the answer key is wrong"],
    ["456789123,369147258", "Accepted"],
  ]) {
    await page.fill("#answer-key", key);
    await page.keyboard.press("Enter");
    if (reply.includes("wrong")) await confirm(page, "Submit");
    await see(page, ".verdict", reply);
  }
  await gone(page, "#key-doubt");
  await page.fill("#answer-key", "369147258,456789123");
  await see(page, "#key-doubt", "Line A does not agree with its givens.");
  assert(!(await scrollsSideways(page)));
  await screenshots(page, "answer-key");
  await page.click("#tabs [data-id=B]");
  await upload(page, FULL);
  await see(page, "[role=status]", "answer.txt");
  await press(page, "Submit");
  await see(page, "#who", /190 points \+ 8\d0 for time$/);
  assert.equal(await page.evaluate(() => window.ran), undefined);

  // The next round offers this browser's token, with which they stay the same person.
  judge.run(`contest create next ${WEEKEND} ${entry}`);
  await page.goto(`${judge.url}/contests/next/play`);
  await press(page, "I played c in this browser");
  await register(page, "Ann", "owl");
  await see(page, "#who", "Ann");
  const idIn = (contest) => JSON.parse(judge.run(`participant list ${contest} --json`)).participants[0].id;
  assert.equal(idIn("next"), idIn("c"));
  assert.match(judge.run("participant list next"), /\bIndia\b/);
});

test("the results appear when one's time is up, and the jury can give more", async (t) => {
  const judge = await Judge.playing(t, `--start -3h ${WEEKEND} --registration open`);
  judge.enrol("bob");
  judge.run("contest start c --as bob --at -2h");
  await judge.submit([{ participant: "bob", problem: "A", answer: FULL, time: Date.now() - 100 * 60_000 }]);
  const stranger = await open(t, `${judge.url}/contests/c`);
  await see(stranger, "#withheld", "the results appear when the contest ends");
  await screenshots(stranger, "withheld");

  const page = await play(t, judge);
  judge.run("contest start c --as ann --at -91m");
  await see(page, "#windowOver", "Your time is up.");
  await see(page, "#who", "rank 2 of 2");
  const board = await page.context().newPage();
  await board.goto(`${judge.url}/contests/c`);
  await see(board, "tr[data-id=bob]", /790690\D*0:20:0\d/);
  await screenshots(board, "board-with-bonus");
  await board.goto(`${judge.url}/contests/c/booklet`);
  await see(board, "[role=alert]", "only while your time runs");

  const jury = await open(t, `${judge.url}/contests/c/jury`);
  await signIn(jury, JSON.parse(judge.run("participant create c eve --role jury --json")).credentials[0].token);
  await see(jury, "#count-started", "2");
  await press(jury, "Close registration");
  await see(jury, "#registration", "Registration is closed.");
  await screenshots(jury, "jury-windows");
  await jury.goto(`${judge.url}/contests/c`);
  await see(jury, "tr[data-id=bob]", "bob");
  await jury.click("#projector");
  await see(jury, "#withheld", "the results appear when the contest ends");
  await jury.goto(`${judge.url}/contests/c/jury?view=people&participant=ann`);
  await jury.fill("[name=minutes]", "10");
  await press(jury, "Extend");
  await see(jury, "#person", "+10 minutes");
  await screenshots(jury, "jury-extension");
  await see(page, "#clock", /^0:0[4-8]:\d\d left$/);
  await gone(page, "#windowOver");
  assert.equal(await page.locator("#who").textContent(), "ann");
});

test("the booklet has two puzzles a page on A4 and on Letter, with an arrow on each marked line", async (t) => {
  const judge = await Judge.start(t);
  judge.run("contest import", path.join(ROOT, "examples/championship"));
  const { token } = JSON.parse(judge.run("participant create round1 ann --json")).credentials[0];
  const desk = await open(t, `${judge.url}/contests/round1/play`);
  await signIn(desk, token);
  await start(desk);
  const [page] = await Promise.all([desk.context().waitForEvent("page"), desk.click("text=Booklet")]);
  await see(page, ".cover", "yours alone");
  await see(page, ".block[data-id='5'] .rules", "Cages:");
  await see(page, ".block[data-id='6'] .rules", /Renban: .* marked “r”/);
  assert.deepEqual(new Set(await page.locator(".block[data-id='6'] svg text").allTextContents()), new Set("rw"));
  await page.emulateMedia({ media: "print" });

  // The last puzzle has clues outside its grid, and the key R4,C6.
  const middleOf = async (selector, index = 0) => {
    const box = await page.locator(`.block[data-id='7'] ${selector}`).nth(index).boundingBox();
    return { x: Math.round(box.x + box.width / 2), y: Math.round(box.y + box.height / 2) };
  };
  const crossing = await middleOf(".square", 3 * 9 + 5);
  assert(Math.abs((await middleOf(".arrow.row")).y - crossing.y) <= 1);
  assert(Math.abs((await middleOf(".arrow.column")).x - crossing.x) <= 1);
  for (const format of ["A4", "Letter"]) {
    const pdf = await page.pdf({ format, path: process.env.SCREENSHOTS && `${process.env.SCREENSHOTS}/${format}.pdf` });
    assert.equal(pdf.toString("latin1").match(/\/Type \/Page\b/g).length, 5, format);
  }

  // What the jury prints for her is the same, and has no solution in it.
  const hers = await page.locator(".booklet").textContent();
  const jury = await open(t, `${judge.url}/contests/round1/booklet?participant=ann`);
  await signIn(jury, "the-admin-token");
  assert.equal(await jury.locator(".booklet").textContent(), hers);
});

test("a season is chosen, narrowed to a country, and downloaded", async (t) => {
  const judge = await Judge.start(t);
  const lines = [...Array(120).keys()].map((n) => `s${n},${n ? `Solver ${n}` : MARKUP},${n % 3 ? "India" : "Japan"}`);
  judge.write("roster.csv", ["id,name,country", ...lines].join("\n"));
  judge.write("full.txt", FULL);
  for (const [round, points] of Object.entries({ r1: 100, r2: 200, r3: 300 })) {
    judge.run(`contest create ${round} --end +1h --scoring puzzle --public-attributes country`);
    judge.run(`problem create ${round} A --kind solve --points ${points} easy.txt`);
    judge.run(`participant import ${round} roster.csv`);
    judge.run(`submit ${round} A full.txt --as s0`);
  }
  const page = await open(t, judge.url);
  await page.click("text=as a season");
  await page.fill("[name=contests]", "r1, r2, r3");
  await page.fill("[name=best]", "2");
  await press(page, "Show");
  await see(page, "tr[data-id=s0]", `${MARKUP} s0Japan500(100)#1200#1300#1`);
  await see(page, "#page-number", "3");
  await screenshots(page, "season");
  await page.selectOption("[name='where.country']", "India");
  await gone(page, "tr[data-id=s0]");
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Download as CSV")]);
  const csv = (await (await download.createReadStream()).toArray()).join("");
  assert.equal(csv.trim().split("\n").length, 81);
  assert.equal(await page.evaluate(() => window.ran), undefined);
});
