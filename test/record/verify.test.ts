import { execFileSync } from "node:child_process";
import { appendFileSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { packageFile } from "../../src/io/package.js";
import { verifyRecord } from "../../src/record/verify.js";
import { writeRecord } from "../../src/record/write.js";
import { needProgram } from "../support/needs.js";
import { HOUR, message, newPath, NOON, stored, turn } from "./drafts.js";
import { forge, type Forged, memberOf } from "./forge.js";

const DRAFTS = [turn("a", NOON), turn("é \0 \ud800 \\n", NOON + 5), message("c"), turn("d", NOON + 24 * HOUR)];
const problemsOf = async (path: string) => (await verifyRecord(path)).problems.join("\n");
const reworded = ({ member }: Forged) => memberOf(gunzipSync(member).toString().replace('"ok"', '"no"'));

describe("verifying a record", () => {
  it("names the file of any changed byte", async () => {
    const { path, summary } = await stored(DRAFTS);
    expect(await verifyRecord(path)).toEqual({ summary: { ...summary, duplicates: undefined }, problems: [] });
    for (const name of readdirSync(path).filter((one) => one !== ".gitattributes")) {
      const file = join(path, name);
      const original = readFileSync(file);
      for (const [at, byte] of original.entries()) {
        writeFileSync(file, original.with(at, byte ^ (1 << (at % 8))));
        expect(await problemsOf(path), `byte ${at}`).toContain(file);
      }
      writeFileSync(file, original);
    }
  });

  it.each<[string, (file: string) => void]>([
    ["has a zero added", (file) => appendFileSync(file, "\0")],
    ["has a line feed added", (file) => appendFileSync(file, "\n")],
    ["is cut short", (file) => writeFileSync(file, readFileSync(file).subarray(0, -1))],
    ["is empty", (file) => writeFileSync(file, "")],
    ["is missing", (file) => rmSync(file)],
    ["is a folder", (file) => (rmSync(file), mkdirSync(file))],
  ])("names a file that %s", async (_, damage) => {
    for (const name of readdirSync((await stored(DRAFTS)).path).filter((one) => one !== ".gitattributes")) {
      const { path } = await stored(DRAFTS);
      damage(join(path, name));
      expect(await problemsOf(path)).toContain(join(path, name));
    }
  });

  it.each<[string, (chunk: Forged) => Partial<Forged>, string]>([
    [
      "other content",
      (chunk) => ({ member: reworded(chunk) }),
      "chunk 1 (ada, 2026-01-02): its content does not match",
    ],
    ["a note in its gzip header", ({ member }) => ({ member: member.fill(7, 4, 8) }), "gzip header is wrong"],
    ["a second member", ({ member }) => ({ member: Buffer.concat([member, memberOf("")]) }), "other bytes follow"],
    ["a bomb", () => ({ member: memberOf(Buffer.alloc(2 ** 20), 9) }), "expands past its stated length"],
    ["a bomb that the index admits to", () => ({ length: 2 ** 31 }), "length (at most"],
    ["another agent in the index", () => ({ agent: "ad" }), "wrong about chunk 1: it holds another agent's row"],
    ["a later first time in the index", ({ last }) => ({ first: last }), "wrong about chunk 1: its first or last"],
    ["an earlier last time in the index", ({ first }) => ({ last: first }), "wrong about chunk 1: its first or last"],
    ["another count in the index", () => ({ rows: 1 }), "it counts 2 rows"],
  ])("catches a chunk with %s, though all checksums were mended", async (_, change, problem) => {
    const { path } = await stored(DRAFTS);
    forge(path, ([chunk]) => chunk && Object.assign(chunk, change(chunk)));
    expect(await problemsOf(path)).toContain(problem);
  });

  it("covers the importer's own files too", async () => {
    const path = newPath();
    await writeRecord(path, (folder) => (writeFileSync(join(folder, "skipped.jsonl"), "1\n"), DRAFTS));
    expect(await problemsOf(path)).toBe("");
    writeFileSync(join(path, "skipped.jsonl"), "2\n");
    expect(await problemsOf(path)).toContain("skipped.jsonl: it has been changed");
  });

  it("catches a chunk that was dropped from the data and the index", async () => {
    const { path } = await stored(DRAFTS);
    forge(path, (chunks, { tables }) => (tables.turns.rows -= chunks.pop()?.rows ?? 0));
    expect(await problemsOf(path)).toContain("does not match the sealed list");
  });
});

describe("the recipe in docs/record.md", () => {
  it("gives turns_sha256 from the content alone, and another hash for other content", async (context) => {
    for (const program of ["zcat", "sha256sum", "awk"]) needProgram(context, program);
    const recipe = /```sh\n(zcat turns[^]*?)```/.exec(readFileSync(packageFile("docs/record.md"), "utf8"))?.[1] ?? "";
    const large = [1, 2, 3].map((n) => turn("cat", NOON + n * HOUR, { output: "é".repeat(300_000) }));
    const { path, summary } = await stored([...DRAFTS, ...large]);
    const follow = () => execFileSync("sh", ["-c", recipe], { cwd: path }).toString().slice(0, 64);
    expect(follow()).toBe(summary.turns_sha256);
    const original = readFileSync(join(path, "turns.jsonl.gz"));
    appendFileSync(join(path, "turns.jsonl.gz"), memberOf('{"id":"added"}\n'));
    expect(follow()).not.toBe(summary.turns_sha256);
    writeFileSync(join(path, "turns.jsonl.gz"), original);
    forge(path, ([chunk]) => chunk && (chunk.member = reworded(chunk)));
    expect(follow()).not.toBe(summary.turns_sha256);
  });
});
