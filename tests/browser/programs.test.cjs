// A problem's statement, and handing in a program. This needs the sandbox.
const assert = require("node:assert");
const fs = require("node:fs");
const { test } = require("node:test");
const { play, press, screenshots, see, upload } = require("./chromium.cjs");
const { Judge } = require("./judge.cjs");

const STATEMENT = `A row holds the digits from $1$ to $n$, where $2 \\le n \\le 10^6$. Print their **sum**:

$$S = \\sum_{i=1}^{n} i = \\frac{n(n+1)}{2}, \\qquad \\begin{cases} S_1 = 1 \\\\ S_2 = 3 \\end{cases}$$

![A row of cells](pictures/a%20row.svg)

| Group | Largest $n$ |
|---|--:|
| small | 9 |

<script>window.ran = true</script>

The [rules](rules.pdf) are attached. [This](javascript:window.ran=true) is no link, and <img src=x> no picture.
`;
const PICTURE = `<svg xmlns="http://www.w3.org/2000/svg" width="122" height="42"><path d="M1 1h120v40H1zM41 1v40M81 1v40" fill="#dfeaff" stroke="#000"/></svg>`;
const RIGHT = "n = int(input())\nprint(n * (n + 1) // 2)\n";

async function withProblem(t) {
  const judge = await Judge.playing(t);
  const files = { "statement.md": STATEMENT, "pictures/a row.svg": PICTURE, "attachments/rules.pdf": "%PDF the rules" };
  Object.assign(files, {
    "data/sample/1.in": "3\n",
    "data/sample/1.ans": "6\n",
    "data/secret/1.in": "9\n",
    "data/secret/1.ans": "45\n",
  });
  for (const [name, content] of Object.entries(files)) judge.write(`sum/${name}`, content);
  judge.run("problem create c B sum --kind text --languages c,python --time-limit-ms 1500 --title", "The sum of a row");
  const page = await play(t, judge);
  await page.click("[data-id=B]");
  await page.locator(".program textarea").waitFor();
  return { judge, page };
}

test("a statement has formulas, pictures, attachments, limits and samples, and its HTML stays text", async (t) => {
  const { page } = await withProblem(t);
  await page.waitForFunction(() => document.querySelector(".statement img")?.naturalWidth === 122);
  assert.equal(await page.locator(".statement math[display=block] mfrac").count(), 1);
  assert.equal(
    await page
      .locator(".statement td")
      .last()
      .evaluate((cell) => cell.style.textAlign),
    "right",
  );
  await see(page, ".statement", "<script>window.ran = true</script>");
  await see(page, ".statement", "<img src=x> no picture");
  await page.getByText("This", { exact: true }).click();
  assert.equal(await page.evaluate(() => window.ran), undefined);
  await see(page, ".limits", /1\.5 s a test.*64 MB.*C, Python/);
  assert.deepEqual(await page.locator(".sample pre").allTextContents(), ["3\n", "6\n"]);
  for (const link of [".statement a[data-attachment]", ".attachments button:last-child"]) {
    const [download] = await Promise.all([page.waitForEvent("download"), page.click(link)]);
    assert.deepEqual(
      [download.suggestedFilename(), fs.readFileSync(await download.path(), "utf8")],
      ["rules.pdf", "%PDF the rules"],
    );
  }
  await screenshots(page, "play-statement");
});

test("a program is tried on the samples, handed in, and followed from pending to its verdict", async (t) => {
  const { judge, page } = await withProblem(t);
  const broken = "int main(void) { return missing; }\n";
  await page.fill(".work textarea", broken);
  await see(page, ".submit", "Choose the language");
  await page.selectOption("select", "c");
  await press(page, "Try the samples");
  await see(page, "#trial", "Nothing is there to run this language");
  await page.click("#submit");
  await see(page, ".outcome .pending", "Pending");
  await screenshots(page, "play-pending");
  judge.startRunner(t);
  await see(page, ".outcome .failed", "Compile error");
  await see(page, ".outcome pre", /missing.* undeclared/);
  await screenshots(page, "play-compile-error");

  await upload(page, "print(5)\n", "sum.py");
  await see(page, ".program", "Filled in from sum.py");
  assert.equal(await page.inputValue("select"), "python");
  await press(page, "Try the samples");
  await see(page, "#trial", "On the samples: Wrong answer");
  assert.deepEqual(await page.locator("#trial .pair pre").allTextContents(), ["5\n", "6\n"]);
  await screenshots(page, "play-trial");
  await page.fill(".work textarea", RIGHT);
  await see(page, "#trial", "an earlier version");
  await page.click("#submit");
  await see(page, ".outcome .solved", /Accepted.*ms and \d+ MB/);
  assert.deepEqual(judge.verdicts(), ["compile_error", "accepted"]);

  await see(page, "#history li:nth-child(2) button", "Source");
  await press(page, "Source");
  await see(page, "dialog pre", "return missing;");
  await screenshots(page, "play-source");
  await press(page, "Put it into the editor");
  assert.deepEqual([await page.inputValue(".work textarea"), await page.inputValue("select")], [broken, "c"]);
  await press(page, "Undo");
  assert.equal(await page.inputValue(".work textarea"), RIGHT);
});

test("a source that is not Unicode is read in the contest's encoding, or else its sender is told the guess", async (t) => {
  const { judge, page } = await withProblem(t);
  const source = Buffer.from('print("\xc4\xe0")\n', "latin1");
  await upload(page, source, "short.py");
  await see(page, ".program [role=alert]", "its encoding was guessed: windows-1252");
  judge.run("contest update c --encoding windows-1251");
  await upload(page, source, "again.py");
  await see(page, ".program", "Filled in from again.py");
  assert.equal(await page.inputValue(".work textarea"), 'print("Да")\n');
  assert.equal(await page.locator(".program [role=alert]").count(), 0);
});
