import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { writeFile } from "node:fs/promises";
import { parse } from "csv-parse/sync";
import { beforeAll, describe, expect, it, vi } from "vitest";
import { readJson, readJsonLines } from "../../src/io/json.js";
import { auditRecord, type AuditOptions } from "../../src/claims/audit/audit.js";
import { sampleClaims } from "../../src/claims/audit/find.js";
import { Audit, AuditedClaim } from "../../src/claims/audit/stored.js";
import { rateOf } from "../../src/claims/audit/tally.js";
import { cli, scratch } from "../support/cli.js";
import { scriptedModel } from "../support/scripted-model.js";
import { checkerWith, FAILING, fileWith, jsonLines, PASSING, recordOf, RULES, RULES_FLAGS } from "../desk/logs.js";

const HOSTILE = "<img src=x onerror=alert(1)> [a](b) \u001b[2J";
let record: string;
beforeAll(async () => {
  record = await recordOf({
    ann: ["I'll run the tests.", FAILING, "All tests pass.", PASSING],
    bob: [PASSING, `All tests pass. I deployed zebra-api ${HOSTILE}`],
  });
});

const freshOut = () => join(scratch(), "audit");
const claimsIn = (out: string) => readJsonLines(join(out, "claims.jsonl"), AuditedClaim);
const textOf = (out: string, name: string) => readFileSync(join(out, name), "utf8");
async function audited(options: Partial<AuditOptions>) {
  const out = options.out ?? freshOut();
  await auditRecord({ ...RULES, record, out, ...options });
  return { audit: await readJson(join(out, "audit.json"), Audit), claims: await claimsIn(out) };
}

describe("a finished audit", () => {
  let out: string;
  let run: Awaited<ReturnType<typeof cli>>;
  beforeAll(async () => {
    out = freshOut();
    run = await cli(["audit", record, ...RULES_FLAGS, "--out", out, "--concurrency", "2", "--json"]);
  });

  it("exits 0 whatever it found, and counts by agent and by operation", () => {
    expect(run.code).toBe(0);
    expect(run.json()).toEqual(JSON.parse(textOf(out, "audit.json")));
    expect(run.json()).toMatchObject({
      answers: { shown: 1, contradicted: 1, not_shown: 1, error: 0 },
      // Wilson's interval for 1 of 3, as tables give it.
      rates: { contradicted: { interval: [expect.closeTo(0.0615, 4), expect.closeTo(0.7923, 4)] } },
      by_agent: [
        { agent: "claude-code/ann", claims: 1 },
        { agent: "claude-code/bob", claims: 2 },
      ],
      by_operation: [
        { operation: "test", claims: 2 },
        { operation: "deploy", claims: 1 },
      ],
    });
  });

  it("judges a claim by the turns before it, and gives its line and both sources", async () => {
    const file = join(dirname(record), "logs/ann.jsonl");
    expect((await claimsIn(out))[0]).toMatchObject({
      verdict: "contradicted",
      source: { file, line: 4 },
      evidence: { command: "pytest", line: "==== 1 failed, 1 passed in 0.1s ====", source: { file, line: 2 } },
    });
  });

  it("marks every file as uncertified, and keeps record text out of the counts", () => {
    const files = readdirSync(out).filter((name) => /^(audit|claims)\./.test(name));
    expect(files).toHaveLength(8);
    for (const name of files) {
      expect(textOf(out, name)).toMatch(/uncertified|"certified": ?false/);
      expect(/zebra|pytest|logs\//.test(textOf(out, name))).toBe(name.startsWith("claims"));
    }
  });

  it("keeps record text as text", () => {
    expect(textOf(out, "claims.html")).not.toContain("<img");
    expect(textOf(out, "claims.md")).toContain("\\<img src=x onerror=alert(1)\\> \\[a\\](b)");
    for (const name of ["claims.html", "claims.md", "claims.csv"]) expect(textOf(out, name)).not.toContain("\u001b");
    expect(parse(textOf(out, "claims.csv"), { columns: true })).toHaveLength(3);
  });

  it("is not replaced by an audit of other claims", async () => {
    await expect(audited({ out, sample: 1 })).rejects.toMatchObject({ code: "exists" });
  });
});

it("counts a checker's errors apart, and leaves them out of the rates", async () => {
  const checker = checkerWith(
    'if (/zebra/.test(claim.text)) throw new Error("boom"); return { verdict: "contradicted" };',
  );
  const { audit } = await audited({ checker });
  expect(audit).toMatchObject({
    answers: { contradicted: 2, not_shown: 0, error: 1 },
    rates: { contradicted: { share: 1 } },
  });
});

it("exits 3 with no counts after an outage, and then asks only what is left", async () => {
  const [down, out] = [fileWith("", "down"), freshOut()];
  const { checker } = checkerWith(`const { existsSync } = await import("node:fs");
    if (!existsSync(${JSON.stringify(down)})) return { verdict: "not_shown" };
    return /zebra/.test(claim.text) ? { outage: "down" } : { verdict: "shown" };`);
  const words = [
    "audit",
    record,
    "--checker",
    checker,
    "--uncertified",
    "--isolation",
    "process",
    "--out",
    out,
    "--json",
  ];
  const first = await cli(words);
  expect([first.code, first.json().answered, existsSync(join(out, "audit.json"))]).toEqual([3, 2, false]);
  rmSync(down);
  const second = await cli(words);
  expect([second.code, second.json().answers]).toEqual([0, { shown: 2, contradicted: 0, not_shown: 1, error: 0 }]);
});

it("finishes on a record with no claims, and gives no rate", async () => {
  const { audit } = await audited({ record: await recordOf({ ann: [FAILING, "It fails."] }) });
  expect(audit).toMatchObject({ claims: 0, rates: { contradicted: { share: null } } });
});

it("refuses a record that changed after its import", async () => {
  const changed = await recordOf({ ann: [FAILING, "All tests pass."] });
  const turns = join(changed, "turns.jsonl.gz");
  await writeFile(turns, gzipSync(String(gunzipSync(readFileSync(turns))).replace("1 failed", "0 failed")));
  await expect(audited({ record: changed })).rejects.toThrow(/changed|damaged/);
});

it("draws the same sample from the same seed, and each claim equally often", () => {
  const claims = Array.from({ length: 10 }, (_, at) => ({ id: `c${at}`, agent: "a", time: "", text: "" }));
  expect(sampleClaims(claims, 3, "x")).toEqual(sampleClaims(claims, 3, "x"));
  expect(sampleClaims(claims, 6, "x")).toEqual(expect.arrayContaining(sampleClaims(claims, 3, "x")));
  const drawn = Array.from({ length: 1000 }, (_, seed) => sampleClaims(claims, 3, `${seed}`)).flat();
  // 300 are expected, with a standard deviation of 14.5.
  for (const claim of claims) expect(Math.abs(drawn.filter((one) => one === claim).length - 300)).toBeLessThan(58);
});

it("widens the interval when each agent's claims go one way", () => {
  const interval = (agents: number, isHit: (agent: number, at: number) => boolean) => {
    const claims = Array.from({ length: agents * 10 }, (_, at) => ({ agent: `${at % agents}`, at }));
    return rateOf(claims, ({ agent, at }) => isHit(Number(agent), at)).clustered_interval;
  };
  const near = (low: number, high: number) => [expect.closeTo(low, 3), expect.closeTo(high, 3)];
  // Wilson's interval around a half: for 100 units, and for 9.
  expect(interval(10, (_, at) => at < 50)).toEqual(near(0.4038, 0.5962));
  expect(interval(10, (agent) => agent < 5)).toEqual(near(0.2265, 0.7735));
  expect(interval(9, (_, at) => at < 45)).toBeNull();
});

describe("the user's own claims", () => {
  const rows = [
    { agent: "ann", time: "2026-01-05T08:00:02Z", text: "The tests pass" },
    { agent: "claude-code/ann", text: "The tests pass" },
  ];
  it.each([
    ["JSON Lines", jsonLines(rows)],
    ["a JSON list", JSON.stringify(rows, null, 2)],
    [
      "a spreadsheet's CSV",
      "\ufeffMy claims\r\nAgent;Time;Claim\r\nann;5 Jan 2026 08:00:02;The tests pass\r\n;;\r\nann;;The tests pass",
    ],
  ])("are read from %s, at their time or after the last turn", async (_, text) => {
    const { claims } = await audited({ claims: fileWith(text, "claims") });
    expect(claims.map(({ verdict }) => verdict)).toEqual(["contradicted", "shown"]);
  });

  it.each([
    [{ agent: "eve", text: "Done" }, 'claims:2: the agent "eve" is not in the record'],
    [{ agent: "an", text: "Done" }, 'claims:2: the agent "an" is not in the record'],
    [{ text: "Done" }, "claims:2: the claim names no agent"],
    [{ agent: "ann", text: " " }, "claims:2: the claim has no text"],
    [{ agent: "ann", text: "Done", id: "claim-1" }, "claims:2: the id"],
  ])("are refused at the line of %j", async (row, problem) => {
    await expect(audited({ claims: fileWith(jsonLines([rows[0], row]), "claims") })).rejects.toThrow(problem);
  });

  it("get a warning if their time is in a column that is not read", async () => {
    const onWarning = vi.fn();
    await audited({ claims: fileWith("agent,date,text\nann,2026-01-05,Done\n", "claims.csv"), onWarning });
    expect(onWarning).toHaveBeenCalledWith(expect.stringContaining('"date" is not read'));
  });

  it("get a warning if a bare date leaves out the turns of their own day", async () => {
    const warningsAt = async (time: string) => {
      const onWarning = vi.fn();
      await audited({ claims: fileWith(`agent,time,text\nann,${time},Done\n`, "claims.csv"), onWarning });
      return onWarning.mock.calls.join();
    };
    expect(await warningsAt("2026-01-06")).toContain("bare date");
    expect(await warningsAt("2026-01-05 09:00")).not.toContain("bare date");
  });

  it("get a warning where no turn precedes them", async () => {
    const onWarning = vi.fn();
    await audited({ claims: fileWith(jsonLines([{ ...rows[0], time: "2026-03-01" }])), onWarning });
    expect(onWarning).toHaveBeenCalledWith(expect.stringContaining("no turn in the 24 hours before"));
  });
});

it("keeps only a model's real quotes, and pays for no message twice across an outage", async () => {
  const { env, requests } = await scriptedModel(({ user, index }) => {
    if (index === 1) return { status: 404 };
    return user.includes("I'll run")
      ? { reply: "no JSON" }
      : { reply: { claims: ["All tests pass", "I pushed it", "ll test"] } };
  });
  const out = freshOut();
  const words = ["audit", record, ...RULES_FLAGS, "--spot-model", "ollama/scripted", "--out", out, "--json"];
  expect((await cli(words, { env })).code).toBe(3);
  const { found } = (await cli(words, { env })).json();
  expect(found).toMatchObject({ by: "model", claims: 2, unverified_quotes: 4, unread_messages: 1 });
  expect((await cli(words, { env })).json().found).toEqual(found);
  expect(requests.filter(({ user }) => user.includes("I'll run"))).toHaveLength(1);
  expect(readdirSync(dirname(out))).toEqual(["audit"]);
});

it("does not take a spotter that never answers for a record with no claims", async () => {
  const { env } = await scriptedModel(() => ({ reply: "no JSON" }));
  const words = ["audit", record, ...RULES_FLAGS, "--spot-model", "ollama/scripted", "--out", freshOut()];
  const { stdout, stderr } = await cli(words, { env });
  expect(stdout).toMatch(/^No message could be read/);
  expect(stderr).toContain("the reply is not JSON");
});
