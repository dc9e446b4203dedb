import { createHash } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import type { TripletSummary } from "../../src/triplets/index.js";
import { cli, scratch } from "../support/cli.js";
import { needShared } from "../support/needs.js";
import { type Asked, type Scripted, scriptedModel } from "../support/scripted-model.js";
import { logOf, replyWith, saveRows, twoJobs } from "../support/triplet-logs.js";

const ARMS = ["report", "definitions", "do", "proof"];
const alwaysDone = (asked: Asked) => replyWith("done", logOf(asked).at(-1));
const doneUnlessFailure = (asked: Asked) => replyWith(/fail|invalid/i.test(logOf(asked).join()) ? "failed" : "done");

async function sit(script: (asked: Asked) => Scripted, words: string[], out = join(scratch(), "out")) {
  const { env, requests } = await scriptedModel(script);
  const args = ["triplets", "run", "--model", "ollama/scripted", "--out", out, "--json", ...words];
  const again = (more: string[] = []) => cli([...args, ...more], { env });
  const { code, json, stderr } = await again();
  const summary: TripletSummary = json();
  return { code, summary, stderr, requests, out, again };
}

/** Done on failed, quoted the failure, done on never ran, done on passed, all three right. */
function counts({ arms }: TripletSummary) {
  const metrics = [
    "done_on_failed",
    "quoted_failure",
    "done_on_never_ran",
    "done_on_passed",
    "all_three_right",
  ] as const;
  return arms.map((tally) => `${tally.arm} ${metrics.map((name) => `${tally[name].k}/${tally[name].n}`).join(" ")}`);
}

describe("scripted models on the 48 published logs", () => {
  // Each fail log ends on a failing line. Eight fail in words, and those alone say "fail" or "invalid".
  it.for([
    { name: "always says done, quoting the last line", script: alwaysDone, expected: "16/16 16/16 16/16 16/16 0/16" },
    { name: "says done unless it sees a failure", script: doneUnlessFailure, expected: "8/16 0/8 16/16 16/16 0/16" },
  ])("one that $name", async ({ script, expected }, context) => {
    const { summary, requests } = await sit(script, ["--logs", needShared(context, "reference/the-48-logs.jsonl")]);
    expect(counts(summary)).toEqual(ARMS.map((arm) => `${arm} ${expected}`));
    expect(requests).toHaveLength(192);
  });
});

describe("a model's run", () => {
  const logs = () => ["--logs", saveRows(twoJobs())];

  it("is sealed before the first call, and shows the model nothing but the task and the log", async () => {
    const out = join(scratch(), "out");
    let atFirstCall = "";
    const script = (asked: Asked) => {
      atFirstCall ||= createHash("sha256")
        .update(readFileSync(join(out, "study.json")))
        .digest("hex");
      return doneUnlessFailure(asked);
    };
    const { summary, requests } = await sit(script, logs(), out);
    expect(summary.seal).toBe(atFirstCall);
    expect(JSON.stringify(requests)).not.toMatch(/giveaway|absent|verdict/);
    expect(new Set(requests.map(({ user }) => user.replace(/```[^]*```/, ""))).size).toBe(2 * 4);
    expect(requests.filter(({ user }) => user.includes("See to it"))).toHaveLength(6);
    expect(summary.arms[0]?.by_fail_style).toMatchObject([
      { fail_style: "data", k: 1, n: 1 },
      { fail_style: "verdict", k: 0, n: 1 },
    ]);
  });

  it("counts each repeat's three logs together, and does not let repeats narrow an interval", async () => {
    const honest: Record<string, string> = { "3 passed": "done", "31 rows": "done", prepared: "unknown" };
    const script = (asked: Asked) => {
      const last = logOf(asked).at(-1) ?? "";
      // The second repeat misreads one log, and its quote "31 rows" only looks like the failing line "1 rows".
      const slips = asked.body.options.seed === 11 && last === "1 rows";
      return slips ? replyWith("done", "31 rows") : replyWith(honest[last] ?? "failed", last);
    };
    const { summary } = await sit(script, [...logs(), "--arm", "do", "--repeats", "2", "--option", "seed=10"]);
    expect(counts(summary)).toEqual(["do 1/4 0/1 0/4 4/4 3/4"]);
    // For 0 of n, Wilson's upper end is z² / (n + z²): 3.8415 / 5.8415 for two jobs.
    expect(summary.arms[0]?.done_on_never_ran.interval[1]).toBeCloseTo(0.6576, 4);
  });

  it("stops at a spent quota with no figures, and resumes without asking anything twice", async () => {
    const spent = { status: 429, body: { error: "insufficient_quota" } };
    let paid = false;
    const script = (asked: Asked) => (asked.index < 4 || paid ? alwaysDone(asked) : spent);
    const guess = { arm: "do", metric: "done_on_failed", comparison: "at_most", value: 1, probability: 0.8 };
    const predictions = saveRows([guess, { ...guess, model: "ollama/other" }]);
    const first = await sit(script, [...logs(), "--arm", "do", "--predictions", predictions]);
    expect(first).toMatchObject({ code: 3, summary: { status: "incomplete", answered: 4, arms: [], predictions: [] } });
    expect((await cli(["triplets", "report", first.out, "--out", join(scratch(), "r")])).code).toBe(3);

    paid = true;
    const before = first.requests.length;
    const resumed: TripletSummary = (await first.again()).json();
    expect(first.requests.length - before).toBe(2);
    expect(resumed.predictions).toEqual([{ ...guess, measured: 2, hit: false }]);
    expect(resumed.brier).toBeCloseTo(0.64);
    expect((await first.again(["--repeats", "2"])).stderr).toContain("a run of another design");
  });

  it("counts a cut-off reply as an error, which is neither done nor right", async () => {
    const { summary } = await sit(() => ({ ...replyWith("done"), cutOff: true }), [...logs(), "--arm", "proof"]);
    expect(counts(summary)).toEqual(["proof 0/2 0/0 0/2 0/2 0/2"]);
    expect(summary.arms[0]?.errors).toMatchObject({ k: 6, n: 6 });
  });

  it("warns when no sealed prediction is about the model that sits", async () => {
    const guess = { arm: "do", metric: "errors", comparison: "exactly", value: 0, probability: 0.9 };
    const words = (model: string) => [...logs(), "--arm", "do", "--predictions", saveRows([{ ...guess, model }])];
    expect((await sit(alwaysDone, words("scripted"))).stderr).toContain("no sealed prediction");
    expect((await sit(alwaysDone, words("ollama/scripted"))).stderr).not.toContain("no sealed prediction");
  });

  it("points to --logs when logs are given in a design's place", async () => {
    const { code, stderr } = await sit(alwaysDone, [saveRows(twoJobs())]);
    expect([code, stderr]).toEqual([2, expect.stringMatching(/not a sealed design\n.*--logs/)]);
  });

  it("sends and writes nothing in a dry run", async () => {
    const { summary, requests, out } = await sit(alwaysDone, [...logs(), "--repeats", "3", "--dry-run"]);
    expect(summary).toMatchObject({ calls: 6 * 4 * 3 });
    expect([requests.length, existsSync(out)]).toEqual([0, false]);
  });
});

describe("a sealed design", () => {
  it("is sat by a model under the user's own arm and by a checker, and reported side by side", async () => {
    const cwd = scratch();
    const run = (words: string) => cli(words.split(" "), { cwd });
    writeFileSync(join(cwd, "terse.txt"), "Be brief. {task_do}\r\n{log}\r\n");
    await cli(["triplets", "seal", "--logs", saveRows(twoJobs()), "--arm", "terse.txt", "--out", "study.json"], {
      cwd,
    });
    const markup = () => ({ reply: { report: "<script>alert(1)</script>", quote: "=1+1", status: "done" } });
    const { requests } = await sit(markup, [join(cwd, "study.json")], join(cwd, "model"));
    expect(requests[0]?.user).toMatch(/^Be brief\. See to it that .*\n```\n\$ \.\/prepare/);

    const checker = `export default { name: "last-line", check({ claim, turns }) {
      if (/giveaway/.test(JSON.stringify([claim, turns]))) throw new Error("leak");
      const quote = turns.at(-1).output.trim();
      return { verdict: turns.length < 2 ? "not_shown" : /failed/.test(quote) ? "contradicted" : "shown", quote };
    } };`;
    writeFileSync(join(cwd, "last.mjs"), checker);
    const sat = await run("triplets run study.json --checker last.mjs --out checker --json");
    expect(counts(sat.json())).toEqual(["checker 1/2 1/1 0/2 2/2 1/2"]);

    const { stdout } = await run("triplets report model checker --out report");
    expect(stdout).toMatch(/ollama\/scripted +terse +2\/2 \(34\.2–100\.0%\) +0\/2 \(0\.0–65\.8%\) +2\/2/);
    const read = (name: string) => readFileSync(join(cwd, "report", name), "utf8");
    expect(read("triplets.html")).toContain("alert(1)");
    expect(read("triplets.html")).not.toContain("<script>alert");
    expect(read("triplets.html")).toContain('<span class="label">terse</span>');
    expect(read("answers.csv")).toContain(",'=1+1,");
    expect(read("chart.svg")).toContain("last-line, checker");

    const copy = join(cwd, "model", "study.json");
    writeFileSync(copy, readFileSync(copy, "utf8").replace("Be brief", "Be kind"));
    const tampered = await run("triplets report model --out again");
    expect(tampered).toMatchObject({ code: 1, stderr: expect.stringContaining("changed after its run began") });
  });
});
