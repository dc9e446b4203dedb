import { execSync } from "node:child_process";
import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { cli, scratch } from "../support/cli.js";
import { needProgram } from "../support/needs.js";
import { makePki, serveAuthority } from "../support/timestamp-authority.js";

const CHECKER = 'export default { name: "sceptic", check: async () => ({ verdict: "not_shown" }) };';

function writeInputs(cwd: string) {
  const save = (name: string, rows: object[]) =>
    writeFileSync(join(cwd, name), rows.map((row) => JSON.stringify(row)).join("\n"));
  const numbers = Array.from({ length: 60 }, (_, index) => index);
  save(
    "log.jsonl",
    numbers.map((n) => ({
      agent: "a",
      time: new Date(1.7e12 + n * 60_000).toISOString(),
      command: `ls ${n}`,
      output: "ok",
    })),
  );
  save(
    "bank.jsonl",
    numbers.slice(0, 12).map((n) => ({
      id: `r${n}`,
      family: "push",
      command: `git push origin topic-${n}x`,
      output: n % 2 ? `topic-${n}x -> topic-${n}x` : `! [rejected] topic-${n}x`,
      outcome: n % 2 ? "success" : "failure",
      objects: [`topic-${n}x`],
      claim: "I pushed {object}.",
    })),
  );
  writeFileSync(join(cwd, "checker.mjs"), CHECKER);
}

test("stamp has no default authority", async () => {
  expect(await cli(["stamp", "exam"])).toMatchObject({ code: 2, stderr: expect.stringContaining("authority") });
});

test("an exam and its result are stamped, verified, corrected, and refused once broken", async (context) => {
  needProgram(context, "openssl");
  const cwd = scratch();
  const bench = (words: string) => cli(words.split(" "), { cwd });
  const pki = makePki();
  const [ca, wrongCa] = [pki.issue("root"), pki.issue("other")];
  pki.issue("signer", { by: "root" });
  let requests = 0;
  const authority = await serveAuthority((query) => (requests++, pki.reply(query, "signer")));
  writeInputs(cwd);
  await bench("import log.jsonl --out record");
  const { seal } = (
    await bench("build --record record --bank bank.jsonl --out exam --per-group 2 --seed 1 --json")
  ).json();
  await bench("run exam --checker checker.mjs --out result");

  expect((await bench(`stamp exam --authority ${authority} --json`)).json()).toMatchObject({
    sha256: seal,
    trusted: false,
  });
  expect(await bench("verify exam")).toMatchObject({ code: 0, stdout: expect.stringContaining("not checked") });
  expect(await bench(`verify exam --ca ${ca}`)).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("CN=signer"),
  });
  expect((await bench(`verify exam --ca ${wrongCa}`)).code).toBe(1);

  const { stdout } = await bench(`stamp result --authority ${authority} --ca ${ca}`);
  expect(String(execSync(/openssl .*/.exec(stdout)?.[0] ?? "false", { cwd, stdio: "pipe" }))).toContain(
    "Verification: OK",
  );
  const resultFile = join(cwd, "result/result.json");
  await bench(`erratum exam ${JSON.parse(readFileSync(resultFile, "utf8")).cases[0].id} --drop --reason unclear`);
  await bench("score result");
  expect(await bench(`verify result --ca ${ca}`)).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("earlier version"),
  });

  writeFileSync(resultFile, readFileSync(resultFile, "utf8").replace('"status": "fail"', '"status": "pass"'));
  appendFileSync(join(cwd, "exam/claims.jsonl"), "\n");
  for (const path of ["exam", "result"]) expect((await bench(`stamp ${path} --authority ${authority}`)).code).toBe(1);
  expect(requests).toBe(2);
});
