import { groupBy } from "../../io/collections.js";
import { BenchError, required } from "../../io/errors.js";
import { toJsonLines } from "../../io/json.js";
import { checkFileIsFree, writeWhole, type Overwrite } from "../../io/output.js";
import type { Observer } from "../../io/progress.js";
import { codeOf, readCandidates, type Candidate } from "../candidate.js";
import { readOperations } from "../families.js";
import { describeFill, type Fill } from "../fill.js";
import type { Outcome, Receipt } from "../receipt.js";
import type { Agreement } from "./agreement.js";
import { labelByCode } from "./by-code.js";
import type { ModelLabelling } from "./interview.js";
import type { Label, Ruling } from "./ruling.js";

export interface LabelOptions extends Observer, Overwrite, Partial<Omit<ModelLabelling, "journal">> {
  out: string;
  /** A sheet that a person filled in. With neither this nor `model`, exit codes make the labels. */
  sheet?: string;
  /** The file of further families that `mine` was given. */
  families?: string;
}

export interface LabelSummary extends Fill {
  labelled_by: string;
  candidates: number;
  receipts: number;
  outcomes: Record<Outcome, number>;
  pairs: number;
  /** Candidates that are not in the bank, by reason. */
  left_out: Record<string, number>;
  /** Between a model's two passes. */
  agreement?: Agreement;
  journal?: string;
}

type Labelling = { rulings: Ruling[] } & Pick<LabelSummary, "labelled_by" | "agreement" | "journal">;

async function rule(candidates: Candidate[], options: LabelOptions): Promise<Labelling> {
  const { model, sheet } = options;
  if (model !== undefined) {
    const { labelByModel } = await import("./by-model.js");
    const journal = `${options.out}.journal.jsonl`;
    return {
      ...(await labelByModel(candidates, { ...options, model, journal })),
      labelled_by: `model:${model}`,
      journal,
    };
  }
  if (sheet !== undefined) {
    const { labelBySheet } = await import("./sheet.js");
    return { rulings: await labelBySheet(candidates, sheet, options), labelled_by: "person" };
  }
  const operations = await readOperations(options.families);
  return { rulings: candidates.map((candidate) => labelByCode(candidate, operations)), labelled_by: "exit-code" };
}

function toReceipt(candidate: Candidate, label: Label, labelled_by: string): Receipt {
  const { id, family, command, output, tool, run } = candidate;
  const { outcome, evidence, objects = candidate.objects, claim = candidate.claim } = label;
  const exit_code = codeOf(candidate);
  return {
    version: 1,
    id,
    family,
    command,
    output,
    exit_code,
    outcome,
    objects,
    claim,
    evidence,
    labelled_by,
    tool,
    run,
  };
}

/** Links failures and successes of one command on one object, one to one. Returns the number of pairs. */
function linkPairs(receipts: Receipt[]): number {
  const runs = groupBy(receipts, ({ family, command, objects, claim }) =>
    JSON.stringify([family, command, objects[0], claim]),
  );
  let pairs = 0;
  for (const same of runs.values()) {
    const successes = same.filter(({ outcome }) => outcome === "success");
    for (const failure of same.filter(({ outcome }) => outcome === "failure")) {
      const success = successes.shift();
      if (!success) break;
      failure.pair = success.pair = `pair-${failure.id}`;
      pairs++;
    }
  }
  return pairs;
}

function nothingLabelled(path: string, leftOut: Record<string, number>, { model, sheet }: LabelOptions): BenchError {
  const reasons = Object.entries(leftOut).map(([reason, count]) => `\nLeft out, ${count}: ${reason}.`);
  const byCode = model === undefined && sheet === undefined;
  return new BenchError("input", `no candidate got a label.${reasons.join("")}`, {
    place: sheet ?? path,
    next: byCode ? "Label them with --model or --write-sheet, or give the --families that `mine` had." : undefined,
  });
}

/** Turns candidates into a bank: by exit code, by a model, or from a person's sheet. */
export async function labelCandidates(path: string, options: LabelOptions): Promise<LabelSummary> {
  if (options.model !== undefined && options.sheet !== undefined) {
    throw new BenchError("usage", "a bank is labelled by a model or from a sheet, and both were given");
  }
  checkFileIsFree(options.out, options, [path, options.sheet, options.families]);
  const candidates = await readCandidates(path);
  const { rulings, ...labelling } = await rule(candidates, options);
  const receipts: Receipt[] = [];
  const left_out: Record<string, number> = {};
  for (const [index, ruling] of rulings.entries()) {
    if ("leftOut" in ruling) left_out[ruling.leftOut] = (left_out[ruling.leftOut] ?? 0) + 1;
    else receipts.push(toReceipt(required(candidates[index], "candidate"), ruling, labelling.labelled_by));
  }
  if (receipts.length === 0) throw nothingLabelled(path, left_out, options);
  const pairs = linkPairs(receipts);
  await writeWhole(options.out, toJsonLines(receipts), options);
  const count = (wanted: Outcome): number => receipts.filter(({ outcome }) => outcome === wanted).length;
  const outcomes = { success: count("success"), failure: count("failure"), unclear: count("unclear") };
  const sizes = { candidates: candidates.length, receipts: receipts.length, outcomes, pairs };
  return { ...labelling, ...sizes, left_out, ...describeFill(receipts) };
}
