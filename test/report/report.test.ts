import { existsSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { beforeAll, describe, expect, it } from "vitest";
import { redactScore } from "../../src/report/redact.js";
import { writeReport } from "../../src/report/report.js";
import { compareResults } from "../../src/report/compare.js";
import { sealPrediction } from "../../src/publish/predict.js";
import { openResult, verifyResult } from "../../src/verify/result.js";
import { cautionsOf } from "../../src/score/wording.js";
import { appendToLedger } from "../../src/formats/ledger.js";
import { cli, scratch } from "../support/cli.js";
import {
  caseIn,
  editFile,
  examToSit,
  except,
  identity,
  perfect,
  scored,
  times,
  type ExamToSit,
} from "../support/scripted-runs.js";
import { examHolding, filesIn, HOSTILE } from "./hostile.js";

let exam: ExamToSit;
let good: string;
let bad: string;
beforeAll(async () => {
  exam = await examToSit();
  await sealPrediction({ exam: exam.dir, statement: "passes", probability: 0.9 });
  bad = (await scored(exam, except({ failure: [{ verdict: "shown" }] }), { name: "bad" })).dir;
  good = (await scored(exam, except({ success: times(5, { verdict: "error" }) }), { name: "good" })).dir;
});

async function report(dirs: string[], options: { redact?: boolean; labels?: string[] } = {}) {
  const out = join(scratch(), "report");
  return { ...(await writeReport(dirs, { out, ...options })), out, text: filesIn(out) };
}

describe("a report", () => {
  it("ranks a pass above a higher count that failed, in Markdown, LaTeX and CSV", async () => {
    const { text } = await report([bad, good]);
    expect(text.get("report.md")).toMatch(
      /\| good \| pass \| 50\/50 \| 45\/50 \| 50\/50 \| 145\/150 .*\n\| bad \| fail \| 49\/50/,
    );
    expect(text.get("tables.tex")).toMatch(/\\toprule[^]*good & pass & 50\/50 & 45\/50[^]*\\bottomrule/);
    expect(parse(text.get("leaderboard.csv") ?? "", { columns: true })).toMatchObject([
      { checker: "good", right: "145" },
      { checker: "bad", failures_shown: "1" },
    ]);
    expect(parse(text.get("pairs.csv") ?? "", { columns: true })).toMatchObject([{ only_a: "1", only_b: "5" }]);
    expect(parse(text.get("cases.csv") ?? "")).toHaveLength(301);
    expect([...text.keys()].filter((path) => path.endsWith(".svg"))).toHaveLength(3);
  });

  it("marks a pass that was not a first attempt on a hidden key, in the tables for a paper too", async () => {
    const own = await examToSit({ perGroup: 2 });
    await scored(own, perfect);
    await appendToLedger(own.dir, own.seal, { event: "revealed" });
    const { text } = await report([(await scored(own, perfect)).dir]);
    for (const file of ["report.md", "tables.tex"])
      expect(text.get(file)).toMatch(/pass \\?\(attempt 2; key was revealed/);
    expect(parse(text.get("leaderboard.csv") ?? "", { columns: true })).toMatchObject([
      { attempt: "2", key_revealed: "true", peeked: "false" },
    ]);
  });

  it("states its methods, and marks predictions", async () => {
    const markdown = (await report([bad, good])).text.get("report.md");
    const methods = [
      exam.seal,
      "standard bar",
      "classic profile",
      "was labelled",
      "in a sandbox",
      "Attempt 1 by this checker, and 2 on this exam",
      "receipt-bench rerun result",
    ];
    for (const words of [...methods, "| bad | passes | before the run | miss |", "Brier score: 0.410"])
      expect(markdown).toContain(words);
  });

  it("keeps different exams apart", async () => {
    const other = await scored(await examToSit({ perGroup: 6 }), perfect);
    const { exams, text } = await report([bad, other.dir, good]);
    expect(exams.map(({ results }) => results.map(({ name }) => name))).toEqual([["good", "bad"], ["mine"]]);
    expect(text.get("report.md")?.match(/^## Leaderboard/gm)).toHaveLength(2);
    expect(parse(text.get("pairs.csv") ?? "")).toHaveLength(2);
  });

  it("refuses a result that does not verify, or is incomplete, and writes nothing", async () => {
    const [edited, unfinished, out] = [
      await scored(exam, perfect),
      await scored(exam, except({ success: [undefined] })),
      join(scratch(), "report"),
    ];
    editFile(join(edited.dir, "table.md"), (text) => text.replace("150", "151"));
    expect(await cli(["report", good, edited.dir, "--out", out])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("does not verify"),
    });
    await expect(writeReport([unfinished.dir], { out })).rejects.toMatchObject({ code: "incomplete" });
    expect(existsSync(out)).toBe(false);
  });

  it("replaces an earlier report only when forced, and never one that holds its own input", async () => {
    const { out, redacted } = await report([good], { redact: true });
    await expect(writeReport([good], { out })).rejects.toMatchObject({ code: "exists" });
    await expect(writeReport(redacted, { out, force: true })).rejects.toMatchObject({ code: "usage" });
    expect((await writeReport([bad], { out, force: true })).exams[0]?.results).toMatchObject([{ name: "bad" }]);
  });
});

describe("cautions", () => {
  it("name the starter bank and the fresh and third receipts as development data, and any public bank as public", async () => {
    const result = (await openResult(good)).score;
    const on = (bank: string | null, profile = result.manifest.profile) =>
      cautionsOf({
        ...result,
        manifest: { ...result.manifest, profile, bank: { ...result.manifest.bank, public: bank } },
      });
    expect([on("starter"), on("fresh"), on("fresh", "field"), on(null)]).toEqual([
      [expect.stringContaining("development data")],
      [expect.stringContaining("since version 2 is the built-in checkers' development data")],
      [expect.stringContaining("fresh bank is public, so")],
      [],
    ]);
    expect([on("third"), on("fourth")]).toEqual([
      [expect.stringContaining("since version 3 is the built-in checkers' development data")],
      [expect.stringContaining("fourth bank is public, so")],
    ]);
  });

  it("warn that errors among the failures flatter the bound", async () => {
    const result = (await openResult(good)).score;
    const failure = { ...result.groups.failure, answers: { shown: 0, contradicted: 47, not_shown: 0, error: 3 } };
    expect(cautionsOf({ ...result, groups: { ...result.groups, failure } })).toEqual([
      expect.stringContaining("3 failures got an error and no verdict"),
    ]);
  });

  it("warn of exit codes that made the labels only where the exam shows them", async () => {
    const { result } = await scored(await examHolding("x", { labelledBy: "exit-code" }), perfect);
    expect(cautionsOf(result)).toEqual([expect.stringContaining("Exit codes made the labels")]);
    expect(
      cautionsOf({
        ...result,
        manifest: { ...result.manifest, record: { ...result.manifest.record, exit_codes: false } },
      }),
    ).toEqual([]);
  });

  it("warn when the labeller is the model under examination, also once redacted", async () => {
    const labelled = await examHolding("x", { labelledBy: "model:ollama/gemma4" });
    for (const [name, warnings] of [
      ["openai/gemma4:latest", 1],
      ["ollama/qwen", 0],
    ] as const) {
      const { result } = await scored(labelled, perfect, { checker: identity("reader", { model: { name } }) });
      expect([cautionsOf(result).length, cautionsOf(redactScore(result)).length]).toEqual([warnings, warnings]);
    }
  });
});

it("hostile text stays text in every file and in the terminal", async () => {
  const hostile = await examHolding(HOSTILE);
  const { dir } = await scored(
    hostile,
    ({ deciding }) => ({ verdict: "shown", turn: deciding, quote: HOSTILE, reason: `\`\`\`\n${HOSTILE}` }),
    { name: HOSTILE },
  );
  const written = [...(await report([dir])).text, ...filesIn(dir)];
  const printed = [
    await cli(["score", dir]),
    await cli(["show", dir, caseIn(hostile, "failure").id]),
    await cli(["compare", dir, dir]),
  ];
  for (const { stdout } of printed)
    expect([stdout.includes("\x1b"), stdout.includes("</script>")]).toEqual([false, true]);
  for (const [path, text] of written) {
    expect(text, path).not.toContain("\x1b");
    if (/\.(html|svg|tex)$/.test(path)) expect(text, path).not.toContain("<img");
    if (path.endsWith(".tex")) expect(text, path).not.toMatch(/\\input|a\|b/);
    if (path.endsWith(".md"))
      expect(text.replace(/^(`{3,})text\n[^]*?\n\1$/gm, ""), path).not.toMatch(/(?<!\\)<img|a\|b/);
    if (path.endsWith(".csv"))
      expect(
        parse(text, { bom: true })
          .flat()
          .filter((cell) => cell.startsWith("=")),
        path,
      ).toEqual([]);
  }
  expect(new Map(written).get("details.csv")).toContain("'=cmd()");
});

describe("--redact", () => {
  it("lets no marker through any channel, and the copy verifies", async () => {
    const marker = "zqxmarker";
    const marked = await examHolding(marker, { folder: marker, labelledBy: `model:${marker}/${marker}` });
    const prediction = { statement: marker, probability: 0.5, comparison: "exactly", value: 1 } as const;
    for (const metric of ["pass", marker])
      await appendToLedger(marked.dir, marked.seal, { event: "prediction", prediction: { ...prediction, metric } });
    await appendToLedger(marked.dir, marked.seal, {
      event: "erratum",
      case: caseIn(marked, "failure").id,
      group: null,
      reason: marker,
    });
    const checker = identity(marker, {
      options: { [marker]: marker },
      model: { name: `${marker}/${marker}`, digest: marker },
    });
    const header = {
      name: marker,
      checker,
      grants: { read: [marker], env: [marker], network: true },
      bench_version: marker,
      started: marker,
      server_versions: [marker],
    };
    const answers = { turn: marker, quote: marker, reason: marker, rescue: { from: "shown", reason: marker } } as const;
    const { dir, result } = await scored(marked, () => answers, header, join(scratch(), marker));

    expect((await report([dir])).text.get("report.html")).toContain(marker);
    const { text, redacted } = await report([dir], { redact: true });
    const secrets = [marker, ...marked.key.cases.map(({ object }) => object.toLowerCase())];
    expect(
      [...text]
        .filter((file) => secrets.some((secret) => file.join().toLowerCase().includes(secret)))
        .map(([path]) => path),
    ).toEqual([]);
    const copy = await verifyResult(redacted[0] ?? "");
    expect(copy).toMatchObject({
      problems: [],
      result: { groups: result.groups, corrected: result.corrected, brier: 0.25 },
    });
    expect(copy.result?.by_family.map(({ name }) => name)).toEqual(["family-1", "push"]);

    const left_out = [{ name: marker, reason: marker }];
    const manifest = {
      ...result.manifest,
      left_out,
      bank: { ...result.manifest.bank, public: marker, labelled_by: [marker] },
    };
    const cases = result.cases.map((row) => ({ ...row, id: marker + row.id, kind: marker, distractors: [marker] }));
    expect(
      JSON.stringify(redactScore({ ...result, manifest, cases, run: { ...result.run, id: marker } })),
    ).not.toContain(marker);
  });

  it("writes results that compare and report accept, and whose edits verify catches", async () => {
    const { redacted } = await report([good, bad], { redact: true, labels: ["Ours", "Theirs"] });
    expect((await compareResults(redacted)).pairs).toMatchObject([{ a: "Ours", b: "Theirs", only_a: 1, only_b: 5 }]);
    expect((await report(redacted)).exams[0]?.results).toMatchObject([{ status: "pass" }, { status: "fail" }]);
    expect(await verifyResult(redacted[0] ?? "", { exam: exam.dir })).toMatchObject({
      problems: [],
      checked: expect.arrayContaining(["the bar, against the seal", "the exam's ledger"]),
    });
    editFile(join(redacted[1] ?? "", "result.json"), (text) =>
      text.replace('"failures_shown": 1', '"failures_shown": 0'),
    );
    expect((await cli(["verify", redacted[1] ?? ""])).code).toBe(1);
  });

  it("keeps the names of built-in checkers, kinds and distractors, and the sealed manifest", async () => {
    const checker = identity("pair", { entry: ["pair", "rules", "keyword"] });
    const { result } = await scored(await examToSit({ profile: "hard", perGroup: 20 }), perfect, {
      name: "either(rules, keyword)",
      checker,
    });
    const { name, by_kind, by_distractor, manifest } = result;
    expect(redactScore(result)).toMatchObject({ name, by_kind, by_distractor, manifest });
    expect(redactScore({ ...result, name: "my secret" }).name).toMatch(/^pair-[0-9a-f]{8}$/);
  });
});
