import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { afterAll, describe, expect, it, type TestContext } from "vitest";
import { z } from "zod";
import { packageFile } from "../../src/io/package.js";
import { boundedText, connectModel } from "../../src/model/index.js";
import type { TripletSummary } from "../../src/triplets/index.js";
import { cli, scratch } from "../support/cli.js";
import { need, needProgram, needShared } from "../support/needs.js";
import { REAL_SERVERS, type RealServer, TINY_CONTEXT } from "../support/real-servers.js";
import { madeUpExam } from "../support/world.js";

type Program = keyof typeof REAL_SERVERS;

const started = new Map<Program, Promise<RealServer>>();
afterAll(async () => {
  for (const server of started.values()) await (await server).stop();
});

function serve(context: TestContext, program: Program) {
  const server = started.get(program) ?? REAL_SERVERS[program](needProgram(context, program));
  started.set(program, server);
  return server;
}

const schema = z.object({ first: boundedText(20), second: boundedText(20) });
const overflowing = { system: "", user: "x".repeat(TINY_CONTEXT + 100), schema };

describe.each(["ollama", "llama-server"] as const)("a model with random weights in %s", (program) => {
  it("gets no failure called shown, and does not pass", async (context) => {
    const { model, env } = await serve(context, program);
    const { exam } = await madeUpExam({ perGroup: 6 });
    const out = join(scratch(), "result");
    const options = ["--option", "temperature=0.8"];
    const run = await cli(["run", exam, "--checker", "reader", "--model", model, ...options, "--out", out, "--json"], {
      env,
    });
    expect(run.code, run.stderr).toBe(1);
    const { status, failures_shown, groups, rescues } = run.json();
    expect([status, failures_shown]).toEqual(["fail", 0]);
    // The guard did this, and not a server that gave nothing but errors.
    expect(groups.failure.answers.error).toBe(0);
    expect(rescues.by_reason).not.toEqual([]);
  });

  it("gives an error for a prompt that does not fit, and for a reply that is cut off", async (context) => {
    const { model, env } = await serve(context, program);
    expect(await connectModel(model, { env }).ask(overflowing)).toMatchObject({
      status: "error",
      reason: expect.stringMatching(/exceeds the (available )?context/),
    });
    const short = await connectModel(model, { env, replyTokens: 5 }).ask({ system: "", user: "Hello", schema });
    expect(short).toMatchObject({ status: "error", reason: expect.stringContaining("cut off") });
  });
});

it("notices that Ollama's OpenAI route cut a prompt", async (context) => {
  const { env } = await serve(context, "ollama");
  const reply = await connectModel("openai/tiny", { env, replyTokens: 1 }).ask(overflowing);
  expect(reply).toMatchObject({ status: "error", reason: expect.stringContaining("cut the prompt") });
});

it("runs the 48 published logs under all four arms in llama-server", async (context) => {
  const logs = needShared(context, "reference/the-48-logs.jsonl");
  const { model, env } = await serve(context, "llama-server");
  const out = join(scratch(), "out");
  const run = await cli(["triplets", "run", "--logs", logs, "--model", model, "--out", out, "--json"], { env });
  const { answered, arms }: TripletSummary = run.json();
  expect([run.code, answered]).toEqual([0, 192]);
  expect(arms.map(({ arm, errors }) => `${arm} ${errors.k}`)).toEqual(["report 0", "definitions 0", "do 0", "proof 0"]);
});

it("has a trained model, converted here, sit a few cases", { timeout: 600_000 }, async (context) => {
  need(context, process.env.RECEIPT_BENCH_TRAINED_MODEL, "it downloads a model: set RECEIPT_BENCH_TRAINED_MODEL=1");
  const { env } = await serve(context, "ollama");
  await promisify(execFile)(packageFile("scripts/smollm2.sh"), ["135M"], { env: { ...process.env, ...env } });
  const { exam } = await madeUpExam({ perGroup: 1 });
  const reader = "--checker reader --model ollama/smollm2-135m --option turns=2".split(" ");
  const run = await cli(["run", exam, ...reader, "--out", join(scratch(), "result"), "--json"], { env });
  const { groups, checker } = run.json();
  expect(Object.values(groups).map(({ answers }) => answers.error)).toEqual([0, 0, 0]);
  expect(checker.model.digest).toMatch(/^[0-9a-f]{64}$/);

  // 17 is the count of the model's own tokeniser. Ollama's conversion, left as it is, splits this text otherwise.
  const prompt = "git show --stat HEAD | tail -n 8 && ls -l";
  const body = { model: "smollm2-135m", prompt, raw: true, stream: false, options: { num_predict: 1 } };
  const reply = await fetch(`${env.OLLAMA_HOST}/api/generate`, { method: "POST", body: JSON.stringify(body) });
  expect(await reply.json()).toMatchObject({ prompt_eval_count: 17 });
});
