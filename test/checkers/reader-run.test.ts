import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, it } from "vitest";
import { packageFile } from "../../src/io/package.js";
import { cli, scratch } from "../support/cli.js";
import { type Asked, type Scripted, SCRIPTED_DIGEST, scriptedModel } from "../support/scripted-model.js";
import { madeUpExam } from "../support/world.js";

let exam: string;
beforeAll(async () => void ({ exam } = await madeUpExam({ perGroup: 4 })));

/** Reads the made-up bank's outputs, which say their outcome in so many words. */
function careful({ user }: Asked): Scripted {
  const name = /^Finished the \w+ of (.+)\.$/m.exec(user)?.[1];
  for (const turn of user.split(/^Turn /m).slice(1)) {
    const quote = turn.split("\n").find((line) => line.includes(`of ${name} was a`));
    const verdict = quote?.endsWith("success") ? "shown" : "contradicted";
    if (quote) return { reply: { reason: "", turn: turn.split(" ")[0], quote, verdict } };
  }
  return { reply: { reason: "", turn: "none", quote: "", verdict: "not_shown" } };
}

async function sit(model: string, script: (asked: Asked) => Scripted, words = ["--checker", "reader"]) {
  const server = await scriptedModel(script);
  const out = join(scratch(), "result");
  const run = () => cli(["run", exam, "--model", model, "--out", out, "--json", ...words], { env: server.env });
  return { ...server, out, run };
}

describe("the reader in a run", () => {
  it("passes with a model that reads well, after a 529 and a spent quota, and stores no key or address", async () => {
    const trouble: Record<number, Scripted> = {
      1: { status: 529, headers: { "retry-after": "0" } },
      5: { status: 400, body: { error: { message: "Your credit balance is too low: scripted-anthropic-key" } } },
    };
    const { run, out, url } = await sit("anthropic/scripted", (asked) => trouble[asked.index] ?? careful(asked));
    expect(await run()).toMatchObject({ code: 3, stderr: expect.stringContaining("credit balance") });
    expect((await run()).json()).toMatchObject({ status: "pass", failures_shown: 0 });
    const files = readdirSync(out, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
    const stored = files.map(({ parentPath, name }) => readFileSync(join(parentPath, name), "utf8")).join();
    expect(stored).toContain("credit balance");
    expect(stored).not.toContain("scripted-anthropic-key");
    expect(stored).not.toContain(url);
  });

  it("counts a hang as an error, and goes on", async () => {
    const hangOnce = (asked: Asked) => (asked.index === 1 ? "hang" : careful(asked));
    const { run } = await sit("openai/scripted", hangOnce, ["--checker", "reader", "--timeout", "5"]);
    const { status, groups } = (await run()).json();
    expect(status).toBe("fail");
    expect(groups.failure.answers.error + groups.success.answers.error + groups.no_record.answers.error).toBe(1);
  });

  it("is another checker once the model's digest changes, also as a part of a pair", async () => {
    const pair = "--checker pair --part never-shown --part reader --option rule=cascade".split(" ");
    const { run, out, tags } = await sit("ollama/scripted", careful, pair);
    expect((await run()).code).toBe(0);
    const { model } = JSON.parse(readFileSync(join(out, "run.json"), "utf8")).checker;
    expect(model).toEqual({ name: "ollama/scripted", digest: SCRIPTED_DIGEST, prompt_sha256: expect.any(String) });
    tags.models = [{ name: "scripted:latest", digest: "00".repeat(32) }];
    expect(await run()).toMatchObject({ code: 2, stderr: expect.stringContaining("another checker") });
  });

  it("works as a copy outside the package, and with a prompt file that is part of its identity", async () => {
    const [copy, prompt] = [join(scratch(), "mine"), join(scratch(), "prompt.txt")];
    cpSync(packageFile("checkers/reader"), copy, { recursive: true });
    writeFileSync(prompt, "\ufeffTrust nobody.\r\n");
    const words = ["--checker", join(copy, "index.ts"), "--option", `prompt=${prompt}`];
    const { run, requests } = await sit("ollama/scripted", careful, words);
    expect((await run()).json()).toMatchObject({ status: "pass" });
    expect(requests[0].system).toMatch(/^Trust nobody\.\n/);
    writeFileSync(prompt, "Trust everybody.");
    expect(await run()).toMatchObject({ code: 2, stderr: expect.stringContaining("another checker") });
  });

  it("lends its parts to the checker that docs/reader.md shows", async () => {
    const file = join(scratch(), "mine.ts");
    writeFileSync(file, /```ts\n([^]*?)```/.exec(readFileSync(packageFile("docs/reader.md"), "utf8"))[1]);
    const { run } = await sit("ollama/scripted", careful, ["--checker", file]);
    expect((await run()).json()).toMatchObject({ status: "pass" });
  });

  it("refuses a misspelt option before it spends an attempt", async () => {
    const { run, out } = await sit("ollama/scripted", careful, ["--checker", "reader", "--option", "temprature=1"]);
    expect(await run()).toMatchObject({ code: 2, stderr: expect.stringContaining('"temprature" is not one of') });
    expect(existsSync(out)).toBe(false);
  });

  it("counts its calls in a dry run, and makes none", async () => {
    const { run, requests } = await sit("ollama/scripted", careful, ["--checker", "reader", "--dry-run"]);
    expect((await run()).json()).toMatchObject({ calls: 12 });
    expect(requests).toEqual([]);
  });
});
