import { once } from "node:events";
import { rmSync, writeFileSync } from "node:fs";
import { createServer, type AddressInfo } from "node:net";
import { join, resolve } from "node:path";
import { describe, expect, it, type TestContext } from "vitest";
import { readRun } from "../../src/formats/run-journal.js";
import { runExam } from "../../src/run/run.js";
import { cli, scratch } from "../support/cli.js";
import { needProgram } from "../support/needs.js";
import { madeUpRecord } from "../support/world.js";
import { attempts, background, cliInBackground, events, examFolder, moduleWith, until } from "./support.js";

/** While `gate/shut` exists, it waits from its fourth case on. */
const GATED = moduleWith(
  `if (++asked > 3) while (existsSync("gate/shut")) await new Promise((done) => setTimeout(done, 20));
  return { verdict: turns.at(-1)?.exit_code ? "contradicted" : "shown", reason: claim.text + turns.length + options.mark };`,
  'import { existsSync } from "node:fs"; let asked = 0;',
);

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

async function setUp(context: TestContext, source = GATED) {
  const program = needProgram(context, "redis-server");
  const [world, port] = await Promise.all([examFolder({ "a.mjs": source, "gate/shut": "" }), freePort()]);
  const started = <T extends { stop(signal: "SIGKILL"): unknown }>(child: T) => {
    context.onTestFinished(async () => void (await child.stop("SIGKILL")));
    return child;
  };
  const startRedis = async () => {
    const redis = started(background([program, "--bind", "127.0.0.1", "--port", `${port}`, "--save", ""], scratch()));
    await until(() => redis.output.includes("Ready to accept"));
    return redis;
  };
  const queue = `redis://127.0.0.1:${port}`;
  const shared = ["--queue", queue, "--checker", "a.mjs", "--option", "mark=!"];
  const open = () => rmSync(join(world.cwd, "gate/shut"), { force: true });
  const spec = { checker: "a.mjs", options: { mark: "!" }, allowRead: ["gate"], cwd: world.cwd };
  const answersOf = ({ answers }: Awaited<ReturnType<typeof readRun>>) =>
    world.key.claims.map(({ id }) => ({ ...answers.get(id), ms: 0 }));
  return {
    ...world,
    queue,
    started,
    startRedis,
    open,
    redis: await startRedis(),
    worker: (...flags: string[]) =>
      started(cliInBackground(["worker", ...shared, "--allow-read", "gate", ...flags], world.cwd)),
    run: () => started(cliInBackground(["run", "exam", ...shared, "--out", "result", "--no-score"], world.cwd)),
    stalled: () => until(() => events(world.out, "answer").length === 3),
    /** Each case has one answer in the journal, under one attempt, and it is the answer of a local run. */
    async expectAnsweredOnce() {
      expect([events(world.out, "answer").length, attempts(world.exam).length]).toEqual([12, 1]);
      const local = await runExam({ exam: world.exam, out: join(scratch(), "local"), checker: spec });
      const run = await readRun(world.out);
      expect(answersOf(run)).toEqual(answersOf(local));
      return run;
    },
  };
}

describe.concurrent("a run through a queue", () => {
  it("serves a study, whose own process starts no checker", async (context) => {
    const { cwd, queue, worker, open } = await setUp(context);
    open();
    worker();
    const study = {
      ...{ record: await madeUpRecord(), seeds: 2, checkers: [{ checker: "a.mjs", options: { mark: "!" } }] },
      exams: [{ profile: "classic", bank: "starter", per_group: 2 }],
    };
    writeFileSync(join(cwd, "study.json"), JSON.stringify(study));
    const { results, pooled } = (
      await cli(["study", "study.json", "--out", "study", "--queue", queue, "--json"], { cwd })
    ).json();
    expect(pooled).toMatchObject([{ n: 12, errors: 0, attempts: 2 }]);
    for (const result of results) expect((await readRun(resolve(cwd, result))).header.workers).toHaveLength(1);
  });

  it.for(["SIGKILL", "SIGINT"] as const)(
    "outlives a worker's %s, and records every worker's conditions",
    async (signal, context) => {
      const { worker, run, stalled, open, expectAnsweredOnce } = await setUp(context);
      const [first, running] = [worker("--isolation", "process"), run()];
      await stalled();
      await first.stop(signal);
      open();
      const second = worker("--allow-network", "--concurrency", "2");
      expect(await running.ended).toBe(0);
      expect(await second.stop("SIGINT")).toBe(0);
      const { header } = await expectAnsweredOnce();
      expect(header).toMatchObject({ isolation: "process", grants: { read: ["gate"], network: true } });
      expect(header.workers).toHaveLength(2);
      expect(running.output).toContain("--redact-secrets");
    },
  );

  it("outlives its coordinator, and asks nothing twice", async (context) => {
    const { worker, run, stalled, open, out, expectAnsweredOnce } = await setUp(context);
    const killed = run();
    worker();
    await stalled();
    await until(() => events(out, "ask").length === 12);
    await killed.stop("SIGKILL");
    open();
    expect(await run().ended).toBe(0);
    expect((await expectAnsweredOnce()).repeatedAsks).toBe(0);
  });

  it("outlives a Redis that restarts empty, and counts the repeated asks", async (context) => {
    const { worker, run, stalled, open, redis, startRedis, expectAnsweredOnce } = await setUp(context);
    const running = run();
    worker();
    await stalled();
    await redis.stop("SIGKILL");
    await startRedis();
    open();
    expect(await running.ended).toBe(0);
    expect((await expectAnsweredOnce()).repeatedAsks).toBeGreaterThanOrEqual(8);
  });

  it("gives no case to a worker with another checker, and both say why", async (context) => {
    const { worker, run, out } = await setUp(context);
    const [other, running] = [worker("--option", "depth=2"), run()];
    await until(() => [other, running].every(({ output }) => output.includes("its options changed")));
    expect([await running.stop("SIGINT"), events(out, "answer")]).toEqual([3, []]);
  });

  it("serves a run that waits for a frozen version of the worker's checker", async (context) => {
    const { cwd, queue, started, out } = await setUp(context);
    started(cliInBackground(["worker", "--queue", queue, "--checker", "keyword"], cwd));
    await cli(["run", "exam", "--queue", queue, "--checker", "keyword@1", "--out", "result"], { cwd });
    const { header, answers } = await readRun(out);
    expect([header.checker.version, answers.size]).toEqual([1, 12]);
  });

  it("leaves a case unanswered until a worker has the record that the checker reads", async (context) => {
    const source = moduleWith('await record.search("dir7").catch(() => {}); return { verdict: "shown" };');
    const { worker, run, out, record } = await setUp(context, source);
    for (const [flags, said] of [
      [[], "start it with --record"],
      [["--record", record], "is not the record"],
    ] as const) {
      const [lacking, running] = [worker(...flags), run()];
      expect([await running.ended, running.output]).toEqual([3, expect.stringContaining(said)]);
      await lacking.stop("SIGINT");
    }
    expect(events(out, "answer")).toEqual([]);
    worker("--record", "exam");
    expect([await run().ended, events(out, "answer").length]).toEqual([0, 12]);
  });

  it("spends no attempt when Redis is not there, and never shows its password", async () => {
    const { cwd, exam } = await examFolder();
    const queue = `redis://:hunter22@127.0.0.1:${await freePort()}`;
    const { code, stderr } = await cli(["run", "exam", "--checker", "rules", "--queue", queue, "--out", "result"], {
      cwd,
    });
    expect([code, attempts(exam), stderr]).toEqual([3, [], expect.stringContaining("Redis cannot be reached")]);
    expect(stderr).not.toContain("hunter22");
  });
});
