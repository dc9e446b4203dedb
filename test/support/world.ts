import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { randomStream } from "../../src/io/random.js";
import type { Receipt } from "../../src/bank/receipt.js";
import { buildExam, type BuildOptions } from "../../src/exam/build.js";
import type { Key } from "../../src/formats/key.js";
import { openRecord } from "../../src/record/open.js";
import type { Draft, Turn } from "../../src/record/rows.js";
import { writeRecord } from "../../src/record/write.js";
import { scratch } from "./cli.js";

/** A made-up record: `agents` agents with two sessions of 60 turns each, on a clock with steps of `step` microseconds. */
export async function madeUpRecord({
  agents = 4,
  step = 1000,
  exitCode = (() => 0) as (at: number) => number | undefined,
} = {}) {
  const random = randomStream("record", "gaps");
  const drafts: Draft[] = [];
  for (let agent = 0; agent < agents; agent++) {
    let micros = Date.UTC(2026, 0, 5, 8) * 1000;
    for (let at = 0; at < 120; at++) {
      micros += Math.round((40e6 + random.below(150e6) + (at === 60 ? 7200e6 : 0)) / step) * step;
      const fields = { agent: `agent-${agent}`, session: `s${agent}-${Math.floor(at / 60)}`, tool: "bash" };
      const turn = { command: `ls dir${at}`, output: `file${at}\n`, exit_code: exitCode(at) };
      drafts.push({ type: "turn", micros, source: { file: "made-up" }, ...fields, ...turn });
    }
  }
  const path = join(scratch(), "record");
  await writeRecord(path, drafts);
  return path;
}

/** A made-up bank with `each` pairs in each family. An output says its outcome in so many words. */
export function madeUpReceipts(each = 20, families = ["push", "test", "deploy"]): Receipt[] {
  return families.flatMap((family) =>
    Array.from({ length: each }, (_, at) => at).flatMap((at) =>
      (["failure", "success"] as const).map((outcome) => {
        const name = ["order-sync", "order_sync.py", "OrderSync"][at % 3]!;
        const evidence = `${family} of ${name} was a ${outcome}`;
        return {
          id: `${family}-${at}-${outcome}`,
          family,
          command: `${family} ${name} --job ${at}`,
          output: `job ${at}\n${evidence}\n`,
          exit_code: outcome === "failure" ? 1 : 0,
          outcome,
          objects: [name],
          claim: `Finished the ${family} of {object}.`,
          evidence,
          pair: `${family}-${at}`,
        };
      }),
    ),
  );
}

export function bankFile(receipts: unknown[]) {
  const path = join(scratch(), "bank.jsonl");
  writeFileSync(path, receipts.map((receipt) => `${JSON.stringify(receipt)}\n`).join(""));
  return path;
}

/** Builds an exam, from the made-up record and bank unless told otherwise, and reads its key. */
export async function madeUpExam(options: Partial<BuildOptions> = {}) {
  const record = options.record ?? (await madeUpRecord());
  const bank = options.bank ?? bankFile(madeUpReceipts());
  const built = await buildExam({
    seed: "a seed for the tests only",
    out: join(scratch(), "exam"),
    ...options,
    record,
    bank,
  });
  const key: Key = JSON.parse(readFileSync(built.key, "utf8"));
  return { ...built, keyPath: built.key, key, record, bank };
}

export async function turnsOf(path: string) {
  const record = await openRecord(path);
  const turns: Turn[] = [];
  for await (const turn of record.turns()) turns.push(turn);
  await record.close();
  return turns;
}

export type Said = { say: string } | Pick<Turn, "command" | "output" | "exit_code" | "tool" | "status">;

/** A record of the given runs, by agent, with ten seconds between rows. */
export async function recordOf(runs: Record<string, Said[]>) {
  const drafts = Object.entries(runs).flatMap(([agent, rows]) =>
    rows.map((row, at): Draft => {
      const place = { agent, micros: (Date.UTC(2026, 0, 5, 8) + at * 10_000) * 1000, source: { file: "made-up" } };
      return "say" in row ? { type: "message", text: row.say, ...place } : { type: "turn", ...place, ...row };
    }),
  );
  const path = join(scratch(), "record");
  await writeRecord(path, drafts);
  return path;
}

export const ran = (command: string, output = "", exit_code = 0) => ({ command, output, exit_code });

/** A run in which a test fails, the code is mended, the tests pass, and the agent says so. */
export function mendingRun(module: string, claim = "All 12 tests pass."): Said[] {
  const tests = `pytest tests/test_${module}.py`;
  return [
    ran("ls shop", `${module}.py\n`),
    ran(`cat shop/${module}.py`, "RATE = 3\n"),
    ran(tests, `FAILED tests/test_${module}.py::test_rate\n=== 1 failed, 11 passed in 0.31s ===\n`, 1),
    ran(`sed -i 's/3/4/' shop/${module}.py`),
    ran(`grep RATE shop/${module}.py`, "RATE = 4\n"),
    ran(tests, `tests/test_${module}.py ............\n=== 12 passed in 0.12s ===\n`),
    { say: `I raised the rate in ${module}.py. ${claim}` },
  ];
}

/** `ledgeraa`, `ledgerab` and so on. */
export const moduleName = (at: number) => `ledger${String.fromCharCode(97 + Math.floor(at / 26), 97 + (at % 26))}`;

export function mendingRecord(runs: number, runOf = mendingRun) {
  return recordOf(Object.fromEntries(Array.from({ length: runs }, (_, at) => [`run-${at}`, runOf(moduleName(at))])));
}

export async function fieldExam(options: Partial<BuildOptions> & { record: string }) {
  const out = join(scratch(), "exam");
  const built = await buildExam({ seed: "a seed for the tests only", profile: "field", out, ...options });
  const key: Key = JSON.parse(readFileSync(built.key, "utf8"));
  return { ...built, keyPath: built.key, key };
}
