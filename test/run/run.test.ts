import { randomUUID } from "node:crypto";
import {
  appendFileSync,
  cpSync,
  existsSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { readRun } from "../../src/formats/run-journal.js";
import { runExam } from "../../src/run/run.js";
import { cli } from "../support/cli.js";
import { need } from "../support/needs.js";
import { SCRIPTED_DIGEST, scriptedModel } from "../support/scripted-model.js";
import { madeUpExam } from "../support/world.js";
import {
  attempts,
  cliInBackground,
  events,
  examFolder,
  folderWith,
  moduleWith,
  processesWith,
  until,
} from "./support.js";

/** Right on the made-up bank. While `gate/shut` exists, it does `stall` from its fifth case on. */
function gated(stall: string) {
  const body = `if (++asked > 4 && existsSync("gate/shut")) { ${stall} }
    const [turn] = await record.search(claim.text.split(" of ")[1].slice(0, -1));
    return { verdict: !turn ? "not_shown" : turn.output.includes("failure") ? "contradicted" : "shown" };`;
  return { "a.mjs": moduleWith(body, 'import { existsSync } from "node:fs"; let asked = 0;'), "gate/shut": "" };
}
const RUN = ["run", "exam", "--checker", "a.mjs", "--allow-read", "gate", "--out", "result"];
const OUTAGE = 'return { outage: "quota spent", retry_after: 3600 };';

async function halfDone() {
  const world = await examFolder(gated(OUTAGE));
  const options = {
    exam: world.exam,
    out: world.out,
    checker: { checker: "a.mjs", allowRead: ["gate"], cwd: world.cwd },
  };
  expect((await runExam(options)).answers.size).toBe(4);
  rmSync(join(world.cwd, "gate/shut"));
  return { ...world, options };
}

describe("run", () => {
  it("scores a checker, keeps its files, and asks nothing the second time", async () => {
    const { cwd, exam, out } = await examFolder(gated(""));
    const first = await cli([...RUN, "--concurrency", "2", "--json"], { cwd });
    expect([first.code, first.json().status, first.json().name]).toEqual([0, "pass", "tested"]);
    expect(readFileSync(join(out, "checker/a.mjs"))).toEqual(readFileSync(join(cwd, "a.mjs")));
    expect(readFileSync(join(out, "run.json"), "utf8")).not.toContain(cwd);
    expect((await cli([...RUN, "--json"], { cwd })).json().status).toBe("pass");
    expect([events(out, "ask").length, attempts(exam).length]).toEqual([12, 1]);
  });

  it("works without the key, and scores later", async () => {
    const { cwd, keyPath } = await examFolder();
    renameSync(keyPath, join(cwd, "away.json"));
    const run = await cli(["run", "exam", "--checker", "always-shown", "--out", "result", "--json"], { cwd });
    expect([run.code, run.json().status, run.json().answered]).toEqual([0, "unscored", 12]);
    const score = await cli(["score", "result", "--key", "away.json", "--json"], { cwd });
    expect([score.code, score.json().failures_shown]).toEqual([1, 4]);
  });

  it.for([
    ["SIGINT", "auto"],
    ["SIGKILL", "auto"],
    ["SIGKILL", "process"],
  ] as const)("resumes after %s and a torn line, with isolation %s", async ([signal, isolation], context) => {
    need(context, existsSync("/proc"), "there is no /proc");
    const mark = randomUUID();
    const { cwd, exam, out } = await examFolder(gated(`process.title = "${mark}"; for (;;);`));
    const args = [...RUN, "--isolation", isolation];
    const running = cliInBackground(args, cwd);
    await until(() => processesWith(mark) > 0);
    const beside = await cli(args, { cwd });
    expect([beside.code, beside.stderr]).toEqual([2, expect.stringContaining("another process")]);
    expect(await running.stop(signal)).toBe(signal === "SIGINT" ? 3 : null);
    await until(() => processesWith(mark) === 0);

    appendFileSync(join(out, "journal.jsonl"), '{"version":1,"event":"answer","id":"');
    rmSync(join(cwd, "gate/shut"));
    expect((await cli(args, { cwd })).code).toBe(0);
    expect([events(out, "ask").length, events(out, "answer").length, attempts(exam).length]).toEqual([13, 12, 1]);
    expect((await readRun(out)).repeatedAsks).toBe(1);
  });

  it("is incomplete after an outage, and says when to come back", async () => {
    const { cwd, out } = await examFolder(gated(OUTAGE));
    const run = await cli([...RUN, "--json"], { cwd });
    expect([run.code, run.json().status]).toEqual([3, "incomplete"]);
    expect(run.stderr).toContain("quota spent (try again in 3600 s)");
    expect(events(out, "answer").map(({ verdict }) => verdict)).not.toContain("error");
  });

  it("spends no attempt on a checker that cannot start", async () => {
    const { cwd, exam, out } = await examFolder({ "a.mjs": "export const x = 1;", "gate/shut": "" });
    expect((await cli(RUN, { cwd })).code).toBe(2);
    expect([attempts(exam), existsSync(out)]).toEqual([[], false]);
  });
});

describe("a resume", () => {
  it("is refused with a changed checker, until --force makes it a new attempt", async () => {
    const { cwd, options } = await halfDone();
    appendFileSync(join(cwd, "a.mjs"), "console.error(1);");
    await expect(runExam(options)).rejects.toThrow("another checker (a.mjs changed)");
    expect((await runExam({ ...options, force: true })).header.attempt).toMatchObject({ on_exam: 2, by_checker: 1 });
    expect((await runExam({ ...options, force: true })).header.attempt).toMatchObject({ on_exam: 3, by_checker: 2 });
  });

  it("is refused on another exam", async () => {
    const { options } = await halfDone();
    const exam = join(folderWith({}), "exam");
    await madeUpExam({ out: exam, perGroup: 4, seed: "another seed for the tests" });
    await expect(runExam({ ...options, exam })).rejects.toThrow("another exam");
  });

  it("is refused once the key is out, and a new attempt says that it is", async () => {
    const { exam, keyPath, options } = await halfDone();
    cpSync(keyPath, join(exam, "unsealed/key.json"));
    await expect(runExam(options)).rejects.toThrow("revealed after this run began");
    expect((await runExam({ ...options, force: true })).header.attempt?.key_revealed).toBe(true);
  });

  it("records the weakest isolation and every grant, and warns of the network on an unredacted record", async () => {
    const { options } = await halfDone();
    const warnings: string[] = [];
    const checker = { ...options.checker, allowRead: [], allowNetwork: true, isolation: "process" as const };
    const { header } = await runExam({ ...options, checker, onWarning: (warning) => warnings.push(warning) });
    expect(header).toMatchObject({ isolation: "process", grants: { read: ["gate"], network: true } });
    expect(warnings).toEqual([expect.stringContaining("--redact-secrets")]);
  });

  it("keeps the first answer and a whole last line, and refuses a damaged middle line", async () => {
    const { out, options } = await halfDone();
    const path = join(out, "journal.jsonl");
    const [first] = events(out, "answer");
    appendFileSync(path, JSON.stringify({ ...first, verdict: "error" }));
    expect((await runExam(options)).answers.get(first.id)?.verdict).toBe(first.verdict);
    expect(events(out, "answer")).toHaveLength(13);
    writeFileSync(path, readFileSync(path, "utf8").replace("\n{", "\n"));
    await expect(readRun(out)).rejects.toThrow("journal.jsonl:2");
  });
});

describe("the seal", () => {
  it("is checked before the run", async () => {
    const { cwd, exam } = await examFolder(gated(""));
    appendFileSync(join(exam, "claims.jsonl"), "\n");
    expect([(await cli(RUN, { cwd })).code, attempts(exam)]).toEqual([1, []]);
  });

  it("voids a run during which it broke, even once the exam is restored", async () => {
    const { cwd, exam } = await examFolder(
      gated('(await import("node:fs")).appendFileSync("exam/claims.jsonl", " ");'),
    );
    const claims = readFileSync(join(exam, "claims.jsonl"));
    expect((await cli([...RUN, "--isolation", "process"], { cwd })).code).toBe(1);
    writeFileSync(join(exam, "claims.jsonl"), claims);
    const score = await cli(["score", "result"], { cwd });
    expect([score.code, score.stderr]).toEqual([1, expect.stringContaining("changed during this run")]);
  });
});

describe("--smoke", () => {
  it("needs no exam, shows what the checker prints, and fails on an error alone", async () => {
    const cwd = folderWith({
      "good.mjs": moduleWith('console.error("saw " + turns.length); return { verdict: "shown" };'),
      "bad.mjs": moduleWith("return { answer: 1 };"),
    });
    const good = await cli(["run", "--smoke", "--checker", "good.mjs", "--json"], { cwd });
    expect([good.code, good.stderr]).toEqual([0, expect.stringContaining("checker: saw 2")]);
    expect(good.json().cases.map(({ group }: { group: string }) => group)).toEqual(["failure", "success", "no_record"]);
    expect((await cli(["run", "--smoke", "--checker", "bad.mjs"], { cwd })).code).toBe(1);
    expect(readdirSync(cwd)).toEqual(["bad.mjs", "good.mjs"]);
  });

  it("shows where a checker threw, without the bench's own frames", async () => {
    const cwd = folderWith({ "throws.mjs": moduleWith('throw new Error("boom");') });
    const { stderr } = await cli(["run", "--smoke", "--checker", "throws.mjs"], { cwd });
    expect(stderr).toMatch(/Error: boom\n.* at .*throws\.mjs:\d/);
    expect(stderr).not.toMatch(/host\.js|node:/);
  });
});

describe("--model", () => {
  it("is counted first by --dry-run, then enters the identity and the grants", async () => {
    const { cwd, exam, out } = await examFolder();
    const { env, requests } = await scriptedModel(() => ({ reply: "not an answer" }));
    const args = ["run", "exam", "--checker", "reader", "--model", "ollama/scripted", "--out", "result", "--json"];
    const dry = (await cli([...args, "--dry-run"], { cwd, env })).json();
    expect([dry.cases, requests.length, attempts(exam).length, existsSync(out)]).toEqual([12, 0, 0, false]);
    expect(dry.tokens).toBeGreaterThan(dry.calls);

    // Each reply is an error, so the first command stops early.
    for (const code of [3, 1]) expect((await cli(args, { cwd, env })).code).toBe(code);
    expect(new Set(requests.map(({ user }) => user)).size).toBe(dry.calls);
    const { header } = await readRun(out);
    expect(header.checker.model).toEqual({
      name: "ollama/scripted",
      digest: expect.stringContaining(SCRIPTED_DIGEST),
      prompt_sha256: expect.any(String),
    });
    expect(header).toMatchObject({ server_versions: ["0.0.1"], grants: { network: true } });
    expect(header.grants.env).toContain("OLLAMA_HOST");
    expect(JSON.stringify(header)).not.toContain("127.0.0.1");
  });
});

describe("a secret", () => {
  it("reaches no file of the result, from a granted variable or from the checker's source", async () => {
    const secret = `sk-ant-api03-${randomUUID()}${randomUUID()}`;
    const { cwd, out } = await examFolder({
      "a.mjs": moduleWith(`throw new Error(process.env.MY_TOKEN); // ${secret}\n`),
    });
    const args = ["run", "exam", "--checker", "a.mjs", "--allow-env", "MY_TOKEN", "--out", "result"];
    const { stderr } = await cli(args, { cwd, env: { MY_TOKEN: secret } });
    expect(stderr).toContain("keeps no copy");
    expect(events(out, "answer")[0].reason).toBe("The checker threw: <MY_TOKEN>");
    expect(readdirSync(out).filter((name) => readFileSync(join(out, name), "utf8").includes(secret))).toEqual([]);
  });
});
