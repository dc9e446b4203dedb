import { execFileSync } from "node:child_process";
import { appendFileSync, cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { beforeAll, describe, expect, it } from "vitest";
import { readKey } from "../../src/formats/key.js";
import { appendToLedger, readLedger } from "../../src/formats/ledger.js";
import { BARS } from "../../src/formats/manifest.js";
import { openExam } from "../../src/verify/open-exam.js";
import { verifyExam } from "../../src/verify/exam.js";
import { writeSeal } from "../../src/exam/seal.js";
import { scratch } from "../support/cli.js";
import { needProgram } from "../support/needs.js";
import { madeUpExam } from "../support/world.js";

let built: Awaited<ReturnType<typeof madeUpExam>>;
beforeAll(async () => void (built = await madeUpExam({ perGroup: 4 })));

function copy() {
  const exam = join(scratch(), "exam");
  cpSync(built.exam, exam, { recursive: true });
  return exam;
}

describe("verifying an exam", () => {
  it("passes an untouched one, whose seal is the sha256 of its manifest", async (context) => {
    expect(await verifyExam(built.exam, { seal: built.seal })).toMatchObject({
      problems: [],
      warnings: [],
      revealed: false,
    });
    const printed = execFileSync(needProgram(context, "sha256sum"), ["manifest.json"], { cwd: built.exam });
    expect(printed.toString()).toBe(`${built.seal}  manifest.json\n`);
  });

  it("catches any changed byte of any sealed file", async () => {
    const exam = copy();
    const inRecord = readdirSync(join(exam, "record")).map((name) => `record/${name}`);
    for (const file of ["manifest.json", "seal.sha256", "claims.jsonl", ...inRecord]) {
      const bytes = readFileSync(join(exam, file));
      const change = fc.asyncProperty(fc.nat(bytes.length - 1), fc.integer({ min: 1, max: 255 }), async (at, mask) => {
        writeFileSync(join(exam, file), bytes.with(at, bytes[at]! ^ mask));
        expect((await verifyExam(exam)).problems, `${file} at ${at}`).not.toEqual([]);
      });
      await fc.assert(change, { seed: 7, numRuns: 40 });
      writeFileSync(join(exam, file), bytes);
    }
  });

  it("catches a lowered bar that was sealed anew under its old name", async () => {
    const exam = copy();
    for (const name of ["unsealed", "manifest.json", "seal.sha256"]) rmSync(join(exam, name), { recursive: true });
    await writeSeal(exam, { ...built.manifest, bar: { ...BARS.standard, percent: 10 } });
    expect((await verifyExam(exam)).problems).toEqual([expect.stringContaining("not those of the standard bar")]);
  });

  it("names what changed, was added or is missing, and only warns of litter", async () => {
    const exam = copy();
    appendFileSync(join(exam, "claims.jsonl"), "\n");
    writeFileSync(join(exam, "record/hints.txt"), "");
    writeFileSync(join(exam, ".DS_Store"), "");
    rmSync(join(exam, "record/turns.jsonl.gz"));
    const { problems, warnings } = await verifyExam(exam);
    expect(problems).toEqual(
      expect.arrayContaining([
        "claims.jsonl changed",
        "record/hints.txt was added",
        "record/turns.jsonl.gz is missing",
      ]),
    );
    expect(warnings).toEqual([expect.stringContaining(".DS_Store")]);
    await expect(openExam(exam)).rejects.toMatchObject({ code: "broken_seal" });
  });

  it("catches a sound record from another exam, and a seal other than the published one", async () => {
    const [exam, other] = [copy(), await madeUpExam({ perGroup: 4, seed: "another" })];
    cpSync(join(other.exam, "record"), join(exam, "record"), { recursive: true });
    expect((await verifyExam(exam)).problems).toEqual([expect.stringContaining("not hold the turns that were sealed")]);
    expect((await verifyExam(other.exam, { seal: built.seal })).problems).toEqual([
      expect.stringContaining("that you gave"),
    ]);
  });
});

describe("the key", () => {
  it("is accepted however it was spaced, and refused if edited or from another exam", async () => {
    const path = join(scratch(), "key.json");
    writeFileSync(path, `\ufeff${JSON.stringify(built.key, null, 2).replaceAll("\n", "\r\n")}`);
    expect((await readKey(path, built.manifest)).cases).toHaveLength(12);
    await expect(readKey(path, { ...built.manifest, bar: BARS.strict })).rejects.toThrow("manifest.json was changed");
    writeFileSync(path, JSON.stringify(built.key).replace('"group":"failure"', '"group":"success"'));
    await expect(readKey(path, built.manifest)).rejects.toThrow("not the key that the exam was sealed with");
  });
});

describe("the ledger", () => {
  const erratum = (reason: string) => ({ event: "erratum" as const, case: "c", group: null, reason });

  it("loses no entry when many are added at once", async () => {
    const exam = copy();
    await Promise.all([..."abcdefgh"].map((reason) => appendToLedger(exam, built.seal, erratum(reason))));
    expect(await readLedger(exam, built.seal)).toHaveLength(9);
  });

  it.each([
    ["an edited entry", (lines: string[]) => lines.with(2, lines[2]!.replace("second", "altered")), "ledger.jsonl:3"],
    ["a removed entry", (lines: string[]) => lines.toSpliced(1, 1), "ledger.jsonl:2"],
    ["a removed start", (lines: string[]) => lines.slice(1), "ledger.jsonl:1"],
  ])("shows %s, with its line", async (_, tamper, place) => {
    const exam = copy();
    for (const reason of ["first", "second"]) await appendToLedger(exam, built.seal, erratum(reason));
    const path = join(exam, "unsealed/ledger.jsonl");
    writeFileSync(path, tamper(readFileSync(path, "utf8").split("\n")).join("\n"));
    expect((await verifyExam(exam)).problems).toEqual([expect.stringContaining(place)]);
  });
});
