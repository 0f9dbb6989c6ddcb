// The built binary as a server in a folder of its own, and the commands of its admin.
const { execFileSync, spawn } = require("node:child_process");
const { once } = require("node:events");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const readline = require("node:readline");

const ROOT = path.join(__dirname, "../..");
const BINARY = process.env.SUDOKU_JUDGE_BINARY ?? path.join(ROOT, "target/debug/sudoku-judge");
const ADMIN_TOKEN = "the-admin-token";

const FULL = "123456789456789123789123456231564897564897231897231564312645978645978312978312645";
/** Its only solution is `FULL`. */
const EASY = ".2345678.4.67891.378.123.56231.6.8975648.7231897.3.56431.645.786.59783.2.7831264.";
const WRONG = `2${FULL.slice(1)}`;
/** Another puzzle that `FULL` solves. */
const OTHER = `${FULL.slice(0, 79)}..`;

class Judge {
  static async start(t, ...flags) {
    const judge = Judge.#inNewFolder(t);
    await judge.serve(...flags);
    return judge;
  }

  /** Started as an organiser starts it, with `adminLink` as the terminal shows it. */
  static async atTerminal(t) {
    const judge = Judge.#inNewFolder(t);
    const command = `exec ${BINARY} serve --listen 127.0.0.1:0`;
    judge.server = spawn("script", ["--quiet", "--flush", "--command", command, "/dev/null"], {
      cwd: judge.folder,
      env: { ...process.env, SUDOKU_JUDGE_ADMIN_TOKEN: ADMIN_TOKEN },
    });
    for await (const line of readline.createInterface(judge.server.stdout)) {
      judge.adminLink = /http\S+#link=\w+/.exec(line)?.[0];
      if (judge.adminLink) break;
    }
    judge.server.stdout.resume();
    judge.url = new URL(judge.adminLink).origin;
    return judge;
  }

  static #inNewFolder(t) {
    const judge = new Judge();
    judge.folder = fs.mkdtempSync(path.join(os.tmpdir(), "browser-test-"));
    t.after(async () => {
      await judge.stop();
      fs.rmSync(judge.folder, { recursive: true });
    });
    judge.write("easy.txt", EASY);
    judge.write("other.txt", OTHER);
    return judge;
  }

  /** With the contest `c`, whose problem `A` is to solve `EASY`, and the token of its contestant `ann`. */
  static async playing(t, contestFlags = "--end +1h", ...flags) {
    const judge = await Judge.start(t, ...flags);
    judge.run(`contest create c ${contestFlags}`);
    judge.run("problem create c A --kind solve easy.txt");
    judge.token = judge.enrol("ann");
    return judge;
  }

  /** On a free port at first, and on the same one afterwards. */
  async serve(...flags) {
    const address = this.url ? new URL(this.url).host : "127.0.0.1:0";
    const env = { ...process.env, SUDOKU_JUDGE_ADMIN_TOKEN: ADMIN_TOKEN };
    this.server = spawn(BINARY, ["serve", "--listen", address, ...flags], {
      cwd: this.folder,
      env,
      stdio: ["ignore", "ignore", "pipe"],
    });
    this.url = await new Promise((resolve, reject) => {
      this.server.on("exit", () => reject(new Error("the server has stopped")));
      readline.createInterface(this.server.stderr).on("line", (line) => {
        const url = /listening on (\S+)/.exec(line)?.[1];
        if (url) resolve(url);
      });
    });
  }

  async stop() {
    if (this.server.kill()) await once(this.server, "exit");
  }

  startRunner(t) {
    const runner = spawn(BINARY, ["runner", "--only", "c,python"], { env: this.#environment(), stdio: "ignore" });
    t.after(() => runner.kill());
  }

  #environment() {
    return { ...process.env, SUDOKU_JUDGE_SERVER: this.url, SUDOKU_JUDGE_TOKEN: ADMIN_TOKEN };
  }

  /** The line is split at its spaces, and any further arguments are not. */
  run(line, ...more) {
    const options = { cwd: this.folder, env: this.#environment(), encoding: "utf8", stdio: "pipe" };
    return execFileSync(BINARY, [...line.split(" "), ...more], options);
  }

  write(name, content) {
    const file = path.join(this.folder, name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, content);
    return file;
  }

  /** Writes a zip of these files, by their paths. */
  zip(name, files) {
    for (const [file, content] of Object.entries(files)) this.write(`${name}.files/${file}`, content);
    const cwd = path.join(this.folder, `${name}.files`);
    execFileSync("python3", ["-m", "zipfile", "--create", `../${name}`, ...fs.readdirSync(cwd)], { cwd });
    return path.join(this.folder, name);
  }

  #token(line, ...more) {
    return JSON.parse(this.run(line, ...more, "--json")).credentials[0].token;
  }

  enrol(id, name = id) {
    return this.#token(`participant create c ${id} --name`, name);
  }

  resetToken(id) {
    return this.#token(`participant reset-tokens c ${id}`);
  }

  verdicts() {
    const { submissions } = JSON.parse(this.run("submissions c --json"));
    return submissions.map(({ verdict }) => verdict.replace("VERDICT_", "").toLowerCase());
  }

  /** Calls a method of `ContestService` about the contest `c`, as the admin. */
  async call(method, request) {
    const reply = await fetch(`${this.url}/sudoku_judge.v1.ContestService/${method}`, {
      method: "POST",
      headers: { "content-type": "application/json", authorization: `Bearer ${ADMIN_TOKEN}` },
      body: JSON.stringify({ contestId: "c", ...request }),
    });
    if (!reply.ok) throw new Error(await reply.text());
    return reply.json();
  }

  /** Each submission is `{participant, problem, answer}`, with a `time` in milliseconds unless it is made now. */
  async submit(submissions) {
    const request = ({ participant, problem, answer, time }) => ({
      participantId: participant,
      problemId: problem,
      submitTime: time && new Date(time).toISOString(),
      answers: [answer].flat().map((text, index) => ({ test: index + 1, text })),
    });
    for (let first = 0; first < submissions.length; first += 1000) {
      const requests = submissions.slice(first, first + 1000).map(request);
      const { results } = await this.call("BatchSubmit", { requests });
      const failure = results.find((result) => result.failure)?.failure;
      if (failure) throw new Error(failure.message);
    }
  }
}

module.exports = { Judge, EASY, FULL, OTHER, WRONG, ROOT };
