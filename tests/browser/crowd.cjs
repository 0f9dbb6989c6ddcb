// A contest of real size, with made-up people who have long names.
const { EASY, FULL, Judge, WRONG } = require("./judge.cjs");

const PROBLEMS = [..."ABCDEFGHIJKLM"];
const HOUR = 3_600_000;
const LONG_NAME = "Рождественский Сергей Вячеславович (МГУ им. М. В. Ломоносова)";
const SURNAMES = [
  "Рождественский",
  "Преображенский",
  "Константинопольский",
  "Богоявленский",
  "Черноморченко",
  "Александровский",
];
const GIVEN_NAMES = ["Всеволод", "Станислав", "Иннокентий", "Владислав", "Ростислав", "Константин", "Святослав"];
const PATRONYMICS = ["Вячеславович", "Александрович", "Владимирович", "Анатольевич", "Григорьевич"];

function madeUpName(nth) {
  const parts = [SURNAMES, GIVEN_NAMES, PATRONYMICS].map((list) => list[nth % list.length]);
  return `${parts.join(" ")} (МГУ им. М. В. Ломоносова)`;
}

/** Its contestants are `p0`, `p1` and so on. `names` are those of the first few. Four fifths of its time have passed. */
async function crowdedContest(t, { flags = [], hours = 5, count = 120, names = [LONG_NAME] } = {}) {
  const judge = await Judge.start(t);
  const start = Date.now() - 0.8 * hours * HOUR;
  judge.run(
    "contest create c --title",
    "Spring Championship, final round",
    "--start",
    new Date(start).toISOString(),
    "--end",
    `+${hours}h`,
    ...flags,
  );
  for (const group of "ab") judge.write(`tests/data/secret/${group}/1.in`, EASY);
  for (const problem of PROBLEMS) judge.run(`problem create c ${problem} tests --kind solve --group a=40 --group b=60`);
  const rows = Array.from({ length: count }, (_, nth) => `p${nth},"${names[nth] ?? madeUpName(nth)}"`);
  judge.run(`participant import c ${judge.write("roster.csv", `id,name\n${rows.join("\n")}\n`)}`);

  let seed = 1;
  const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  const submissions = [];
  for (let nth = 0; nth < count; nth++) {
    for (const [index, problem] of PROBLEMS.entries()) {
      const chance = (1 - nth / count) * (1 - index / 18);
      let time = start + (0.05 * index + 0.14 * random()) * hours * HOUR;
      for (let tries = 0; tries < 12 && random() < chance + 0.15; tries++) {
        const isRight = random() < chance;
        const answer = isRight ? [FULL, FULL] : [random() < 0.5 ? FULL : WRONG, WRONG];
        submissions.push({ participant: `p${nth}`, problem, answer, time: (time += 10_000) });
        if (isRight) break;
      }
    }
  }
  await judge.submit(submissions);
  return judge;
}

module.exports = { LONG_NAME, PROBLEMS, crowdedContest };
