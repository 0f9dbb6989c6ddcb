// No action is dropped, doubled or misdirected. These tests also run in Firefox, and behind nginx.
const assert = require("node:assert");
const { test } = require("node:test");
const { confirm, gone, open, play, press, screenshots, see, show, sit } = require("./chromium.cjs");
const { Judge } = require("./judge.cjs");
const { startNetwork } = require("./relay.cjs");

async function setUp(t, flags) {
  const judge = await Judge.playing(t, flags);
  const network = await startNetwork(t, judge);
  return { judge, network, url: network.url, json: (line) => JSON.parse(judge.run(`${line} --json`)) };
}

test("actions go on beside a preview and beside a request that hangs, which is given up", async (t) => {
  const { judge, network, url, json } = await setUp(t);
  judge.run(`question ask c Why? --token ${judge.token}`);
  const jury = await sit(t, judge, { url });
  network.holds = /Rejudge|CreateAnnouncement/;
  await press(jury, "Preview a rejudge");
  await see(jury, "#preview", "Making the preview");
  await jury.fill("[data-form=announce] textarea", "Lost");
  await press(jury, "Announce");

  await jury.fill("[data-form=answer] textarea", "Because");
  await press(jury, "Answer the asker");
  await gone(jury, "#open-questions .question");
  await show(jury, "people");
  await press(jury, "Disqualify");
  await confirm(jury, "Disqualify");
  await see(jury, "tr[data-id=ann]", "disqualified");
  assert.equal(json("question list c").clarifications[0].answer, "Because");

  await see(jury, ".failure", "No reply came");
  await jury.locator("main[aria-busy=false]").waitFor();
  await show(jury, "overview");
  assert.equal(await jury.inputValue("[data-form=announce] textarea"), "Lost");
  await press(jury, "Cancel");
  await gone(jury, "#preview");
});

test("a finished preview leaves the focus where it is", async (t) => {
  const { judge, url } = await setUp(t);
  const jury = await sit(t, judge, { url });
  await jury.click("[data-form=announce] textarea");
  await jury.evaluate(() => document.querySelector("[data-form=rejudge]").requestSubmit());
  await see(jury, "#preview", "nothing is changed yet");
  await jury.keyboard.type("a b");
  assert.equal(await jury.inputValue("[data-form=announce] textarea"), "a b");
  await show(jury, "people");
  await jury.click("#preview-ready a");
  await see(jury, "#preview", "Apply");
});

test("a private answer is refused once another juror has answered everybody", async (t) => {
  const { judge, network, url, json } = await setUp(t);
  judge.run(`question ask c Why? --token ${judge.token}`);
  const [eve, fay] = [await sit(t, judge, { url }), await sit(t, judge, { name: "Fay" })];
  await eve.fill("[data-form=answer] textarea", "A hint for you alone");
  network.holds = /ListClarifications/;
  await fay.fill("[data-form=answer] textarea", "No comment");
  await press(fay, "Answer everybody");
  await see(fay, "dialog", "cannot be taken back");
  assert.equal(json("question list c").clarifications[0].answer, "");
  await confirm(fay, "Answer everybody");
  await gone(fay, "#open-questions .question");

  await press(eve, "Answer the asker");
  await see(eve, ".failure", "everybody would read your answer too");
  assert.equal(json("question list c").clarifications[0].answer, "No comment");
  assert.equal(await eve.inputValue("[data-form=answer] textarea"), "A hint for you alone");
});

test("an announcement, an extension and a question whose replies are lost count once", async (t) => {
  const { judge, network, url, json } = await setUp(t, "--end +9h --duration 1h");
  judge.run("contest start c --as ann");
  const [jury, ann] = [await sit(t, judge, { url }), await play(t, judge, { url })];
  await jury.fill("[data-form=announce] textarea", "Once");
  await ann.click("#questions summary");
  await ann.fill("[name=question]", "Once?");
  await see(jury, "#open-questions", "There are none");

  network.losesReplies = true;
  await press(jury, "Announce");
  await see(jury, ".failure", "No reply came");
  await press(ann, "Send the question");
  await ann.locator("#questions [role=alert]").waitFor();
  network.losesReplies = false;
  judge.run("question answer c ann/1 Yes");
  await jury.reload();
  await press(jury, "Announce");
  await press(ann, "Send the question");
  for (const [page, field] of [
    [jury, "[data-form=announce] textarea"],
    [ann, "[name=question]"],
  ]) {
    await page.waitForFunction((selector) => document.querySelector(selector).value === "", field);
  }
  assert.equal(json("contest announcements c").announcements.length, 1);
  assert.equal(json("question list c").clarifications.length, 1);

  await jury.goto(`${url}/contests/c/jury?view=people&participant=ann`);
  await jury.fill("[name=minutes]", "10");
  network.losesReplies = true;
  await press(jury, "Extend");
  await see(jury, ".failure", "No reply came");
  network.losesReplies = false;
  await press(jury, "Extend");
  await jury.waitForFunction(() => document.querySelector("[name=minutes]").value === "");
  assert.equal(json("contest audit c").audit_entries.filter(({ action }) => action === "ExtendWindow").length, 1);
  await see(jury, "#person", "+10 minutes");
  await see(jury, ".retry", "done once in all");

  await jury.goto(`${url}/contests/c/jury`);
  const end = () => Date.parse(json("contest show c").contest.end_time);
  const before = end();
  const shownBefore = await jury.textContent("#times p");
  await jury.fill("[data-form=extend] input", "10");
  await jury.click("[data-form=extend] button");
  network.losesReplies = /UpdateContest/;
  await confirm(jury, "Extend");
  await see(jury, ".failure", "No reply came");
  network.losesReplies = false;
  await jury.waitForFunction((old) => document.querySelector("#times p").textContent !== old, shownBefore);
  await jury.click("[data-form=extend] button");
  await see(jury, ".retry", "done once in all");
  assert.equal(end() - before, 600_000);
});

test("after a lost reply to a registration, another name is another person, and the first is not lost", async (t) => {
  const { judge, network, url } = await setUp(t, "--end +1h --registration open");
  const page = await open(t, `${url}/contests/c/play`);
  await page.fill("[name=name]", "Di");
  network.losesReplies = true;
  await press(page, "Register");
  await page.locator("#register [role=alert]").waitFor();
  network.losesReplies = false;
  await page.reload();
  await see(page, ".registered", "The registration of Di went through");
  await page.fill("[name=name]", "Ed");
  await press(page, "Register");
  await see(page, "#who", "Ed");
  await press(page, "Sign out");
  await confirm(page, "Sign out and keep my work");
  await press(page, "That is me: sign in");
  await see(page, "#who", "Di");
  assert.equal(judge.run("participant list c").match(/Di/g).length, 1);
});

test("extending an ended contest says what follows, and a slip can be taken back", async (t) => {
  const { judge, url, json } = await setUp(t, "--start -2h --end +1h --freeze +30m");
  judge.run("contest unfreeze c");
  const end = () => json("contest show c").contest.end_time;
  const before = end();
  const jury = await sit(t, judge, { url });
  await jury.fill("[name=minutes]", "600");
  await press(jury, "Extend");
  await see(jury, "dialog", /10 hours.*opens it again.*frozen again/);
  await screenshots(jury, "jury-reopen");
  await confirm(jury, "Extend");
  await see(jury, "#clock", "left");
  await jury.waitForFunction(() => document.querySelector("[name=minutes]").value === "");
  await jury.fill("[name=minutes]", "600");
  await press(jury, "Take back");
  await see(jury, "dialog", "the contest ends at once");
  await confirm(jury, "Take back");
  await see(jury, "#clock", "Ended");
  assert.equal(end(), before);
});
