import { existsSync } from "node:fs";
import { z } from "zod";
import { sha256 } from "../io/hash.js";
import { listed } from "../io/text.js";
import { toJsonLines } from "../io/json.js";
import { packageFile } from "../io/package.js";
import { Receipt } from "./receipt.js";
import { isEpisodeRow, readRows } from "./rows.js";

/** The banks that ship with receipt-bench, by the names that stand for them. */
export const PUBLIC_BANKS = ["starter", "fresh", "third", "fourth"] as const;
/** What may stand for a bank, as help and errors word it. */
export const BANK_CHOICES = `file, or ${listed(PUBLIC_BANKS, "or")}`;

export interface Bank {
  /** Sorted by id. */
  receipts: Receipt[];
  /** Of the receipts, not of the way their file was saved. */
  sha256: string;
  /** The shipped bank that it shares settled receipts with, if any. */
  public: string | null;
}

/** Fields whose letter case and surrounding spaces mean nothing. */
const FOLDED = new Set(["outcome", "family"]);

/** Evens out what other tools do to rows: field names in another case, nulls, and numbers as text. */
function tidy(row: unknown): unknown {
  if (typeof row !== "object" || row === null || Array.isArray(row)) return row;
  const fields = Object.entries(row).flatMap(([spelling, value]: [string, unknown]): [string, unknown][] => {
    const name = spelling.trim().toLowerCase();
    if (value === null || (value === "" && name !== "output")) return [];
    if (typeof value === "number" && (name === "id" || name === "pair" || name === "run"))
      return [[name, String(value)]];
    if (typeof value !== "string") return [[name, value]];
    if (name === "exit_code" && /^\s*-?\d+\s*$/.test(value)) return [[name, Number(value)]];
    if (name === "objects") return [[name, [value]]];
    return [[name, FOLDED.has(name) ? value.trim().toLowerCase() : value]];
  });
  return Object.fromEntries(fields);
}

const AN_EPISODE = "this row is an episode, which only a field exam can use: give --profile field";
const Row = z
  .unknown()
  .refine((row) => !isEpisodeRow(row), AN_EPISODE)
  .pipe(z.preprocess(tidy, Receipt));

function readReceipts(path: string): Promise<Receipt[]> {
  return readRows(path, Row);
}

/** Two receipts with the same turn are one receipt, whatever their ids. */
export function turnText({ command, output }: Pick<Receipt, "command" | "output">): string {
  return `${command}\n${output}`;
}

function shippedPath(name: string): string {
  return packageFile(`exams/${name}/bank.jsonl`);
}

export function readShippedBank(name: (typeof PUBLIC_BANKS)[number]): Promise<Receipt[]> {
  return readReceipts(shippedPath(name));
}

async function publicSource(receipts: Receipt[]): Promise<string | null> {
  const settled = new Set(receipts.filter(({ outcome }) => outcome !== "unclear").map(turnText));
  for (const name of PUBLIC_BANKS.filter((bank) => existsSync(shippedPath(bank)))) {
    if ((await readShippedBank(name)).some((receipt) => settled.has(turnText(receipt)))) return name;
  }
  return null;
}

/** Reads a bank's file. A shipped one goes by its name; write `./starter` for a file of that name. */
export async function readBank(pathOrName: string): Promise<Bank> {
  const shipped = PUBLIC_BANKS.find((name) => name === pathOrName);
  const receipts = await (shipped ? readShippedBank(shipped) : readReceipts(pathOrName));
  return { receipts, sha256: sha256(toJsonLines(receipts)), public: shipped ?? (await publicSource(receipts)) };
}
