import type { Overwrite } from "../../io/output.js";
import type { DateOrder } from "../../io/dates.js";
import { runFiles } from "../../formats/result-layout.js";
import { RunHeader } from "../../formats/run.js";
import { readJson } from "../../io/json.js";
import type { Claim, RecordReader, SideTable } from "../../record/index.js";
import { inAskingOrder } from "../windows.js";
import { readClaimsFile } from "./claims-file.js";
import { findClaims, sampleClaims, type FindOptions } from "./find.js";
import { firstSpotter } from "./first-spotter.js";
import { chainFinder } from "./handoffs.js";
import { hashClaims, sealOf, type Audit, type FoundClaim, type Hop } from "./stored.js";

const DEFAULT_SEED = "1";

export interface PlanOptions extends Overwrite {
  out: string;
  /** A file of claims, to check in place of those in the record's messages. */
  claims?: string;
  dateOrder?: DateOrder;
  /** Check only this many claims, drawn at random. */
  sample?: number;
  seed?: string;
}

/** What an audit's checker is to be asked. */
export interface Plan extends Pick<Audit, "found" | "sample" | "claims_sha256"> {
  claims: FoundClaim[];
  /** By claim id: the subagents' reports that it repeats. */
  chains: Map<string, Hop[]>;
  /** Each claim, and the same claim again against the turns of each of those subagents. */
  questions: Claim[];
  seal: string;
}

async function planWith(record: RecordReader, side: SideTable, options: PlanOptions & FindOptions): Promise<Plan> {
  const { sample: size, seed = DEFAULT_SEED } = options;
  const { found, claims: all } =
    options.claims === undefined
      ? await findClaims(record, options)
      : await readClaimsFile(options.claims, record, options);
  const sample = size !== undefined && size < all.length ? { size, seed } : null;
  const claims = sample ? sampleClaims(all, sample.size, seed) : all;
  const chainOf = chainFinder(record, side);
  const chains = new Map(claims.map((claim) => [claim.id, chainOf(claim)]));
  const questions = claims.flatMap(({ id, agent, time, text, context }) => [
    { id, agent, time, text, context },
    ...(chains.get(id) ?? []).flatMap(({ asked }) => (asked ? { ...asked, text, context } : [])),
  ]);
  const claims_sha256 = hashClaims(claims);
  const seal = sealOf(record.summary.sha256, claims_sha256, [...chains.values()].flat());
  return { found, sample, claims_sha256, claims, chains, questions: inAskingOrder(questions), seal };
}

/** Finds the claims. If the first release began the audit in `out`, they are the claims that it found. */
export async function planAudit(
  record: RecordReader,
  side: SideTable,
  options: PlanOptions & FindOptions,
): Promise<Plan> {
  const plan = await planWith(record, side, options);
  const begun = options.force
    ? undefined
    : await readJson(runFiles(options.out).header, RunHeader).catch(() => undefined);
  if (!begun || begun.seal === plan.seal || plan.found.by !== "rules") return plan;
  const first = await planWith(record, { ...side, handoffs: [] }, { ...options, rules: await firstSpotter() });
  return first.seal === begun.seal ? first : plan;
}
