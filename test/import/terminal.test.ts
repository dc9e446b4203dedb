import { expect, it } from "vitest";
import { importPaths, fileOf, micros, read } from "./support.js";

it.each([
  "$ ",
  "ada@box:~/src$ ",
  "(venv) root@1f2e:/app# ",
  "[ada@box src]$ ",
  "ada@box src % ",
  "PS C:\\src> ",
  "\u001b[32mada@box\u001b[0m:~$ ",
])("splits a log at the prompt %j", async (prompt) => {
  const { story, turns } = await read(`${prompt}make\r\nError 1\r\n+ a diff line\r\n${prompt}true\r\n${prompt}`);
  expect(story).toEqual(["$ make → Error 1\n+ a diff line", "$ true → "]);
  expect(turns.map(({ source }) => source.line)).toEqual([1, 4]);
});

it("leaves a prompt of another kind in the output", async () => {
  expect((await read("ada@box:~$ yarn test\n$ jest\n1 failed\n")).story).toEqual(["$ yarn test → $ jest\n1 failed"]);
});

it("keeps what was typed out of the output", async () => {
  const { story } = await read("$ cat > a <<EOF\n> 9 passed\n> EOF\n$ make \\\n  test\nno\n");
  expect(story).toEqual(["$ cat > a <<EOF\n9 passed\nEOF → ", "$ make \\\n  test → no"]);
});

it("reads a GitHub Actions log, with its times and exit code", async () => {
  const error = "##[error]Process completed with exit code 1.";
  const lines = [
    "Runner 2.3",
    "##[group]Run npm test",
    "\u001b[36;1mnpm test\u001b[0m",
    "shell: bash",
    "##[endgroup]",
    "1 failed",
    error,
  ];
  const { story, turns } = await read(
    lines.map((line, second) => `2026-03-14T10:00:0${second}.0000000Z ${line}\n`).join(""),
  );
  expect(story).toEqual(["$  → Runner 2.3", `$ npm test → 1 failed\n${error} [1]`]);
  expect(turns[1]?.micros).toBe(micros(6));
});

it("reads text with no prompt as one turn, but imports it only when told to", async () => {
  const text = "[INFO] Building\n2 failed\n";
  expect((await read(text, { fallback: "terminal" })).story).toEqual(["$  → [INFO] Building\n2 failed"]);
  await expect(importPaths([fileOf(text)])).rejects.toThrow("unknown format");
  expect((await importPaths([fileOf(text)], { format: "terminal" })).summary.turns).toBe(1);
});

it("does not take a README's examples for a log", async () => {
  await expect(read("# Tool\n\n```\n$ npm install\n$ npm test\nok\n```\n")).rejects.toThrow("unknown format");
});
