import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import {
  closeSync,
  existsSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, it } from "vitest";
import { refuseReplacingInputs } from "../../src/cli/spare-inputs.js";
import { packageFile } from "../../src/io/package.js";
import { RELEASES, storedBy } from "../compat/releases.js";
import { cli, MAIN, scratch } from "../support/cli.js";
import { need } from "../support/needs.js";

describe("no command replaces an input", () => {
  it("import keeps a log that lies in the record it would replace", async () => {
    const cwd = scratch();
    const log = "agent,time,command,output\na,2026-01-01T00:00:00Z,pytest,2 passed\n";
    writeFileSync(join(cwd, "log.csv"), log);
    await cli(["import", "log.csv", "--out", "r"], { cwd });
    writeFileSync(join(cwd, "r/log.csv"), log);
    const refused = await cli(["import", "r/log.csv", "--out", "r", "--force"], { cwd });
    expect(refused).toMatchObject({ code: 2, stderr: expect.stringContaining("would change an input, r/log.csv") });
    expect(readFileSync(join(cwd, "r/log.csv"), "utf8")).toBe(log);
  });

  const folder = scratch();
  const [out, inside, link] = [join(folder, "out"), join(folder, "out/my file"), join(folder, "link")];
  mkdirSync(out);
  writeFileSync(inside, "");
  symlinkSync(out, link);

  it.each([
    { record: out },
    { paths: [folder, inside] },
    { certificate: join(link, "my file") },
    { checker: inside },
    { option: [`prompt=${inside}`] },
    { command: `python3 "${inside}" --fast` },
    { part: [`command:python3 '${inside}'`] },
  ])("refuses %j", async (args) => {
    for (const target of [out, link])
      await expect(refuseReplacingInputs({ ...args, out: target })).rejects.toThrow("an input");
  });

  it.each([{ name: out }, { checker: out }, { paths: [folder] }, { key: `${out}.key.json` }])("allows %j", (args) =>
    expect(refuseReplacingInputs({ ...args, out })).resolves.toBeUndefined(),
  );

  it.each([
    "compare built-in module --junit spent.key.json",
    "compare built-in module --markdown spent/claims.jsonl",
    "bundle built-in --out spent/manifest.json",
    "mine record --out record/record.json",
  ])("keeps what is read along with a named path: %s --force", async (line) => {
    const cwd = storedBy(RELEASES[0]!);
    const target = join(cwd, line.split(" ").at(-1)!);
    const before = readFileSync(target);
    const refused = await cli([...line.split(" "), "--force"], { cwd });
    expect(refused).toMatchObject({ code: 2, stderr: expect.stringContaining("would change an input") });
    expect(readFileSync(target)).toEqual(before);
  });
});

it("an output that cannot be written exits 2 with a plain error, and is no finding", (context) => {
  const full = openSync(need(context, existsSync("/dev/full") && "/dev/full", "there is no /dev/full"), "w");
  const words = [MAIN, "verify", packageFile("exams/published/classic"), "--json"];
  const { status, stderr } = spawnSync(process.execPath, words, { stdio: ["ignore", full, "pipe"], encoding: "utf8" });
  closeSync(full);
  expect(status).toBe(2);
  expect(stderr).toMatch(/^error: standard output: the disk is full\n[^\n]*\n$/);
});

describe("a signal while a folder is written", () => {
  async function stopped(signal: NodeJS.Signals, prelude = "") {
    const cwd = scratch();
    const module = (name: string) => JSON.stringify(pathToFileURL(packageFile(`dist/io/${name}.js`)).href);
    const script = `
      import { writeFileSync } from "node:fs";
      import { withLock } from ${module("lock")};
      import { writeFolder } from ${module("output")};
      let finish;
      const alive = setInterval(() => {}, 1000);
      ${prelude}
      await withLock("lock", () => writeFolder("out", { marker: "mark" }, (aside) => new Promise((done) => {
        finish = done;
        writeFileSync(aside + "/mark", "");
        console.log("writing");
      })));
      clearInterval(alive);`;
    const child = spawn(process.execPath, ["--input-type=module", "-e", script], { cwd });
    await once(child.stdout, "data");
    expect(readdirSync(cwd).join()).toContain(".out.partial-");
    child.kill(signal);
    const [code, by] = await once(child, "exit");
    return { code, by, left: readdirSync(cwd) };
  }

  it.each(["SIGINT", "SIGTERM"] as const)("%s ends the process, and leaves nothing behind", async (signal) =>
    expect(await stopped(signal)).toEqual({ code: null, by: signal, left: [] }),
  );

  it("is left to a program that listens for it", async () =>
    expect(await stopped("SIGINT", 'process.once("SIGINT", () => finish());')).toEqual({
      code: 0,
      by: null,
      left: ["out"],
    }));
});

it("engines admits no Node that a dependency excludes", () => {
  const semver: { subset(inner: string, outer: string): boolean } = createRequire(import.meta.url)("semver");
  const read = (name: string) => JSON.parse(readFileSync(packageFile(name), "utf8"));
  const locked: Record<string, { dev?: boolean; engines?: { node?: string } }> = read("package-lock.json").packages;
  const excluding = (range: string) =>
    Object.entries(locked).flatMap(([name, { dev, engines }]) =>
      dev || semver.subset(range, engines?.node ?? "*") ? [] : name,
    );
  expect(excluding(">=20.19")).toContain("node_modules/yargs");
  expect(excluding(read("package.json").engines.node)).toEqual([]);
});
