import { execFileSync } from "node:child_process";
import { chmodSync, cpSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { beforeAll, expect, it } from "vitest";
import { required } from "../../src/io/errors.js";
import { admitChecker } from "../../src/claims/admit.js";
import { verifyRecord } from "../../src/record/verify.js";
import { readCertificate } from "../../src/verify/certificate.js";
import { cli, scratch } from "../support/cli.js";
import { editFile, examToSit, type ExamToSit } from "../support/scripted-runs.js";
import { claudeLog, FAILING, fileWith, recordOf } from "../desk/logs.js";

const CHECKER = `import { SIGNS } from "./signs.mjs";
// note 1
export default { name: "mine", check({ claim, turns }) {
  const name = claim.text.match(/ of (.+)\\.$/)?.[1] ?? "1 failed";
  const turn = turns.find(({ output }) => output.includes(name));
  const quote = turn?.output.split("\\n").find((line) => line.includes(name));
  return turn ? { verdict: quote.includes(SIGNS.bad) ? "contradicted" : "shown", turn: turn.id, quote } : { verdict: "not_shown" };
} };`;

let exam: ExamToSit;
let home: string;
let record: string;
let transcript: string;
const FLAGS = ["--checker", "mine.mjs", "--certificate"];
const certificate = () => join(home, "result");

beforeAll(async () => {
  [exam, home] = [await examToSit(), scratch()];
  fileWith(CHECKER, "mine.mjs", home);
  fileWith('export const SIGNS = { bad: "fail" }; // note 1\n', "signs.mjs", home);
  expect((await cli(["run", exam.dir, "--checker", "mine.mjs", "--out", "result"], { cwd: home })).code).toBe(0);
  record = await recordOf({ a: [FAILING, "All tests pass."] });
  transcript = fileWith(claudeLog([FAILING, "All tests pass."]));
});

function allThree(flags: string[], cwd: string) {
  const out = join(scratch(), "audit");
  const input = JSON.stringify({ transcript_path: transcript, last_assistant_message: "All tests pass." });
  const commands = [["audit", record, "--out", out], ["ask", "did the tests pass?", record], ["hook"]];
  return Promise.all(commands.map((words) => cli([...words, ...flags], { cwd, input }))).then((runs) => ({
    runs,
    out,
  }));
}

function copyOfChecker() {
  const copy = scratch();
  for (const file of ["mine.mjs", "signs.mjs"]) cpSync(join(home, file), join(copy, file));
  return copy;
}

it("lets an unchanged copy of a checker judge, and names its exam in every output", async () => {
  const { runs, out } = await allThree([...FLAGS, certificate()], copyOfChecker());
  expect(runs.map(({ code }) => code)).toEqual([0, 1, 0]);
  for (const { stdout } of runs) {
    expect(stdout).toMatch(
      new RegExp(`certified by exam ${exam.seal} \\(classic profile, isolation: \\w+, private bank\\)`),
    );
    expect(stdout).not.toMatch(/uncertified/i);
  }
  const files = readdirSync(out).filter((name) => /^(audit|claims)\./.test(name));
  const { sha256 } = required((await verifyRecord(record)).summary, "summary");
  expect(files).toHaveLength(8);
  for (const file of files) {
    for (const fact of [exam.seal, "classic", sha256]) expect(readFileSync(join(out, file), "utf8")).toContain(fact);
  }
});

it.each(["mine.mjs", "signs.mjs"])("is void once the code of %s changes", async (file) => {
  const copy = copyOfChecker();
  editFile(join(copy, file), (text) => `${text}\nconsole.error(1);`);
  const { runs, out } = await allThree([...FLAGS, certificate()], copy);
  expect(runs.map(({ code, stdout }) => [code, stdout && JSON.parse(stdout)])).toEqual([
    [1, ""],
    [1, ""],
    [0, { systemMessage: expect.stringContaining(file) }],
  ]);
  for (const { stderr } of runs) {
    expect(stderr).toContain(file);
    expect(stderr).toContain("To earn a certificate");
  }
  expect(existsSync(out)).toBe(false);
});

it("may be named by its result.json", async () => {
  const options = { checker: { checker: "mine.mjs", cwd: home }, certificate: join(certificate(), "result.json") };
  expect(await admitChecker(options)).toMatchObject({ standing: { certified: true }, hidden: [certificate()] });
});

it("holds for a user who may not read the exam's key", async () => {
  const { checker } = await admitChecker({ checker: { checker: "mine.mjs", cwd: home }, certificate: certificate() });
  const [key, isRoot] = [`${exam.dir}.key.json`, process.geteuid?.() === 0];
  for (const folder of [home, dirname(exam.dir)]) chmodSync(folder, 0o755);
  chmodSync(key, 0);
  if (isRoot) process.seteuid?.(65534);
  try {
    expect(() => readFileSync(key)).toThrow("EACCES");
    expect(await readCertificate(certificate(), checker.identity)).toMatchObject({ seal: exam.seal });
  } finally {
    if (isRoot) process.seteuid?.(0);
    chmodSync(key, 0o600);
  }
});

it("names the checker that it belongs to", async () => {
  await expect(admitChecker({ checker: { checker: "rules" }, certificate: certificate() })).rejects.toThrow(
    '(it was "mine.mjs", and this is "rules")',
  );
});

it("is void with another option", async () => {
  const checker = { checker: "mine.mjs", cwd: home, options: { mode: "x" } };
  await expect(admitChecker({ checker, certificate: certificate() })).rejects.toMatchObject({ code: "uncertified" });
});

it("refuses a checker with no certificate before any of its code runs", async () => {
  const folder = scratch();
  fileWith(
    `import { writeFileSync } from "node:fs"; writeFileSync(${JSON.stringify(join(folder, "ran"))}, "");`,
    "mine.mjs",
    folder,
  );
  const { runs } = await allThree(["--checker", "mine.mjs", "--isolation", "process"], folder);
  for (const { code, stderr } of runs) expect([code, stderr]).toEqual([1, expect.stringContaining("--uncertified")]);
  expect(readdirSync(folder)).toEqual(["mine.mjs"]);
});

it("refuses a checker that failed, and marks it when told to go ahead", async () => {
  const failed = join(scratch(), "failed");
  await cli(["run", exam.dir, "--checker", "always-shown", "--out", failed]);
  const options = { checker: { checker: "always-shown" }, certificate: failed };
  await expect(admitChecker(options)).rejects.toThrow("failed this exam");
  expect((await admitChecker({ ...options, uncertified: true })).standing).toMatchObject({
    certified: false,
    certificate: null,
  });
});

it("never lets an audit replace a result", async () => {
  const other = join(scratch(), "result");
  cpSync(certificate(), other, { recursive: true });
  const { code, stderr } = await cli(["audit", record, ...FLAGS, "result", "--out", other, "--force"], {
    cwd: home,
  });
  expect([code, stderr]).toEqual([2, expect.stringContaining("holds an exam's result")]);
});

it("prints hook settings that work from anywhere, and never exit 2", async () => {
  const odd = join(scratch(), "it's $HOME; `x`");
  cpSync(copyOfChecker(), odd, { recursive: true });
  const { stdout } = await cli(["hook", "--settings", ...FLAGS, certificate(), "--name", "my 'one'"], { cwd: odd });
  const { command } = JSON.parse(stdout).hooks.Stop[0].hooks[0];
  const input = JSON.stringify({ transcript_path: transcript });
  const shell = (line: string) =>
    execFileSync("sh", ["-c", line], { cwd: "/", input, encoding: "utf8", stdio: "pipe" });
  expect(JSON.parse(shell(command))).toEqual({
    decision: "block",
    reason: expect.stringContaining("my 'one' is certified"),
  });
  expect(() => shell(command.replace("HOME", "gone"))).toThrow(expect.objectContaining({ status: 1 }));
});
