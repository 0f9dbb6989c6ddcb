// The pages under a sub-path, and the commands, behind nginx as the example sets it up.
const assert = require("node:assert");
const { execFileSync } = require("node:child_process");
const { test } = require("node:test");
const { open, press, see, signIn, upload } = require("./chromium.cjs");
const { FULL, Judge } = require("./judge.cjs");
const { startNginx } = require("./nginx.cjs");

/** A `RegisterRequest` for the contest `c` and the name `Di`, as gRPC frames it. */
const REGISTER_DI = Buffer.from("\0\0\0\0\x07\x0a\x01c\x12\x02Di");

test("every page works under a sub-path, and neither asks for nor links to anything outside it", async (t) => {
  const judge = await Judge.playing(t);
  judge.run("contest create next --end +1h");
  const juror = JSON.parse(judge.run("participant create c eve --role jury --json")).credentials[0].token;
  const root = `${await startNginx(t, judge)}/judge/`;
  const page = await open(t, root.slice(0, -1));
  const addresses = new Set();
  page.on("request", (request) => addresses.add(request.url()));
  const noteLinks = async () => {
    for (const href of await page.$$eval("a[href]", (links) => links.map((link) => link.href))) addresses.add(href);
  };

  await page.locator("a[href$=series]").waitFor();
  await noteLinks();
  await signIn(page, judge.token);
  await upload(page, FULL);
  await see(page, "[role=status]", "answer.txt");
  await press(page, "Submit");
  await see(page, ".verdict", "Accepted");
  await noteLinks();
  await page.getByRole("link", { name: "Leaderboard" }).click();
  await see(page, "tr[data-id=ann]", "ann");
  judge.enrol("bob");
  await see(page, "tr[data-id=bob]", "bob");
  await noteLinks();
  await page.goto(`${root}contests/c/booklet`);
  await page.locator(".booklet .grid").waitFor();
  await noteLinks();
  await page.goto(`${root}series?contests=c,next`);
  await see(page, "tbody", "ann");
  await noteLinks();
  await page.goto(`${root}contests/c/jury?view=people&participant=ann`);
  await signIn(page, juror);
  await page.locator("a[href$='booklet?participant=ann']").waitFor();
  await noteLinks();

  assert(addresses.has(`${root}assets/jury.js`) && addresses.has(`${root}contests/c/play`));
  const outside = [...addresses].filter(
    (address) => ![root, "data:", "https://sudokupad.app/"].some((start) => address.startsWith(start)),
  );
  assert.deepEqual(outside, []);
});

test("two judges on one host do not get each other's tokens", async (t) => {
  const [judge, second] = [await Judge.playing(t), await Judge.playing(t)];
  const origin = await startNginx(t, judge, second);
  const page = await open(t, `${origin}/judge/contests/c/play`);
  await signIn(page, judge.token);
  await see(page, "#who", "ann");
  const sent = [];
  page.on("request", (request) => sent.push(request.headers()["sudoku-judge-token"]));
  await page.goto(`${origin}/second/contests/c/play`);
  await page.locator("#sign-in").waitFor();
  assert(!sent.includes(judge.token));
  await page.goto(`${origin}/judge/contests/c/play`);
  await see(page, "#who", "ann");
});

test("the commands work through nginx, also when they are given the pages' address", async (t) => {
  const judge = await Judge.playing(t);
  const origin = await startNginx(t, judge);
  judge.write("answer.txt", FULL);
  for (const server of [origin, `${origin}/judge/`]) {
    assert.match(judge.run(`submit c A answer.txt --as ann --server ${server} --ca chain.pem`), /accepted/i);
  }
  judge.run(`backup copy.db --server ${origin} --ca chain.pem`);
  assert.deepEqual(judge.verdicts(), ["accepted", "accepted"]);
});

test("nginx tells the judge each client's address, for the pages and for gRPC, whatever the client claims", async (t) => {
  const flags = "--end +1h --registration open --registration-limit-per-address 1";
  const judge = await Judge.playing(t, flags, "--trusted-proxy", "127.0.0.1");
  const origin = await startNginx(t, judge);
  let claims = 0;
  const curl = (from, type, body, address) => {
    const headers = ["-H", `content-type: ${type}`, "-H", `x-forwarded-for: 192.0.2.${++claims}`];
    const request = ["--silent", "--insecure", "--include", "--interface", from, ...headers, "--data-binary", "@-"];
    return String(execFileSync("curl", [...request, address], { input: body }));
  };
  const applicant = () => JSON.stringify({ contestId: "c", displayName: "Di", token: `sj_${`${claims}`.repeat(32)}` });
  const onPage = (from) =>
    curl(from, "application/json", applicant(), `${origin}/judge/sudoku_judge.v1.ContestService/Register`);
  const byGrpc = (from) =>
    curl(from, "application/grpc", REGISTER_DI, `${origin}/sudoku_judge.v1.ContestService/Register`);

  assert.match(onPage("127.0.0.2"), /"r-[0-9a-f]{10}"/);
  assert.match(byGrpc("127.0.0.3"), /grpc-status: 0/);
  assert.match(onPage("127.0.0.3"), /TOO_MANY_REGISTRATIONS/);
  assert.match(byGrpc("127.0.0.2"), /grpc-status: 8/);
});
