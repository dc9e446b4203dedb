import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { hostname } from "node:os";
import { join } from "node:path";
import { expect, it } from "vitest";
import { withLock } from "../../src/io/lock.js";
import { writeFolder } from "../../src/io/output.js";
import { cli, scratch } from "../support/cli.js";

const deadPid = () => spawnSync(process.execPath, ["-e", ""]).pid;
const fill = (text: string) => (aside: string) => writeFile(join(aside, "mark"), text);

it("keeps the old folder, and no litter, when writing the new one fails", async () => {
  const out = join(scratch(), "out");
  await writeFolder(out, { marker: "mark" }, fill("old"));
  const failing = writeFolder(out, { marker: "mark", force: true }, (aside) =>
    fill("new")(aside).then(() => Promise.reject(new Error("no"))),
  );
  await expect(failing).rejects.toThrow("no");
  expect([readdirSync(join(out, "..")), readFileSync(join(out, "mark"), "utf8")]).toEqual([["out"], "old"]);
});

it("never replaces a folder of another sort, even with force", async () => {
  const out = scratch();
  writeFileSync(join(out, "thesis.tex"), "");
  await expect(writeFolder(out, { marker: "mark", force: true }, fill(""))).rejects.toThrow("not even --force");
  expect(readdirSync(out)).toEqual(["thesis.tex"]);
});

it("clears what a killed process left aside", async () => {
  const parent = scratch();
  mkdirSync(join(parent, `.out.partial-${deadPid()}-0`));
  await writeFolder(join(parent, "out"), { marker: "mark" }, fill(""));
  expect(readdirSync(parent)).toEqual(["out"]);
});

it.runIf(process.platform === "linux")("clears it too if nothing has reaped that process", async () => {
  const holder = spawn("sh", ["-c", "sleep 60 & echo $!; exec sleep 60"]);
  try {
    const pid = Number(String(await once(holder.stdout, "data")));
    await expect.poll(() => readFileSync(`/proc/${holder.pid}/comm`, "utf8"), { timeout: 20_000 }).toBe("sleep\n");
    process.kill(pid, "SIGKILL");
    await expect.poll(() => readFileSync(`/proc/${pid}/stat`, "utf8"), { timeout: 20_000 }).toContain(") Z ");
    const parent = scratch();
    mkdirSync(join(parent, `.out.partial-${pid}-0`));
    await writeFolder(join(parent, "out"), { marker: "mark" }, fill(""));
    expect(readdirSync(parent)).toEqual(["out"]);
  } finally {
    holder.kill();
  }
});

it("refuses a held lock, and takes over a dead holder's", async () => {
  const lock = join(scratch(), "lock");
  await expect(withLock(lock, () => withLock(lock, async () => 1))).rejects.toMatchObject({ code: "busy" });
  writeFileSync(lock, `${deadPid()} ${hostname()}`);
  expect(await withLock(lock, async () => "mine")).toBe("mine");
});

it.each([
  [["label", "in/rows.jsonl", "--out", "in/rows.jsonl"]],
  [["label", "in/rows.jsonl", "--write-sheet", "./in/rows.jsonl"]],
  [["mine", "in", "--out", "in/rows.jsonl"]],
  [["triplets", "make", "--bank", "in/rows.jsonl", "--out", "in/rows.jsonl"]],
])("not even --force lets %j replace its input", async (words) => {
  const cwd = scratch();
  mkdirSync(join(cwd, "in"));
  writeFileSync(join(cwd, "in/rows.jsonl"), "mine\n");
  const { code, stderr } = await cli([...words, "--force"], { cwd });
  expect([code, stderr]).toEqual([2, expect.stringContaining("the output would change an input")]);
  expect(readFileSync(join(cwd, "in/rows.jsonl"), "utf8")).toBe("mine\n");
});
