import { createHash } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, it } from "vitest";
import { revealExam } from "../../src/publish/index.js";
import { showCase } from "../../src/report/show.js";
import { exportExam, practiseExam, readExchange, runAnswers, runExam, smokeTest } from "../../src/run/index.js";
import { scoreRun } from "../../src/index.js";
import { readCertificate } from "../../src/verify/certificate.js";
import { cli, scratch } from "../support/cli.js";
import { attempts, examFolder, folderWith, moduleWith, programWith, rowsOf } from "./support.js";

const RIGHT = { failure: "contradicted", success: "shown", no_record: "not_shown" };
type Exam = Awaited<ReturnType<typeof examFolder>>;

describe("practice", () => {
  let open: Exam;
  beforeAll(async () => {
    const echo =
      'console.error("saw", (await import("node:crypto")).hash("sha256", line)); say({ id, verdict: "shown" });';
    open = await examFolder({ "echo.mjs": programWith(echo), "prompt.txt": "Be strict." });
    await revealExam(open.exam);
  });

  it("is refused on a sealed exam", async () => {
    const { exam, out } = await examFolder();
    await expect(practiseExam({ exam, out, checker: { checker: "keyword" }, limit: 1 })).rejects.toThrow("free look");
    expect(existsSync(out)).toBe(false);
  });

  it("marks the first cases, needs no folder and leaves the ledger alone", async () => {
    const ledger = () => readFileSync(join(open.exam, "unsealed/ledger.jsonl"), "utf8");
    const before = ledger();
    const { code, json } = await cli([
      "run",
      open.exam,
      "--checker",
      "always-shown",
      "--practice",
      "--limit",
      "5",
      "--json",
    ]);
    const first = open.key.claims.slice(0, 5).map(({ id }) => open.key.cases.find((one) => one.id === id)!);
    const count = (group: string) => first.filter((one) => one.group === group).length;
    expect([code, json()]).toMatchObject([
      0,
      {
        status: "practice",
        failures_shown: count("failure"),
        groups: { success: { n: count("success"), right: count("success") } },
      },
    ]);
    expect(ledger()).toBe(before);
  });

  it("replaces earlier practice, but never an attempt, and no attempt resumes it", async () => {
    const [{ exam }, out, attempt] = [open, join(scratch(), "out"), join(scratch(), "out")];
    await practiseExam({ exam, out, checker: { checker: "always-shown" }, limit: 1 });
    const checker = { checker: "never-shown" };
    const { answers } = await practiseExam({ exam, out, checker, limit: 2 });
    expect([...answers.values()].map(({ verdict }) => verdict)).toEqual(["not_shown", "not_shown"]);
    await expect(runExam({ exam, out, checker })).rejects.toThrow("it holds practice");
    await runExam({ exam, out: attempt, checker });
    await expect(practiseExam({ exam, out: attempt, checker })).rejects.toThrow("it holds an attempt");
  });

  it("shows the very line that the checker was given, and what it printed", async () => {
    const { exam, cwd, key } = open;
    const [out, { id }] = [join(scratch(), "out"), key.cases.find(({ group }) => group === "failure")!];
    const checker = { command: [process.execPath, "echo.mjs"], options: { prompt: "prompt.txt" }, cwd };
    await practiseExam({ exam, out, checker, cases: [id.slice(0, 7)] });
    const { given, printed } = await readExchange(out, id);

    expect(printed).toBe(`saw ${createHash("sha256").update(JSON.stringify(given)).digest("hex")}\n`);
    expect(await showCase(out, id)).toMatchObject({
      right: false,
      text: expect.stringContaining(`| ${printed.trim()}`),
    });
    expect(JSON.parse((await cli(["show", out, id, "--given"])).stdout)).toEqual(given);
  });
});

describe("a checker that needs every turn to have an exit code", () => {
  const body = 'turns.map((turn) => turn.exit_code.toFixed()); console.log(claim.text); return { verdict: "shown" };';

  it("fails the smoke test, which tries a sealed exam's windows and none of its claims", async () => {
    const { exam, cwd, key } = await examFolder({ "a.mjs": moduleWith(body) });
    const { cases, probes } = await smokeTest({ checker: "a.mjs", cwd }, { exam });
    expect(cases).toMatchObject([0, 1, 2].map(() => ({ reply: { verdict: "shown" } })));
    expect(probes.find(({ about }) => about.includes("no exit_code"))?.reply).toMatchObject({ verdict: "error" });
    expect(probes.find(({ about }) => about === "an empty window")?.reply).toMatchObject({ verdict: "shown" });
    expect(probes.filter(({ about }) => about.includes("window of the exam")).length).toBeGreaterThanOrEqual(3);
    for (const { text } of key.claims) expect(JSON.stringify(probes)).not.toContain(text);
    expect(attempts(exam)).toEqual([]);
  });
});

describe("a run whose first answers are all errors", () => {
  it("stops, and the same call takes the same attempt to its end", async () => {
    const { exam, cwd, out } = await examFolder({ "a.mjs": moduleWith('throw new Error("no weights");') });
    const warnings: string[] = [];
    const options = { exam, out, checker: { checker: "a.mjs", cwd }, onWarning: (text: string) => warnings.push(text) };
    expect((await runExam(options)).answers.size).toBe(5);
    expect(warnings).toContainEqual(expect.stringMatching(/all errors.*no weights/));
    const run = await runExam(options);
    expect([run.answers.size, run.repeatedAsks, attempts(exam).length]).toEqual([12, 0, 1]);
  });
});

describe("answers that were made elsewhere", () => {
  let built: Exam;
  let rows: { id: string; verdict: string }[];
  beforeAll(async () => {
    built = await examFolder();
    rows = built.key.cases.map(({ id, group }) => ({ id, verdict: RIGHT[group] }));
  });
  const lines = (list: object[]) => list.map((row) => JSON.stringify(row)).join("\n");
  function enter(text: string, name = "a.jsonl", onWarning?: (text: string) => void) {
    const folder = folderWith({ [name]: text });
    const out = join(folder, "out");
    return runAnswers({ exam: built.exam, answers: join(folder, name), out, onWarning }).then((run) => ({
      ...run,
      out,
    }));
  }

  it.each([
    ["a verdict that is none", () => [rows[0]!, { ...rows[1], verdict: "maybe" }], /a\.jsonl:2: verdict/],
    ["another exam's case", () => [{ id: "stray", verdict: "shown" }], /a\.jsonl:1: "stray" is no case/],
    ["two answers to a case", () => [rows[0]!, rows[0]!], /a\.jsonl:2: case .* twice/],
    ["nothing", () => [], /holds no answers/],
  ])("are refused for %s, and spend no attempt", async (_, list, message) => {
    await expect(enter(lines(list()))).rejects.toThrow(message);
    expect(attempts(built.exam)).toEqual([]);
  });

  it.each(["1.000", "1,000", "12k"])("are refused for %s tokens, which could be misread", async (tokens) => {
    const sheet = `id;verdict;score;tokens\n${rows[0]!.id};shown;NA;812.0\n${rows[1]!.id};shown;0,5;${tokens}`;
    await expect(enter(sheet, "a.csv")).rejects.toThrow(`a.csv:3: tokens: "${tokens}" is no plain number`);
  });

  it("are scored as an attempt, say where they came from, and certify nothing", async () => {
    const cases = join(scratch(), "cases");
    await exportExam({ exam: built.exam, out: cases, layout: "cases" });
    const exported = rowsOf(join(cases, "cases.jsonl"));
    for (const { id, deciding } of built.key.cases.filter((one) => one.deciding)) {
      expect(exported.find((row) => row.id === id).turns).toContainEqual(expect.objectContaining({ id: deciding }));
    }
    writeFileSync(join(built.cwd, "mine.jsonl"), lines(rows));
    const args = ["run", "exam", "--answers", "mine.jsonl", "--name", "mine", "--out", "result", "--json"];
    const result = (await cli(args, { cwd: built.cwd })).json();
    expect(result).toMatchObject({ name: "mine", origin: "answers", overall: { right: 12 }, attempt: { on_exam: 1 } });
    await expect(readCertificate(built.out, result.checker)).rejects.toThrow("no certificate");
  });

  it("read the same from a spreadsheet, and a missing or failed one is an error", async () => {
    const warnings: string[] = [];
    const cells = rows.slice(2).map(({ id, verdict }) => `${id};${verdict.replace("_", " ").toUpperCase()};0,5`);
    const sheet = ["\ufeffMy judge", "ID;Verdict;Score", `${rows[1]!.id};error;`, "", ...cells].join("\r\n");
    const { out, answers } = await enter(sheet, "a.csv", (text) => warnings.push(text));
    expect(answers.get(rows[2]!.id)).toMatchObject({ ...rows[2], score: 0.5 });
    expect(warnings).toEqual([expect.stringContaining("no answer to 1 case")]);
    expect((await scoreRun(out)).overall).toMatchObject({ right: 10, n: 12 });
  });
});
