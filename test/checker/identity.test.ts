import { createHash } from "node:crypto";
import { appendFileSync, cpSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { packageFile } from "../../src/io/package.js";
import { prepareChecker } from "../../src/run/prepare.js";
import { restoreChecker } from "../../src/checker/restore.js";
import type { CheckerSpec } from "../../src/checker/spec.js";
import { scratch } from "../support/cli.js";
import { needProgram } from "../support/needs.js";
import { examFolder, folderWith, moduleWith } from "../run/support.js";

const prepare = (spec: CheckerSpec, onWarning?: (message: string) => void) =>
  prepareChecker({ isolation: "process", ...spec }, { onWarning });
const identity = async (spec: CheckerSpec) => (await prepare(spec)).identity;
const paths = async (spec: CheckerSpec) => (await identity(spec)).files.map(({ path }) => path);

const MODULE = {
  "src/mine.ts": moduleWith("return { verdict };", 'import { verdict } from "../lib/verdict.js";'),
  "lib/verdict.ts": 'export const verdict: string = "shown";',
  "lib/unused.ts": "",
  "words.txt": "failed",
};

describe("a module's identity", () => {
  it("holds the hash of its file and of each local import, by relative path", async () => {
    const { entry, files } = await identity({ checker: "src/mine.ts", cwd: folderWith(MODULE) });
    const hashed = (path: keyof typeof MODULE) => ({
      path,
      sha256: createHash("sha256").update(MODULE[path]).digest("hex"),
      compiled: true,
    });
    expect(entry).toEqual(["src/mine.ts"]);
    expect(files).toEqual([hashed("lib/verdict.ts"), hashed("src/mine.ts")]);
  });

  it("is the same from any folder, under any label and any grant", async () => {
    const here = await identity({ checker: "src/mine.ts", cwd: folderWith(MODULE) });
    const checker = join(folderWith(MODULE), "src/mine.ts");
    expect(await identity({ checker, name: "other", allowNetwork: true, timeoutSeconds: 5 })).toEqual(here);
  });

  it.each(["src/mine.ts", "lib/verdict.ts", "words.txt"])("changes with one more statement in %s", async (path) => {
    const spec = { checker: "src/mine.ts", include: ["words.txt"], cwd: folderWith(MODULE) };
    const before = await identity(spec);
    appendFileSync(join(spec.cwd, path), "\nconsole.error(1);");
    expect((await identity(spec)).sha256).not.toBe(before.sha256);
  });

  it("is the same after a comment, a type, other spacing and an export that nothing uses", async () => {
    const spec = { checker: "src/mine.ts", cwd: folderWith(MODULE) };
    const before = await identity(spec);
    folderWith(
      { "lib/verdict.ts": "/*! Ours */ export const verdict =\r\n'shown', spare = 1 // import.meta" },
      spec.cwd,
    );
    expect((await identity(spec)).sha256).toBe(before.sha256);
  });

  it("notices one byte in a module that is also included as data", async () => {
    const spec = { checker: "src/mine.ts", include: ["lib"], cwd: folderWith(MODULE) };
    const before = await identity(spec);
    appendFileSync(join(spec.cwd, "lib/verdict.ts"), " ");
    expect((await identity(spec)).sha256).not.toBe(before.sha256);
  });

  it("holds no path of a CommonJS file, of a package or of a file that asks where it is", async () => {
    const files = {
      "a.mjs": moduleWith("return b(c, import.meta.url);", 'import b from "./b.cjs"; import c from "c";'),
      "b.cjs": 'module.exports = () => require("c") + __dirname',
      "node_modules/c/index.js": "",
    };
    const [here, there] = await Promise.all([0, 1].map(() => identity({ checker: "a.mjs", cwd: folderWith(files) })));
    expect(here).toEqual(there);
  });

  it("holds a prompt file's content, and not its path", async () => {
    const cwd = folderWith({ "a.txt": "\ufeffBe strict.", "deep/b.md": "\ufeffBe strict.", "c.txt": "Be kind." });
    const given = ["a.txt", join(cwd, "deep/b.md"), "c.txt", "strict"];
    const [a, b, c, word] = await Promise.all(
      given.map((prompt) => prepare({ checker: "keyword", options: { prompt }, cwd })),
    );
    expect(a?.identity).toEqual(b?.identity);
    expect(a?.identity.sha256).not.toBe(c?.identity.sha256);
    expect([a?.options, word?.options]).toEqual([{ prompt: "Be strict." }, { prompt: "strict" }]);
  });

  it("changes with an option", async () => {
    const [a, b] = await Promise.all(["1", "2"].map((depth) => identity({ checker: "rules", options: { depth } })));
    expect(a?.sha256).not.toBe(b?.sha256);
  });

  it("holds the library's files that it uses, and no others", async () => {
    expect(await paths({ checker: "always-shown" })).toEqual(["receipt-bench/checkers/always-shown.ts"]);
    const top = 'import { renderOutput } from "receipt-bench";';
    const used = await paths({ checker: "a.js", cwd: folderWith({ "a.js": moduleWith("renderOutput('');", top) }) });
    expect(used).toContain("receipt-bench/src/terminal/render.ts");
    expect(used).not.toContain("receipt-bench/src/checker/pair.ts");
  });
});

describe("a command's identity", () => {
  it("follows a Python script's local imports", async (context) => {
    needProgram(context, "python3");
    const cwd = folderWith({
      "main.py": "import json, one as o\nfrom pack import (two,\n  NAME)\nif True: import five",
      "one.py": "",
      "five.py": "",
      "pack/__init__.py": "NAME = 1",
      "pack/two.py": "from . import three\nfrom .deep.four import x",
      "pack/three.py": "",
      "pack/deep/four.py": "from ..three import *",
      "stray.py": "",
    });
    const pack = ["pack/__init__.py", "pack/deep/four.py", "pack/three.py", "pack/two.py"];
    expect(await paths({ command: "python3 main.py", cwd })).toEqual(["five.py", "main.py", "one.py", ...pack]);
    expect(await paths({ command: "python3 -m pack.two", cwd })).toEqual(pack);
  });

  it("follows a Node script's imports, and takes the files that its words name", async () => {
    const cwd = folderWith({
      "a.cjs": 'require("./b.json"); import("./c.mjs")',
      "b.json": "1",
      "c.mjs": "",
      "d.txt": "",
    });
    const { entry, files } = await identity({ command: [process.execPath, join(cwd, "a.cjs"), "--words=d.txt"], cwd });
    expect(entry).toEqual(["node", "a.cjs", "--words=d.txt"]);
    expect(files.map(({ path }) => path)).toEqual(["a.cjs", "b.json", "c.mjs", "d.txt"]);
  });

  it("warns of code that it cannot hold", async () => {
    const warnings: string[] = [];
    await prepare({ command: "node src", cwd: folderWith(MODULE) }, (warning) => warnings.push(warning));
    await prepare({ checker: "rules", options: { url: "http://127.0.0.1:9" } }, (warning) => warnings.push(warning));
    expect(warnings).toEqual([expect.stringContaining('a change to "src"'), expect.stringContaining("url=<endpoint>")]);
  });

  it("holds no absolute path, endpoint or secret", async () => {
    const cwd = folderWith({ "a.sh": "#!/bin/sh" });
    const command = ["./a.sh", cwd, "--url=http://127.0.0.1:9/v1", "--api-key", "0123456789abcdef", "--max-tokens=12"];
    const { entry, options } = await identity({ command, cwd, options: { token: "0123456789abcdef", rule: "/a/" } });
    expect(entry).toEqual(["./a.sh", "<path>", "--url=<endpoint>", "--api-key", "<secret>", "--max-tokens=12"]);
    expect(options).toEqual({ token: "<secret>", rule: "/a/" });
  });
});

describe("a checker's files", () => {
  it("never take in a key, the unsealed folder or a shipped bank", async () => {
    const { cwd, keyPath } = await examFolder({ "a.mjs": 'import key from "./notes.json"; export default key' });
    cpSync(keyPath, join(cwd, "notes.json"));
    for (const path of ["notes.json", "exam/unsealed/ledger.jsonl", packageFile("exams/starter/bank.jsonl")]) {
      await expect(prepare({ checker: "rules", include: [path], cwd })).rejects.toThrow("no checker may have");
    }
    await expect(prepare({ checker: "a.mjs", cwd })).rejects.toThrow("it is an exam's key");
    await expect(prepare({ command: "cat exam.key.json", cwd })).rejects.toThrow("it is an exam's key");
  });

  it("leave the exam, its key, its bank and its record out of an included folder, and say so", async () => {
    const { cwd, bank, record } = await examFolder({ "words.txt": "", ".env": "A=1" });
    cpSync(bank, join(cwd, "bank.jsonl"));
    cpSync(record, join(cwd, "source"), { recursive: true });
    const warnings: string[] = [];
    const { files } = await prepare({ checker: "rules", include: ["."], cwd }, (warning) => warnings.push(warning));
    expect(files.map(({ path }) => path)).toEqual(["words.txt"]);
    expect(warnings).toHaveLength(5);
  });
});

describe("restoring a checker from copies", () => {
  const files = { ...MODULE, "bin/tool.sh": "#!/bin/sh", "bin/it's.mjs": "" };
  async function copied(spec: CheckerSpec) {
    const checker = await prepare({ ...spec, cwd: folderWith(files) });
    const copies = folderWith(
      Object.fromEntries([...checker.files, ...checker.prompts].map(({ path, bytes }) => [path, `${bytes}`])),
    );
    return { before: checker.identity, copies };
  }

  it.each<CheckerSpec>([
    { checker: "rules" },
    { checker: "src/mine.ts", include: ["words.txt"], options: { depth: "2" } },
    { checker: "src/mine.ts", options: { prompt: "words.txt" } },
    { command: "bin/tool.sh --fast words.txt" },
    { batch: "sh bin/tool.sh {data} {out}" },
    { checker: "pair", parts: ["src/mine.ts", `command:node "bin/it's.mjs"`], options: { rule: "agree" } },
  ])("gives the same identity for %j", async (spec) => {
    const { before, copies } = await copied(spec);
    expect(await identity(restoreChecker(before, copies))).toEqual(before);
  });

  it("refuses a copy that was changed, or that links elsewhere", async () => {
    const { before, copies } = await copied({ command: "bin/tool.sh" });
    const linked = scratch();
    symlinkSync(join(copies, "tool.sh"), join(linked, "tool.sh"));
    expect(() => restoreChecker(before, linked)).toThrow("is missing");
    writeFileSync(join(copies, "tool.sh"), "#!/bin/sh\n");
    expect(() => restoreChecker(before, copies)).toThrow("not the file");
  });

  it("lets no word of the entry reach a file outside the copies", async () => {
    const { before, copies } = await copied({ command: "bin/tool.sh" });
    const entry = [...before.entry, join(folderWith({ private: "" }), "private")];
    await expect(prepare(restoreChecker({ ...before, entry }, copies))).rejects.toThrow("outside its own folder");
  });
});
