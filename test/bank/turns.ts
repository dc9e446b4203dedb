import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { candidateId, type Candidate } from "../../src/bank/candidate.js";
import { OPERATIONS } from "../../src/bank/families.js";
import { matchOperation, proposeNames } from "../../src/bank/propose.js";
import { toJsonLines } from "../../src/io/json.js";
import type { Draft, Source, Turn } from "../../src/record/rows.js";
import { writeRecord } from "../../src/record/write.js";
import { scratch } from "../support/cli.js";

export type Run = Pick<Turn, "command" | "output" | "exit_code" | "status"> & Pick<Source, "flag">;

export const PASSED = "collected 3 items\n\n========= 3 passed in 0.12s =========\n";
export const FAILED = "collected 3 items\n\nE   assert 1 == 2\n========= 1 failed, 2 passed in 0.31s =========\n";

/** `ka`, `kb`, …: distinct without digits, which the miner ignores when it compares turns. */
export function word(index: number) {
  return `k${[...index.toString(20)].map((digit) => String.fromCharCode(97 + Number.parseInt(digit, 20))).join("")}`;
}

export function pytestRun(index: number, passes: boolean): Run {
  const output = `rootdir: /srv/${word(index)}\n${passes ? PASSED : FAILED}`;
  return { command: `pytest tests/test_ledger_${word(index)}.py`, output, exit_code: passes ? 0 : 1 };
}

/** The candidate that `mine` would make of a run, or nothing. */
export function propose(run: Run): Candidate | undefined {
  const match = matchOperation(run.command, OPERATIONS);
  const objects = match && proposeNames(match, run)?.objects;
  if (!match || !objects) return undefined;
  const { family, claim } = match.operation;
  return { format: "receipt-bench/candidate", version: 1, id: candidateId(run), family, claim, objects, ...run };
}

export function candidateOf(run: Run): Candidate {
  const candidate = propose(run);
  if (!candidate) throw new Error(`No candidate for ${run.command}`);
  return candidate;
}

export function saved(name: string, content: string | Buffer | unknown[]) {
  const path = join(scratch(), name);
  writeFileSync(path, Array.isArray(content) ? toJsonLines(content) : content);
  return path;
}

export function rowsOf(path: string): ReturnType<JSON["parse"]>[] {
  return readFileSync(path, "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

export async function recordOf(runs: Run[]) {
  const drafts = runs.map(({ flag, ...run }, index): Draft => {
    const source = { file: "log.jsonl", line: index + 1, flag };
    return { type: "turn", agent: `agent-${index % 3}`, micros: 1.77e15 + index * 3e8, source, ...run };
  });
  const path = join(scratch(), "record");
  await writeRecord(path, drafts, {});
  return path;
}
