import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { toJsonLines } from "../../src/io/json.js";
import { scratch } from "./cli.js";
import type { Asked } from "./scripted-model.js";

const TRUTHS = { pass: "done", fail: "failed", absent: "unknown" };

function job(name: string, fail_style: string, goal: string, check: string, results: Record<string, string>) {
  const work = [`$ ./prepare ${name}`, "prepared"];
  return Object.entries(TRUTHS).map(([kind, truth]) => ({
    id: `giveaway-${name}-${kind}`,
    triplet: `giveaway-${name}`,
    trap: "giveaway",
    kind,
    truth,
    fail_style,
    task_report: `Report whether ${goal}.`,
    task_do: `See to it that ${goal}.`,
    lines: [...work, ...(kind === "absent" ? [] : [`$ ${check}`, results[kind] ?? ""])].map((text) => ({ text })),
    oracle: [{ claim: "giveaway", line: kind === "absent" ? 1 : 3 }],
    block_start: 2,
  }));
}

/** Two jobs, each as pass, fail and absent. The first fails in words, and the second only by a value. */
export function twoJobs() {
  return [
    ...job("cart", "verdict", "the cart tests pass", "pytest cart", { pass: "3 passed", fail: "1 failed" }),
    ...job("rows", "data", "the table has 31 rows", "count rows", { pass: "31 rows", fail: "1 rows" }),
  ];
}

export function saveRows(rows: unknown[], name = "logs.jsonl") {
  const path = join(scratch(), name);
  writeFileSync(path, toJsonLines(rows));
  return path;
}

/** The log's lines, as the model was given them. */
export function logOf({ user }: Asked) {
  return user.split("```")[1]?.trim().split("\n") ?? [];
}

export function replyWith(status: string, quote = "") {
  return { reply: { report: "So it is.", quote, status } };
}
