import { existsSync, mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { create, extract } from "tar";
import { beforeAll, describe, expect, it } from "vitest";
import { bundleResult } from "../../src/publish/bundle.js";
import { consentedChecker } from "../../src/publish/consent.js";
import { rerunResult } from "../../src/publish/rerun.js";
import { revealExam } from "../../src/publish/reveal.js";
import { verify } from "../../src/verify/verify.js";
import { readRun } from "../../src/formats/run-journal.js";
import { runExam } from "../../src/run/run.js";
import type { CheckerSpec } from "../../src/checker/spec.js";
import { scoreRun } from "../../src/publish/score-run.js";
import { cli, scratch } from "../support/cli.js";
import { madeUpExam, madeUpRecord } from "../support/world.js";

async function sat(checker: CheckerSpec) {
  const built = await madeUpExam({ perGroup: 2 });
  const result = join(scratch(), "result");
  await runExam({ exam: built.exam, checker, out: result });
  await scoreRun(result);
  return { ...built, result };
}

function checkerFile(verdict: string) {
  const path = join(scratch(), "mine.mjs");
  writeFileSync(path, `export default { name: "mine", check: () => ({ verdict: ${verdict} }) };\n`);
  return path;
}

describe("rerunning a built-in checker", () => {
  let run: Awaited<ReturnType<typeof sat>>;
  beforeAll(async () => void (run = await sat({ checker: "keyword" })));

  it("needs no flag, finds the same answers, and adds nothing to the ledger", async () => {
    const ledger = readFileSync(join(run.exam, "unsealed/ledger.jsonl"), "utf8");
    const { code, json } = await cli(["rerun", run.result, "--json"]);
    expect([code, json()]).toMatchObject([0, { status: "same", answered: 6, checker_changes: [], changed: [] }]);
    expect(readFileSync(join(run.exam, "unsealed/ledger.jsonl"), "utf8")).toBe(ledger);
  });

  it("is no way to try another checker on an exam that is not spent, or to pack its key", async () => {
    await expect(rerunResult(run.result, { checker: { checker: "never-shown" } })).rejects.toThrow("another checker");
    await expect(bundleResult(run.result, { out: join(scratch(), "b.tar.gz") })).rejects.toThrow("not been revealed");
  });

  it("does not take the first run for its own rerun", async () => {
    await expect(rerunResult(run.result, { out: run.result })).rejects.toThrow("holds the first run");
  });

  it("names no model, and so sends no key, on the result's word", async () => {
    const { header } = await readRun(run.result);
    const asking = { ...header, checker: { ...header.checker, model: { name: "anthropic/any" } } };
    expect(() => consentedChecker(asking, run.result, { trust: true })).toThrow("nothing is sent unless you name one");
    const smuggling = { ...header, checker: { ...header.checker, options: { model: "anthropic/any" } } };
    expect(JSON.stringify(consentedChecker(smuggling, run.result, { trust: true }))).not.toContain("anthropic");
  });
});

describe("a bundle of a stranger's checker", () => {
  let run: Awaited<ReturnType<typeof sat>>;
  let bundle: string;
  beforeAll(async () => {
    process.env.BENCH_TEST_VERDICT = "shown";
    const checker = checkerFile('process.env.BENCH_TEST_VERDICT ?? "not_shown"');
    run = await sat({ checker, allowEnv: ["BENCH_TEST_VERDICT"] });
    rmSync(checker);
    await revealExam(run.exam);
    bundle = (await bundleResult(run.result, { out: join(scratch(), "b.tar.gz") })).file;
  });

  it("unpacks to an exam and a result that verify, with the key and the checker's file", async () => {
    const cwd = scratch();
    await extract({ file: bundle, cwd });
    expect(await verify(join(cwd, "exam"), { seal: run.seal })).toMatchObject({ ok: true });
    expect((await verify(join(cwd, "result"))).checked).toEqual(
      expect.arrayContaining(["the key", "the exam's ledger"]),
    );
    expect(existsSync(join(cwd, "result/checker/mine.mjs"))).toBe(true);
  });

  it("runs nothing without --trust", async () => {
    const { code, stderr } = await cli(["rerun", bundle]);
    expect([code, stderr]).toEqual([2, expect.stringMatching(/would execute code[^]*mine\.mjs[^]*--trust/)]);
  });

  it("gets no grant on its own word, and lists each answer that changed", async () => {
    const { code, stderr, json } = await cli(["rerun", bundle, "--trust", "--json"]);
    expect([code, stderr]).toEqual([1, expect.stringContaining("--allow-env BENCH_TEST_VERDICT")]);
    const change = (id: string) => ({ id, before: { verdict: "shown" }, after: { verdict: "not_shown" } });
    expect(json().changed).toEqual(run.key.claims.map(({ id }) => change(id)));
    expect((await cli(["rerun", bundle, "--trust", "--allow-env", "BENCH_TEST_VERDICT"])).code).toBe(0);
  });

  it("says how a checker that the referee names differs", async () => {
    const rerun = await rerunResult(bundle, { checker: { checker: checkerFile('"shown"') } });
    expect(rerun).toMatchObject({ status: "same", checker_changes: [expect.stringContaining("mine.mjs")] });
  });

  it("can leave the record out, and is then rerun on the referee's own copy", async () => {
    const { file } = await bundleResult(run.result, { out: join(scratch(), "b.tar.gz"), withoutRecord: true });
    const options = { trust: true, checker: { allowEnv: ["BENCH_TEST_VERDICT"] } };
    await expect(rerunResult(file, options)).rejects.toThrow("came without its record");
    expect(await rerunResult(file, { ...options, record: await madeUpRecord() })).toMatchObject({
      status: "same",
      seal: run.seal,
    });
  });

  it("is refused if it is cut off, holds a link or reaches outside", async () => {
    const cwd = join(scratch(), "inner");
    mkdirSync(cwd);
    writeFileSync(join(cwd, "../outside"), "");
    symlinkSync(join(cwd, "../outside"), join(cwd, "link"));
    const archive = async (path: string) => {
      const file = join(scratch(), "b.tar.gz");
      await create({ file, cwd, gzip: true, preservePaths: true }, [path]);
      return file;
    };
    await expect(rerunResult(await archive("link"))).rejects.toThrow("link is a link");
    await expect(rerunResult(await archive("../outside"))).rejects.toThrow("leads outside");
    writeFileSync(join(cwd, "cut.tar.gz"), readFileSync(bundle).subarray(0, 3000));
    await expect(rerunResult(join(cwd, "cut.tar.gz"))).rejects.toThrow("not a whole bundle");
  });
});
