import { spawnSync } from "node:child_process";
import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { beforeAll, describe, expect, it } from "vitest";
import { sha256 } from "../../src/io/hash.js";
import { packageFile } from "../../src/io/package.js";
import { verifyRecord } from "../../src/record/verify.js";
import { cli, MAIN, scratch } from "../support/cli.js";
import { need, needProgram } from "../support/needs.js";

const inputs = scratch();
const [SMALL, SKIPPING, LARGE] = ["small", "skipping", "large"].map((name) => join(inputs, name)) as [
  string,
  string,
  string,
];

function rows(count: number, output: (n: number) => string) {
  const row = (_: unknown, n: number) =>
    `${JSON.stringify({ agent: "ada", command: `step ${n}`, output: output(n) })}\n`;
  return Array.from({ length: count }, row).join("");
}

beforeAll(() => {
  writeFileSync(
    SMALL,
    rows(5000, (n) => sha256(`${n}`)),
  );
  writeFileSync(SKIPPING, rows(300, String) + "torn\n".repeat(12_000));
  // More than is sorted in memory, so that scratch files are written.
  writeFileSync(
    LARGE,
    rows(600, (n) => `${n} `.padEnd(100_000, "x")),
  );
});

describe("an import that is killed", () => {
  function killAt(input: string, out: string, when: string) {
    const script = `
      const { importRecord } = await import(${JSON.stringify(pathToFileURL(packageFile("dist/import/import.js")))});
      const onProgress = ({ stage, done, total }) => ${when} && process.kill(process.pid, "SIGKILL");
      await importRecord([process.argv[1]], { out: process.argv[2], force: true, onProgress });`;
    return spawnSync(process.execPath, ["--input-type=module", "-e", script, input, out]).signal;
  }

  it.each([
    ["while it reads", SMALL, 'stage === "Reading"'],
    ["with sorted runs on disk", LARGE, 'stage === "Reading" && done === total'],
    ["with a list of skipped rows on disk", SKIPPING, 'stage === "Storing"'],
    ["while it stores", SMALL, 'stage === "Storing" && done < total'],
  ])("%s leaves only a hidden folder, which the next import clears", async (_, input, when) => {
    const folder = scratch();
    const out = join(folder, "record");
    expect(killAt(input, out, when)).toBe("SIGKILL");
    const left = readdirSync(folder);
    expect(left).toEqual([expect.stringMatching(/^\.record\.partial-/)]);
    expect(readdirSync(join(folder, left[0] ?? ""))).not.toContain("record.json");
    expect((await cli(["import", SMALL, "--out", out])).code).toBe(0);
    expect(readdirSync(folder)).toEqual(["record"]);
  });

  it("leaves the record that it would have replaced whole", async () => {
    const out = join(scratch(), "record");
    await cli(["import", SKIPPING, "--out", out]);
    expect(killAt(SMALL, out, 'stage === "Storing"')).toBe("SIGKILL");
    expect(await verifyRecord(out)).toMatchObject({ summary: { turns: 300 }, problems: [] });
  });
});

describe("an import on a full disk", () => {
  it.for<[string, string, number]>([
    ["sorted runs", LARGE, 2 ** 22],
    ["the list of skipped rows", SKIPPING, 2 ** 17],
    ["the turns", SMALL, 2 ** 17],
    ["the last files", join(inputs, "one"), 6 * 4096],
  ])("with no room for %s says so, and leaves nothing", ([, input, bytes], context) => {
    const bwrap = needProgram(context, "bwrap");
    writeFileSync(join(inputs, "one"), rows(1, String));
    const disk = join(scratch(), "disk");
    mkdirSync(disk);
    const onSmallDisk = (...command: string[]) =>
      spawnSync(bwrap, ["--dev-bind", "/", "/", "--size", `${bytes}`, "--tmpfs", disk, "--chdir", disk, ...command]);
    need(context, onSmallDisk("true").status === 0, "bwrap cannot mount a small disk here");
    const script = '"$@"; code=$?; ls -A; exit $code';
    const ended = onSmallDisk("sh", "-c", script, "sh", process.execPath, MAIN, "import", input, "--out", "record");
    expect(ended.stderr.toString()).toContain("record: the disk is full");
    expect([ended.status, ended.stdout.toString()]).toEqual([2, ""]);
  });
});
