// The organiser's pages: a whole contest from an empty server to its diplomas, with no command.
const assert = require("node:assert");
const fs = require("node:fs");
const { test } = require("node:test");
const {
  PHONE,
  apply,
  confirm,
  download,
  gone,
  open,
  press,
  screenshots,
  scrollsSideways,
  see,
  show,
} = require("./chromium.cjs");
const { EASY, FULL, Judge } = require("./judge.cjs");

const SURNAMES = "Иванов Петров Сидоров Орлов Волков Зайцев Соколов Лебедев Козлов Новиков Морозов Попов".split(" ");
const GIVEN_NAMES = ["Иван", "Пётр", "Олег", "Юрий", "Глеб"];
/** Three of them are one class: the second has a space, and the third a Latin letter. */
const CLASSES = ["9А", "9 а", "9A", "9Б", "9Б", "10А"];
const PUPILS = Array.from({ length: 60 }, (_, index) => [
  SURNAMES[index % 12],
  GIVEN_NAMES[Math.floor(index / 12)],
  "Ильич",
  CLASSES[index % 6],
]);

function spreadsheet(judge, rows) {
  const cell = (text) => `<c t="inlineStr"><is><t>${text}</t></is></c>`;
  const sheet = rows.map((row) => `<row>${row.map(cell).join("")}</row>`).join("");
  const kind = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
  const link = (type, target) =>
    `<Relationships><Relationship Id="a" Type="${kind}/${type}" Target="${target}"/></Relationships>`;
  return judge.zip("pupils.xlsx", {
    "_rels/.rels": link("officeDocument", "xl/workbook.xml"),
    "xl/workbook.xml": `<workbook xmlns:r="${kind}"><sheets><sheet name="9" sheetId="1" r:id="a"/></sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": link("worksheet", "worksheets/sheet1.xml"),
    "xl/worksheets/sheet1.xml": `<worksheet><sheetData>${sheet}</sheetData></worksheet>`,
  });
}

const fill = async (page, fields) => {
  for (const [name, value] of Object.entries(fields)) await page.fill(`[name="${name}"]`, value);
};

const faultBeside = (page, field, text) => see(page, `[data-field="${field}"] .fault`, text);

async function printed(page, button) {
  const [tab] = await Promise.all([page.waitForEvent("popup"), press(page, button)]);
  await tab.locator("article").first().waitFor();
  return tab;
}

async function addProblem(page, way, title, fillIn) {
  await show(page, "problems");
  await press(page, way);
  await fill(page, { title });
  await fillIn();
  await screenshots(page, `admin-new-${title}`);
  await press(page, "Add the problem");
  await see(page, "#sheet-preview", title);
}

async function setProblems(judge, page) {
  await addProblem(page, "Type a statement and tests", "Double", async () => {
    await fill(page, { statement: "Print $2n$.", "tests.0.input": "1", "tests.0.answer": "2", "tests.1.input": "4" });
    await press(page, "Add the problem");
    await faultBeside(page, "tests.1.answer", "needs the jury's answer");
    await page.reload();
    assert.equal(await page.inputValue("[name=statement]"), "Print $2n$.");
    await fill(page, { "tests.1.answer": "9", "tests.2.input": "5", "tests.2.answer": "10" });
  });
  const bundle = judge.zip("square.zip", {
    "problem.yaml": "name: Square\nlimits:\n  time_limit: 20\n",
    "problem_statement/problem.en.md": "Print the square.",
    "data/sample/1.in": "2\n",
    "data/sample/1.ans": "4\n",
    "data/secret/1.in": "3\n",
    "data/secret/1.ans": "9\n",
    "submissions/accepted/right.py": "print(int(input()) ** 2)\n",
    "submissions/wrong_answer/double.py": "print(int(input()) * 2)\n",
  });
  await addProblem(page, "Upload a package", "Square", () => page.setInputFiles("[name=zip]", bundle));
  await press(page, "Run them on all the tests");
  await see(page, "#jury-programs tr:has-text('right.py')", /Accepted.*as expected/);
  await see(page, "#jury-programs tr:has-text('double.py')", /Wrong answer.*as expected/);
  await screenshots(page, "admin-problem");
  await addProblem(page, "Paste a puzzle or a link", "Pasted", async () => {
    await fill(page, { puzzle: `11${EASY.slice(2)}` });
    await press(page, "Add the problem");
    await faultBeside(page, "puzzle", "no solution");
    await fill(page, { puzzle: EASY });
  });
  await addProblem(page, "Generate", "Killer", async () => {
    await page.selectOption("[name=side]", "6");
    await page.selectOption("[name=variant]", { label: "Killer" });
  });
  await see(page, "#difficulty", "Only a classic puzzle");
  await screenshots(page, "admin-puzzle");
}

/** Returns the first pupil's username and password. */
async function enterPupils(judge, page) {
  await show(page, "roster");
  const headings = ["Фамилия", "Имя", "Отчество", "Класс"];
  await page.setInputFiles("[name=file]", spreadsheet(judge, [["Школьный турнир"], headings, ...PUPILS]));
  await see(page, "#roster-counts", "To add: 60");
  await see(page, "#roster .report", "Иванов Иван Ильич");
  await see(page, "#look-alikes", "“9A”, Latin (10)");
  await screenshots(page, "admin-roster");
  await page.selectOption("#look-alikes select", "9А");
  await see(page, "#roster [aria-busy=false] tr:has-text('Сидоров Иван')", "9А");
  await press(page, "Enter these people");
  await see(page, "#slips", "Slips kept in this browser: 60.");
  await screenshots(page, "admin-slips");
  const slips = await printed(page, "Print the slips");
  assert.deepEqual([await slips.locator("article").count(), await slips.locator("section").count()], [60, 3]);
  const slip = slips.locator("article", { hasText: "Иванов Иван Ильич" });
  const [username, password] = await slip.locator(".username, .secret").allTextContents();
  await screenshots(slips, "printed-slips");
  await slips.close();
  return { username, password };
}

async function handIn(judge, participantId, problemId, source) {
  const program = { language: "python", source: Buffer.from(source).toString("base64") };
  const { submission } = await judge.call("Submit", { participantId, problemId, program });
  return (await judge.call("WaitForVerdict", { submissionId: submission.id })).submission.verdict;
}

const doubling = (a, b) =>
  `import sys\ndef ${a}(${b}):\n    total = 0\n    for step in range(${b}):\n        total += 2\n    return total\n` +
  `for line in sys.stdin:\n    if line.strip():\n        print(${a}(int(line)))\n`;

test("a tournament goes from an empty server to diplomas, and a second follows with the same pupils", async (t) => {
  const judge = await Judge.atTerminal(t);
  const page = await open(t, judge.adminLink, { timezoneId: "Asia/Yekaterinburg" });
  await press(page, "Programming tournament");
  await fill(page, { title: "Autumn", id: "c c", startTime: "2099-10-01T10:00" });
  await press(page, "Create");
  await faultBeside(page, "id", "is not an id");
  await screenshots(page, "admin-new-contest");
  await fill(page, { id: "c" });
  await press(page, "Create");
  await see(page, "[data-obstacle=NO_RUNNER]", "Python");
  await see(page, "[data-obstacle=NOBODY_ENTERED]", "Nobody is entered");
  await screenshots(page, "admin-readiness");
  assert.equal((await judge.call("GetContest")).contest.startTime, "2099-10-01T05:00:00Z");
  await see(await open(t, judge.adminLink), "#sign-in", "has been used");

  judge.startRunner(t);
  await setProblems(judge, page);
  const slip = await enterPupils(judge, page);
  await show(page, "settings");
  await fill(page, { endTime: "2099-10-01T09:00" });
  await page.check("[name=publicAttributes]");
  await page.check("[name=openTestsAfterEnd]");
  await press(page, "Save");
  await faultBeside(page, "endTime", /09:00 is not after the start, .*10:00/);
  await screenshots(page, "admin-settings");
  await fill(page, { endTime: "2099-10-01T13:00" });
  await press(page, "Save");
  await see(page, "#settings [role=status]", "Done.");
  await show(page, "readiness");
  await see(page, "#readiness", "Problems: 5. Contestants: 60.");
  await press(page, "Start now");
  await confirm(page, "Start now");
  await gone(page, "#readiness button");

  const pupil = await open(t, `${judge.url}/contests/c/play`);
  await fill(pupil, slip);
  await pupil.click("#by-password button");
  await see(pupil, "#who", "Иванов Иван Ильич");
  assert.equal(await handIn(judge, "p001", "B", doubling("double", "number")), "VERDICT_WRONG_ANSWER");
  assert.equal(await handIn(judge, "p002", "B", doubling("f", "n")), "VERDICT_WRONG_ANSWER");
  await judge.submit(["p001", "p004"].map((participant) => ({ participant, problem: "D", answer: FULL })));

  await show(page, "problems");
  await page.click("#problems a:has-text('Double')");
  await page.selectOption("[name=test]", "2");
  await page.fill("[data-form='test B 2 of 3'] [name=answer]", "8");
  await press(page, "Save the test");
  await press(page, "Go on to the rejudge");
  await apply(page);
  assert.deepEqual(judge.verdicts(), Array(4).fill("accepted"));

  await show(page, "copies");
  await page.selectOption("#similar select", "B");
  await see(page, "#similar tbody tr", /100%.*Иванов Иван.*Петров Иван/);
  await page.click("#similar a:has-text('Side by side')");
  await see(page, ".side-by-side mark", "def f(n):");
  await screenshots(page, "admin-similar");

  await show(page, "winners");
  await press(page, "End now");
  await confirm(page, "End now");
  await gone(page, "#winners .problem-note");
  await page.selectOption("#winners [name=by]", "Класс");
  await see(page, "#winners tr:has-text('Орлов Иван')", /9Б.*1/);
  await screenshots(page, "admin-winners");
  const diplomas = await printed(page, "Print the diplomas");
  assert.deepEqual(
    await diplomas.locator("h2").allTextContents(),
    ["Иванов", "Петров", "Орлов"].map((surname) => `${surname} Иван Ильич`),
  );
  await screenshots(diplomas, "printed-diplomas");
  await press(pupil, "Show the tests");
  await see(pupil, "#open-tests", "Test 4");

  await page.goto(`${judge.url}/admin`);
  await press(page, "An earlier contest");
  await fill(page, { title: "Spring" });
  await page.check("[name=copyProblems]");
  await press(page, "Create");
  await see(page, "#roster-counts", "To add: 60 (known from before: 60)");
  await press(page, "Enter these people");
  await see(page, "#slips", "sign in with the slip that they have");
  await show(page, "readiness");
  await see(page, "#readiness", "Problems: 5. Contestants: 60.");
  await pupil.goto(`${judge.url}/contests/spring/play`);
  await see(pupil, "#who", "Иванов Иван Ильич");
});

test("in Russian and on a phone, a round is set up, downloaded, deleted and made again from its zip", async (t) => {
  const judge = await Judge.atTerminal(t);
  const page = await open(t, judge.adminLink, { locale: "ru-RU", viewport: PHONE });
  await fill(page, { title: "Осенний тур" });
  await press(page, "Создать");
  await page.waitForURL("**/admin/osenniy-tur");
  await see(page, "header", "До начала");
  await show(page, "problems");
  await page.click("#problems a:has-text('Трудное')");
  await see(page, "#difficulty", /Трудное, сложность \d+/);
  const suggested = /\d+/.exec(await page.textContent("#difficulty button"))[0];
  await screenshots(page, "admin-ru-rating");
  await page.click("#difficulty button");
  await gone(page, "#difficulty button");
  assert.equal(await page.inputValue("[name=points]"), suggested);
  await show(page, "roster");
  await press(page, "Вставить");
  await fill(page, { pasted: "Кто\tГде\n<b>Аня</b>\t5А\n=Боря\t5Б\n" });
  await see(page, "#roster .fault", "не найден столбец с именами");
  await fill(page, { headerLine: "1" });
  await see(page, "#roster-columns b", "Кто");
  await page.selectOption("[name='column 1']", "COLUMN_USE_NAME");
  await see(page, "#roster [aria-busy=false] .report", "<b>Аня</b>");
  await press(page, "Внести участников");
  await see(page, "#slips", "Листков в этом браузере: 2.");
  await show(page, "jurors");
  await fill(page, { displayName: "Ева", id: "ева" });
  await press(page, "Добавить");
  await faultBeside(page, "id", "нужны латинские буквы");
  await fill(page, { id: "eva" });
  await press(page, "Добавить");
  const link = await page.textContent("#jurors .new-token");
  await see(await open(t, link), "#who", "Ева");
  for (const view of ["readiness", "settings", "problems", "roster", "slips", "jurors", "winners", "statistics"]) {
    await show(page, view);
    await see(page, `#${view === "statistics" ? "practice" : view} h2`, /[а-я]/);
    assert(!(await scrollsSideways(page)), view);
    await screenshots(page, `admin-ru-${view}`);
  }

  await page.goto(`${judge.url}/admin`);
  await page.fill("#tokens [name=name]", "room-12");
  await press(page, "Добавить");
  await see(page, "#tokens .new-token", /SUDOKU_JUDGE_TOKEN=sj_\w+ sudoku-judge runner/);
  await screenshots(page, "admin-ru-home");
  assert.match(await download(page, page.locator("#backup button")), /^SQLite format 3/);
  const [folder] = await Promise.all([page.waitForEvent("download"), press(page, "Скачать папкой")]);
  const buffer = fs.readFileSync(await folder.path());
  await press(page, "Удалить");
  await confirm(page, "Удалить");
  await gone(page, "#contests");
  await press(page, "ZIP-архив");
  await page.setInputFiles("[name=zip]", { name: "tour.zip", mimeType: "application/zip", buffer });
  await page.check("[name=keepsOwn]");
  await press(page, "Создать");
  await see(page, "h1", "Осенний тур");
  await see(page, "#readiness", "Задач: 3. Участников: 0.");
});
