import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { expect, it } from "vitest";
import { packageFile } from "../../src/io/package.js";
import { revealExam } from "../../src/publish/reveal.js";
import { scratch } from "../support/cli.js";
import { needProgram } from "../support/needs.js";
import { madeUpExam } from "../support/world.js";

it("lets a stranger check the seal with the commands in METHOD.md, whatever compressed the record", async (context) => {
  for (const program of ["sha256sum", "zcat"]) needProgram(context, program);
  const { exam, seal } = await madeUpExam({ perGroup: 3 });
  await revealExam(exam);
  const recipe = /```sh\n(sha256sum manifest[^]*?)```/.exec(readFileSync(packageFile("METHOD.md"), "utf8"))![1]!;
  const check = () =>
    execFileSync("sh", ["-c", recipe], { cwd: exam, env: { ...process.env, TMPDIR: scratch() } }).toString();
  const path = join(exam, "record/turns.jsonl.gz");
  const turns = gunzipSync(readFileSync(path)).toString();
  const sound = `${seal}  manifest.json\n1\n1\n1\n`;

  writeFileSync(path, gzipSync(turns, { level: 1 }));
  expect(check()).toBe(sound);
  writeFileSync(path, gzipSync(turns.replace("ls dir0", "rm dir0")));
  expect(check()).toBe(`${sound}changed at byte 0\n`);
  writeFileSync(path, gzipSync(`${turns}{}\n`));
  expect(check()).toBe(`${sound}turns were added\n`);
});
