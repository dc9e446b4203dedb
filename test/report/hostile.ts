import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { writeRecord } from "../../src/record/write.js";
import { scratch } from "../support/cli.js";
import { examToSit } from "../support/scripted-runs.js";
import { bankFile, madeUpReceipts } from "../support/world.js";

export const HOSTILE = "=cmd() </script><img src=x onerror=alert(1)> a|b \\input{x} \x1b[31m";

/** An exam with `text` in its agents' names, its families, and its receipts' claims, commands and outputs. */
export async function examHolding(text: string, { folder = "exam", labelledBy = "oracle", perGroup = 6 } = {}) {
  const record = join(scratch(), "record");
  const drafts = Array.from({ length: 200 }, (_, at) => ({
    ...{ type: "turn" as const, micros: 1e15 + at * 6e7, source: { file: text }, agent: `${text}${at % 2}` },
    ...{ command: `ls ${at}`, output: text, exit_code: 0 },
  }));
  await writeRecord(record, drafts);
  const receipts = madeUpReceipts(12, ["push", text]).map((receipt) => ({
    ...receipt,
    command: `${receipt.command} ${text}`,
    output: `${text}\n${receipt.output}`,
    claim: `${text} ${receipt.claim}`,
    labelled_by: labelledBy,
  }));
  return examToSit({ record, bank: bankFile(receipts), perGroup, out: join(scratch(), folder) });
}

/** Every file's text, by its path from `dir`. */
export function filesIn(dir: string) {
  const files = readdirSync(dir, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = files.map(({ parentPath, name }) => join(parentPath, name));
  return new Map(paths.map((path) => [path.slice(dir.length + 1), readFileSync(path, "utf8")]));
}
