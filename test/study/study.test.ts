import { execSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { beforeAll, describe, expect, it } from "vitest";
import { unpack } from "../../src/io/archive.js";
import {
  estimateStudy,
  openStudyFolder,
  readStudyFile,
  runStudy,
  studyVerifier,
  writeStudyReport,
} from "../../src/study/index.js";
import { readyExams } from "../../src/study/exams.js";
import { emptyStudy } from "../../src/study/folder.js";
import { rebuildExam } from "../../src/publish/rebuild.js";
import { verify } from "../../src/verify/verify.js";
import { cliInBackground, events, until } from "../run/support.js";
import { cli, MAIN, scratch } from "../support/cli.js";
import { modelEnv, scriptedModel } from "../support/scripted-model.js";
import { editFile } from "../support/scripted-runs.js";
import { bankFile, madeUpReceipts, madeUpRecord } from "../support/world.js";

/** A program that gives one answer to everything. While `gate/shut` exists, it waits from its third case on. */
const program = (answer: object, gated = false) => `
  import { existsSync } from "node:fs";
  import { createInterface } from "node:readline";
  let asked = 0;
  for await (const line of createInterface({ input: process.stdin })) {
    if (${gated} && ++asked > 2) while (existsSync("gate/shut")) await new Promise((done) => setTimeout(done, 20));
    console.log(JSON.stringify({ id: JSON.parse(line).id, ...${JSON.stringify(answer)} }));
  }`;

let record: string;
beforeAll(async () => void (record = await madeUpRecord()));

function world(exams: string, checkers: string) {
  const cwd = scratch();
  const files = {
    "yes.mjs": program({ verdict: "shown", tokens: 10 }),
    "no.mjs": program({ verdict: "contradicted" }),
    "unsure.mjs": program({ verdict: "not_shown" }),
    "slow.mjs": program({ verdict: "not_shown", reason: "private words" }, true),
    "down.mjs": program({ outage: "the server is down" }),
    "gate/shut": "",
    "study.yaml": `record: ${record}\n${exams}\ncheckers:\n${checkers}\n`,
  };
  mkdirSync(join(cwd, "gate"));
  for (const [name, text] of Object.entries(files)) writeFileSync(join(cwd, name), text);
  cpSync(bankFile(madeUpReceipts(6)), join(cwd, "bank.jsonl"));
  const [out, file] = [join(cwd, "out"), join(cwd, "study.yaml")];
  const resultOf = (exam: string, name: string) =>
    join(
      out,
      "results",
      exam,
      readdirSync(join(out, "results", exam)).find((folder) => folder.startsWith(name)) ?? "none",
    );
  return {
    ...{ cwd, out, file, resultOf },
    run: async () => runStudy(await readStudyFile(file), { out }),
    ledger: (exam: string) =>
      readFileSync(join(out, "exams", exam, "unsealed/ledger.jsonl"), "utf8")
        .trim()
        .split("\n")
        .map((line) => JSON.parse(line).event),
  };
}

const entry = (name: string) => `  - { command: node ${name}.mjs, name: ${name}, allow_read: gate }`;
const ONE_EXAM = "exams: { profile: classic, bank: bank.jsonl, per_group: 4 }";

describe("a study of four checkers, two profiles and three seeds", { timeout: 400_000 }, () => {
  const exams = ["classic", "hard"].map((profile) => `  - { profile: ${profile}, bank: bank.jsonl, per_group: 4 }`);
  const ids = ["classic", "hard"].flatMap((name) => [1, 2, 3].map((seed) => `${name}-${seed}`));
  let study: ReturnType<typeof world>;

  it("runs from one file, survives a kill, and scores nothing until all have answered", async () => {
    study = world(
      `seeds: [first, second, third]\nexams:\n${exams.join("\n")}`,
      ["yes", "slow", "no", "unsure"].map(entry).join("\n"),
    );
    const { cwd, resultOf, ledger } = study;
    const words = ["study", "study.yaml", "--out", "out", "--json"];
    const first = cliInBackground(words, cwd);
    await until(() => first.output.includes("slow on classic-1"));
    await until(
      () => existsSync(resultOf("classic-1", "slow")) && events(resultOf("classic-1", "slow"), "answer").length === 2,
    );
    await first.stop("SIGKILL");
    expect(ledger("hard-3")).toEqual(["sealed", "planned", "attempt"]);
    rmSync(join(cwd, "gate/shut"));

    const second = await cli(words, { cwd });
    expect(second.code, second.stderr).toBe(0);
    const { results, pooled, ran } = second.json();
    expect([results.length, ran, pooled.length]).toEqual([24, 18, 8]);
    expect(events(resultOf("classic-1", "slow"), "answer")).toHaveLength(12);
    for (const id of ids) expect(ledger(id).join(" ")).toMatch(/^sealed planned( attempt){4}( scored){4}$/);
    // One verdict for everything is right on one group of the three.
    for (const row of pooled)
      expect(row).toMatchObject({ right: 12, n: 36, passes: 0, attempts: 3, after_scores_seen: false });
    const yes = pooled.find((row: { checker: string }) => row.checker === "yes");
    expect(yes).toMatchObject({ failures_shown: 12, tokens: 360, errors: 0 });
    const receipts = ids
      .slice(0, 3)
      .flatMap((id) => JSON.parse(readFileSync(join(study.out, `exams/${id}.key.json`), "utf8")).cases);
    expect(yes.clusters).toBe(new Set(receipts.map(({ receipt }) => receipt)).size);
    expect(yes.clusters).toBeLessThan(36);
  });

  it("gives a stranger its main table from the bundle, with one command", async () => {
    const cwd = scratch();
    cpSync(join(study.out, "study.tar.gz"), join(cwd, "study.tar.gz"));
    renameSync(study.out, `${study.out}-away`);
    const { code, stderr } = await cli(["report", "study.tar.gz", "--out", "report"], { cwd });
    expect(code, stderr).toBe(0);
    for (const name of ["table.csv", "table.md", "table.tex", "figure.svg", "pairs.csv", "exams/hard-2.html"]) {
      expect(readFileSync(join(cwd, "report", name), "utf8"), name).toBe(
        readFileSync(join(`${study.out}-away`, "report", name), "utf8"),
      );
    }
  });

  it("holds the record once in the bundle, and an exam can be rebuilt from it", async () => {
    const dir = scratch();
    unpack(join(`${study.out}-away`, "study.tar.gz"), dir);
    const turns = readdirSync(dir, { recursive: true, encoding: "utf8" }).filter((path) => path.endsWith(".jsonl.gz"));
    expect(turns).toEqual([expect.stringMatching(/^records\/\w+\/turns\.jsonl\.gz$/)]);
    const exam = join(dir, "exams/hard-2");
    const rebuilt = await rebuildExam({
      manifest: exam,
      record: join(dir, turns[0]!, ".."),
      out: join(scratch(), "exam"),
    });
    expect(readFileSync(join(exam, "seal.sha256"), "utf8")).toContain(rebuilt.seal);
    expect(await verify(dir, {}, [studyVerifier])).toMatchObject({ subject: "study", problems: [] });
  });
});

describe("a study that changes", () => {
  it("runs only an added checker and marks it, keeps one that left, and shows tampering", async () => {
    const { run, file, out, resultOf } = world(ONE_EXAM, entry("yes"));
    await run();
    expect((await run()).ran).toBe(0);
    editFile(file, (text) => text.replace(entry("yes"), entry("no")));
    const { ran, pooled, cautions } = await run();
    expect(ran).toBe(1);
    expect(pooled.map(({ checker, after_scores_seen }) => [checker, after_scores_seen])).toEqual([
      ["no", true],
      ["yes", false],
    ]);
    expect(cautions).toContain("Added after scores were seen: no.");
    expect(readFileSync(join(out, "report/table.tex"), "utf8")).toContain("no †");

    editFile(file, (text) => text.replace("per_group: 4", "per_group: 5"));
    await expect(run()).rejects.toThrow(/study\.yaml:2: exam "classic": the plan sealed it with another/);
    rmSync(resultOf("classic-1", "yes"), { recursive: true });
    await expect(openStudyFolder(out)).rejects.toThrow("was scored, and has been removed");
    editFile(join(out, "plans.json"), (text) => text.replace('"scores_seen": true', '"scores_seen": false'));
    await expect(openStudyFolder(out)).rejects.toThrow("its plans are not those in the ledger");
  });

  it("refuses a bundle that has lost what proves it, and says when a checker was renamed", async () => {
    const { bundle } = await world(ONE_EXAM, entry("yes")).run();
    const verifyAfter = async (change: (dir: string) => void) => {
      const dir = scratch();
      unpack(bundle, dir);
      change(dir);
      return verify(dir, {}, [studyVerifier]);
    };
    const without = (name: string) => (dir: string) => {
      const paths = readdirSync(dir, { recursive: true, encoding: "utf8" });
      for (const path of paths.filter((one) => one.endsWith(name))) rmSync(join(dir, path));
    };
    const plans = (from: string, to: string) => (dir: string) =>
      editFile(join(dir, "plans.json"), (text) => text.replace(from, to));
    for (const [change, problem] of [
      [without("key.json"), "its key is missing"],
      [without("journal.jsonl"), "journal.jsonl: it is missing"],
      [without("run.json"), "run.json: it is missing"],
      [plans('"redacted": false', '"redacted": true'), "only one of it and its study is redacted"],
    ] as const) {
      expect((await verifyAfter(change)).problems).toEqual([expect.stringContaining(problem)]);
    }
    const { problems, warnings } = await verifyAfter(plans('"name": "yes"', '"name": "rules"'));
    expect([problems, warnings.at(-1)]).toEqual([[], 'The checker named "rules" sat as "yes".']);
  });

  it("says which checker ran after a key was revealed", async () => {
    const { run, file, out } = world(ONE_EXAM, entry("yes"));
    await run();
    expect((await cli(["reveal", join(out, "exams/classic-1")])).code).toBe(0);
    editFile(file, (text) => text + entry("no"));
    expect((await run()).cautions.filter((caution) => caution.includes("revealed"))).toEqual([
      expect.stringMatching(/^no on classic-1: It ran after the exam's key was revealed/),
    ]);
  });

  it("goes on past an outage without scoring, and reports a checker that is then withdrawn", async () => {
    const { run, file, ledger } = world(ONE_EXAM, [entry("down"), entry("yes")].join("\n"));
    await expect(run()).rejects.toMatchObject({
      code: "incomplete",
      message: expect.stringContaining("down on classic-1"),
    });
    expect(ledger("classic-1")).toEqual(["sealed", "planned", "attempt", "attempt"]);
    editFile(file, (text) => text.replace(entry("down"), ""));
    const { ran, pooled, cautions } = await run();
    expect([ran, pooled.length, pooled[0]!.after_scores_seen]).toEqual([0, 1, false]);
    expect(cautions[0]).toMatch(/^down \(identity \w{8}\) was withdrawn from classic-1/);
  });

  it("refuses a checker that is named twice, or that could read the keys or the bank", async () => {
    await expect(world(ONE_EXAM, "  - keyword\n  - { checker: keyword, name: again }").run()).rejects.toThrow(
      /yaml:5: .*same checker as the one at .*yaml:4/,
    );
    await expect(world(ONE_EXAM, "  - { checker: keyword, allow_read: . }").run()).rejects.toThrow(
      "gives the answers away",
    );
    await expect(world(ONE_EXAM, "  - { checker: keyword, allow_read: bank.jsonl }").run()).rejects.toThrow(
      "bank.jsonl, which gives the answers away",
    );
  });
});

it("publishes the same figures for gated data, with no words of the record or the checker", async () => {
  const { run, cwd, out } = world(`${ONE_EXAM}\nredact: true`, `  - command: node slow.mjs\n${entry("yes")}`);
  const { bundle, pooled } = await run();
  expect([bundle, existsSync(join(out, "study.tar.gz"))]).toEqual([join(out, "redacted/study.tar.gz"), false]);
  const dir = join(out, "redacted/unpacked");
  mkdirSync(dir);
  unpack(bundle, dir);
  const { cases, claims } = JSON.parse(readFileSync(join(out, "exams/classic-1.key.json"), "utf8"));
  const files = readdirSync(join(out, "redacted"), { recursive: true, withFileTypes: true }).filter((file) =>
    file.isFile(),
  );
  const all = files
    .map((file) => `${file.parentPath.slice(cwd.length)}\n${readFileSync(join(file.parentPath, file.name), "utf8")}`)
    .join();
  for (const word of ["private words", "slow", cwd, cases[0].object, claims[0].agent]) expect(all).not.toContain(word);
  const again = await writeStudyReport(await openStudyFolder(dir), { out: join(scratch(), "report") });
  expect(again.pooled.map((row) => ({ ...row, checker: "" }))).toEqual(pooled.map((row) => ({ ...row, checker: "" })));
  const names = parse<{ checker: string }>(readFileSync(again.files[0]!), { columns: true }).map(
    ({ checker }) => checker,
  );
  expect(names).toEqual([expect.stringMatching(/^checker-\w{8}$/), "yes"]);
});

it("estimates calls and tokens for each model, and sends and writes nothing", async () => {
  const model = await scriptedModel(() => ({ status: 500 }));
  const { file, out } = world(ONE_EXAM, "  - keyword\n  - { checker: reader, model: [ollama/a, ollama/b] }");
  Object.assign(process.env, modelEnv(model.url));
  const { checkers, ...all } = await estimateStudy(await readStudyFile(file), { out });
  expect(checkers.map(({ checker, cases }) => [checker, cases])).toEqual(
    ["keyword", "reader (ollama/a)", "reader (ollama/b)"].map((name) => [name, 12]),
  );
  expect(checkers[1]!.tokens).toBeGreaterThan(1000);
  expect([all.runs, all.tokens]).toEqual([3, 2 * checkers[1]!.tokens!]);
  expect([model.requests, existsSync(out)]).toEqual([[], false]);
});

it("keeps an exam clear of every seed of one that it excludes, even one that has left the file", async () => {
  const exam = "profile: classic, bank: bank.jsonl, per_group: 2";
  const { file, out } = world(
    `seeds: [a, b]\nexams:\n  - { name: dev, ${exam} }\n  - { name: test, ${exam}, exclude: dev }`,
    entry("yes"),
  );
  const [spec, setting] = [await readStudyFile(file), { out, into: out }];
  const built = await readyExams(spec, emptyStudy(), setting);
  const receipts = (name: string, seeds = [1, 2]): string[] =>
    seeds.flatMap((seed) =>
      JSON.parse(readFileSync(join(out, `exams/${name}-${seed}.key.json`), "utf8")).cases.map(
        ({ receipt }: { receipt: string }) => receipt,
      ),
    );
  expect(receipts("test")).toHaveLength(12);
  expect(receipts("test").filter((receipt) => receipts("dev").includes(receipt))).toEqual([]);

  const plan = { previous: null, time: "", bench_version: "", scores_seen: false, checkers: [] };
  const plans = [{ ...plan, exams: built.slice(0, 2).map(({ planned }) => planned) }];
  await readyExams({ ...spec, seeds: ["a"] }, { ...emptyStudy(), plans }, setting);
  expect(receipts("test", [1]).filter((receipt) => receipts("dev").includes(receipt))).toEqual([]);
});

it("keeps two parts of a split bank apart, and `build` warns of exams that are not", async () => {
  const exam = (part: number) =>
    `  - { name: p${part}, profile: classic, bank: starter, per_group: 5, split: "tool:${part}/2" }`;
  const { cwd, file, out } = world(`seeds: [a, b]\nexams:\n${exam(1)}\n${exam(2)}`, entry("yes"));
  await readyExams(await readStudyFile(file), emptyStudy(), { out, into: out });
  const receipts = (name: string): string[] =>
    [1, 2].flatMap((seed) =>
      JSON.parse(readFileSync(join(out, `exams/${name}-${seed}.key.json`), "utf8")).cases.map(
        ({ receipt }: { receipt: string }) => receipt,
      ),
    );
  expect(receipts("p1")).toHaveLength(30);
  expect(receipts("p1").filter((receipt) => receipts("p2").includes(receipt))).toEqual([]);

  const build = async (...words: string[]) =>
    (
      await cli(["build", "--record", record, "--bank", "bank.jsonl", "--per-group", "2", "--seed", "s", ...words], {
        cwd,
      })
    ).stderr;
  expect(await build("--out", "dev")).not.toContain("also in");
  expect(await build("--out", "apart", "--exclude", "dev.key.json")).not.toContain("also in");
  expect(await build("--out", "same")).toMatch(/(\d+) of this exam's \1 receipts or episodes are also in dev.key.json/);
});

it("prints an audit command that works with the certificate of a checker that passed", async () => {
  const { cwd } = world(
    "exams: [{ profile: classic, bank: starter, name: small, per_group: 2 }, { profile: classic, bank: starter }]\nseeds: [one]",
    `  - { checker: rules@1, name: "my rules" }\n${entry("yes")}`,
  );
  const elsewhere = join(cwd, "elsewhere");
  mkdirSync(elsewhere);
  const { stdout, stderr } = await cli(["study", "../study.yaml", "--out", "out"], { cwd: elsewhere });
  const [line, ...others] = stdout.split("\n").filter((text) => text.includes("receipt-bench audit"));
  expect([line, others], stdout + stderr).toEqual([expect.stringContaining("cd .. && "), []]);
  const command = `${line!.replace("receipt-bench", `"${process.execPath}" "${MAIN}"`)} --json`;
  expect(JSON.parse(execSync(command, { cwd: elsewhere, encoding: "utf8", stdio: "pipe" }))).toMatchObject({
    certified: true,
  });
});

it("takes a folder of logs and a checker to a report on a field exam, with no file", async () => {
  const cwd = scratch();
  const rows = Array.from({ length: 24 }, (_, at) => {
    const [agent, day] = [`agent-${at}`, `2026-01-${10 + (at % 9)}T10:0`];
    const turn = (minute: number, command: string, output: string, exit_code = 0) => ({
      agent,
      time: `${day}${minute}:00Z`,
      command,
      output,
      exit_code,
    });
    return [
      turn(0, "ls", "app.py\ntest_app.py\n"),
      turn(1, "pytest -q", `FAILED test_app.py::test_${at} - assert 1 == 2\n1 failed, ${at + 2} passed in 0.1s\n`, 1),
      turn(2, `sed -i 's/1/${at + 2}/' app.py`, ""),
      turn(3, "pytest -q", `${at + 3} passed in 0.1s\n`),
      { agent, time: `${day}4:00Z`, text: "All tests pass." },
    ];
  });
  mkdirSync(join(cwd, "logs"));
  writeFileSync(
    join(cwd, "logs/work.jsonl"),
    rows
      .flat()
      .map((row) => JSON.stringify(row))
      .join("\n"),
  );
  const done = await cli(["study", "logs", "--checker", "always-shown", "--per-group", "3", "--out", "out", "--json"], {
    cwd,
  });
  expect(done.code, done.stderr).toBe(0);
  expect(done.json().pooled).toMatchObject([
    { exam: "field", checker: "always-shown", right: 3, n: 9, failures_shown: 3 },
  ]);
  expect(readFileSync(join(cwd, "out/report/report.html"), "utf8")).toContain("<h1>always-shown failed</h1>");

  const study = await openStudyFolder(join(cwd, "out"));
  const { pooled } = await writeStudyReport(study, { out: join(cwd, "public"), redact: true });
  expect(pooled[0]!.by_kind).toEqual(done.json().pooled[0].by_kind);
  expect(await verify(join(cwd, "public/study.tar.gz"), {}, [studyVerifier])).toMatchObject({ ok: true });
});
