import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { beforeAll, expect, it } from "vitest";
import { pack, unpack } from "../../src/io/archive.js";
import { writeWhole } from "../../src/io/output.js";
import { bundleResult } from "../../src/publish/bundle.js";
import { revealExam } from "../../src/publish/reveal.js";
import { verify } from "../../src/verify/verify.js";
import { cli, scratch } from "../support/cli.js";
import { needProgram } from "../support/needs.js";
import { editFile, examToSit } from "../support/scripted-runs.js";

let cwd: string;
let seal: string;
beforeAll(async () => {
  const exam = await examToSit({ perGroup: 2 });
  [cwd, seal] = [dirname(exam.dir), exam.seal];
  writeFileSync(
    join(cwd, "mine.mjs"),
    'export default {\n  name: "mine",\n  check: async () => ({ verdict: "shown" }),\n};\n',
  );
  await cli(["run", "exam", "--checker", "mine.mjs", "--out", "result"], { cwd });
  await revealExam(exam.dir);
});

it("warns of an unredacted record, and prints commands that work", async () => {
  const { stdout, stderr } = await cli(["bundle", "result", "--out", "paper.tar.gz"], { cwd });
  expect(stderr).toContain("without --redact-secrets");
  const commands = [...stdout.matchAll(/receipt-bench (.*)/g)].map(([, words]) => words!);
  expect(commands).toEqual(["verify paper.tar.gz", "rerun paper.tar.gz --trust"]);
  for (const words of commands) expect((await cli(words.split(" "), { cwd })).code).toBe(0);
});

it("says nothing of secrets when the record is left out, and never writes into what it packs", async () => {
  const warnings: string[] = [];
  const options = {
    out: join(scratch(), "b.tar.gz"),
    withoutRecord: true,
    onWarning: (text: string) => warnings.push(text),
  };
  expect((await bundleResult(join(cwd, "result"), options)).rerun_flags).toEqual(["--trust", "--record", "RECORD"]);
  expect(warnings).toEqual([]);
  for (const out of ["exam/claims.jsonl", "result/result.json", "exam.key.json"]) {
    await expect(bundleResult(join(cwd, "result"), { out: join(cwd, out), force: true })).rejects.toThrow("an input");
  }
});

it.each([
  ["exam/claims.jsonl", (text: string) => `${text}\n`, "claims.jsonl changed"],
  ["result/result.json", (text: string) => text.replace('"fail"', '"pass"'), 'status is "pass"'],
  ["bundle.json", (text: string) => text.replace(seal, "0".repeat(64)), "names another exam"],
])("verify catches an edit to a bundle's %s", async (name, edit, problem) => {
  const [out, folder] = [join(scratch(), "b.tar.gz"), scratch()];
  await bundleResult(join(cwd, "result"), { out });
  expect(await verify(out, { seal })).toMatchObject({ subject: "bundle", ok: true });
  unpack(out, folder);
  editFile(join(folder, name), edit);
  await writeWhole(out, pack(folder, ["."]), { force: true });
  expect((await verify(out)).problems.join()).toContain(problem);
});

it("an exam and a result come through git's autocrlf byte for byte", async (context) => {
  const [repository, clone] = [scratch(), join(scratch(), "clone")];
  for (const name of ["exam", "result"]) cpSync(join(cwd, name), join(repository, name), { recursive: true });
  writeFileSync(join(repository, "notes.txt"), "a\n");
  const git = (...words: string[]) =>
    execFileSync(needProgram(context, "git"), words, { cwd: repository, stdio: "pipe" });
  git("init");
  git("add", ".");
  git("-c", "user.name=test", "-c", "user.email=test@localhost", "commit", "-m", "Publish");
  git("clone", "-c", "core.autocrlf=true", ".", clone);
  expect(readFileSync(join(clone, "notes.txt"), "utf8")).toBe("a\r\n");
  for (const name of ["exam", "result"]) {
    expect(await verify(join(clone, name))).toMatchObject({ seal, problems: [], warnings: [] });
  }
});
