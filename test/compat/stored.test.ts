import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, it } from "vitest";
import { rebuildExam, rerunResult, scoreRun, verify } from "../../src/index.js";
import { cli, scratch } from "../support/cli.js";
import { needProgram } from "../support/needs.js";
import { RELEASES, storedBy } from "./releases.js";

const RESULTS = ["certificate", "built-in", "module", "command", "pair"];
const text = (...path: string[]) => readFileSync(join(...path), "utf8");
const json = (...path: string[]) => JSON.parse(text(...path));
const rows = (...path: string[]) =>
  text(...path)
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
const sealOf = (...exam: string[]) => text(...exam, "seal.sha256").slice(0, 64);

describe.each(RELEASES)("what %s stored", (release) => {
  /** For the tests that change nothing. */
  let kept: string;
  beforeAll(() => void (kept = storedBy(release)));

  async function run(cwd: string, line: string) {
    const printed = await cli([...line.split(" "), "--json"], { cwd });
    expect(printed.json().error, line).toBeUndefined();
    return printed.json();
  }

  it.each(["record", "sealed", "spent", ...RESULTS, "incomplete", "whole.tar.gz", "gated.tar.gz"])(
    "verifies: %s",
    async (name) => {
      expect(await verify(join(kept, name))).toMatchObject({ ok: true, problems: [] });
    },
  );

  it("verifies: a redacted result, by itself and against its exam", async () => {
    const redacted = join(kept, "report/results", readdirSync(join(kept, "report/results"))[0]!);
    expect(await verify(redacted)).toMatchObject({ problems: [], seal: sealOf(kept, "spent") });
    expect((await verify(redacted, { exam: join(kept, "spent") })).problems).toEqual([]);
  });

  it.each(["spent", "built-in"])("keeps the timestamp of %s", async (name) => {
    const { timestamps } = await verify(join(kept, name), { ca: join(kept, "authority.pem") });
    expect(timestamps).toMatchObject([{ trusted: true, covers: "current" }]);
  });

  it("is scored again to the same figures, with its erratum and prediction, and the ledger gains nothing", async () => {
    const cwd = storedBy(release);
    for (const name of RESULTS) {
      const { files, ...before } = json(cwd, name, "result.json");
      const after = await scoreRun(join(cwd, name));
      expect(after).toMatchObject(before);
      expect(Object.keys(after.files)).toEqual(Object.keys(files));
      expect((await verify(join(cwd, name))).problems).toEqual([]);
    }
    expect(json(cwd, "module/result.json")).toMatchObject({ errata: [{ group: null }], prediction_hits: [true] });
    expect(text(cwd, "spent/unsealed/ledger.jsonl")).toBe(text(kept, "spent/unsealed/ledger.jsonl"));
  });

  it("scores a run that was left unscored, and resumes one that was killed, as the same attempts", async () => {
    const cwd = storedBy(release);
    const first = rows(cwd, "unscored/journal.jsonl").filter(({ event }) => event === "answer");
    const scored = await scoreRun(join(cwd, "unscored"));
    expect(scored.cases).toMatchObject(
      scored.cases.map(({ id }) => ({ verdict: first.find((row) => row.id === id).verdict })),
    );
    expect(await run(cwd, "run sealed --checker keyword --out incomplete")).toMatchObject({
      overall: { n: 150 },
      attempt: json(kept, "incomplete/run.json").attempt,
      checker: { sha256: json(kept, "incomplete/run.json").checker.sha256 },
    });
    for (const name of ["unscored", "incomplete"]) expect((await verify(join(cwd, name))).problems).toEqual([]);
  });

  it.for([...RESULTS, "whole.tar.gz", "gated.tar.gz"])("reruns as the same checker: %s", async (name, context) => {
    if (name === "command") needProgram(context, "python3");
    const trust = ["module", "command", "gated.tar.gz"].includes(name);
    const rerun = await rerunResult(join(kept, name), { trust, record: join(kept, "record") });
    expect(rerun).toMatchObject({ status: "same", checker_changes: [] });
  });

  it.each(["sealed", "spent"])("rebuilds to the same seal: %s", async (name) => {
    const out = join(scratch(), "exam");
    const { seal } = await rebuildExam({ manifest: join(kept, name), record: join(kept, "record"), out });
    expect([seal, text(out, "manifest.json")]).toEqual([sealOf(kept, name), text(kept, name, "manifest.json")]);
  });

  it.each(["audit", "audit-incomplete"])("finishes %s on its certificate, with the same verdicts", async (name) => {
    const cwd = storedBy(release);
    const audit = await run(cwd, `audit record --checker rules --certificate certificate --out ${name} --sample 20`);
    expect(audit.answers).toEqual(json(kept, "audit/audit.json").answers);
    const verdicts = (...path: string[]) => rows(...path, "claims.jsonl").map(({ id, verdict }) => [id, verdict]);
    expect(verdicts(cwd, name).sort()).toEqual(verdicts(kept, "audit").sort());
  });

  it("opens its bank, its results in a report, its triplet run and its evidence seals", async () => {
    const cwd = storedBy(release);
    await run(cwd, "bank check bank.jsonl");
    expect((await run(cwd, "report built-in module command pair --out new-report")).exams).toHaveLength(1);
    const summary = json(kept, "triplet-run/summary.json");
    expect(await run(cwd, "triplets run triplet-study.json --checker rules --out triplet-run")).toMatchObject({
      seal: summary.seal,
      arms: summary.arms,
    });
    await run(cwd, "triplets report triplet-run --out triplet-report");
    expect((await run(cwd, "standard seal evidence.json")).claims).toMatchObject([{ outcome: "unchanged" }]);
  });

  it("verifies after git changed its line ends, and says that they were changed", async (context) => {
    const cwd = storedBy(release, ["spent", "module", "built-in"]);
    const clone = join(scratch(), "clone");
    const git = (...words: string[]) => execFileSync(needProgram(context, "git"), words, { cwd, stdio: "pipe" });
    git("init");
    git("add", ".");
    git("-c", "user.name=test", "-c", "user.email=test@localhost", "commit", "-m", "Publish");
    git("clone", "-c", "core.autocrlf=true", ".", clone);
    const converted = text(clone, "spent/manifest.json").endsWith("\r\n");
    expect(converted).toBe(!readdirSync(join(cwd, "spent")).includes(".gitattributes"));
    for (const name of ["spent", "module", "built-in"]) {
      const found = await verify(join(clone, name));
      expect(found).toMatchObject({ problems: [], seal: sealOf(kept, "spent") });
      if (converted && name !== "built-in") expect(found.warnings.join()).toContain("line ends");
    }
  });
});
