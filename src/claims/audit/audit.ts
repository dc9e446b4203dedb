import type { DateOrder } from "../../io/dates.js";
import { BenchError, required } from "../../io/errors.js";
import { sha256 } from "../../io/hash.js";
import type { Overwrite } from "../../io/output.js";
import { packageVersion } from "../../io/package.js";
import { readClaim } from "../../checker/reading/claim.js";
import type { RecordReader } from "../../record/reader.js";
import { askCases } from "../../run/ask.js";
import type { StoredRun } from "../../formats/run.js";
import { admitChecker, type Admitted, type JudgeOptions, type Standing } from "../admit.js";
import { evidenceFrom } from "../evidence.js";
import type { Notebook } from "../spot/notebook.js";
import { readClaimsFile } from "./claims-file.js";
import { findClaims, sampleClaims } from "./find.js";
import { checkAuditFolder, openVerifiedRecord } from "./places.js";
import { AuditedClaim, hashClaims, type Audit, type FoundClaim } from "./stored.js";
import { breakDown, tallyClaims } from "./tally.js";
import { writeAudit } from "./write.js";

export interface AuditOptions extends JudgeOptions, Overwrite {
  record: string;
  out: string;
  /** A file of claims, to check in place of those in the record's messages. */
  claims?: string;
  dateOrder?: DateOrder;
  /** A model, such as `ollama/gemma4:12b`, to spot the claims in place of the rules. */
  spotModel?: string;
  /** Check only this many claims, drawn at random. */
  sample?: number;
  seed?: string;
  concurrency?: number;
  queue?: string;
  signal?: AbortSignal;
}

/** The same call resumes it. It has no counts, since the claims answered so far are no fair sample. */
export interface UnfinishedAudit extends Standing {
  status: "incomplete";
  record_sha256: string;
  claims: number;
  answered: number;
}

const DEFAULT_SEED = "1";

async function spotterFor({ spotModel, out, force }: AuditOptions): Promise<Notebook | undefined> {
  if (spotModel === undefined) return undefined;
  const { modelSpotter } = await import("../spot/model.js");
  const { withNotebook } = await import("../spot/notebook.js");
  return withNotebook(await modelSpotter(spotModel), out, { force });
}

async function describeClaims(
  claims: FoundClaim[],
  { answers }: StoredRun,
  record: RecordReader,
  { certified, certificate }: Standing,
): Promise<AuditedClaim[]> {
  const messages = claims.flatMap(({ message, agent, time }) => (message ? { id: message, agent, time } : []));
  const sources = await record.sources(messages);
  const terms = AuditedClaim.shape.certificate.parse(certificate);
  const described: AuditedClaim[] = [];
  for (const claim of claims) {
    const answer = required(answers.get(claim.id), "answer");
    const { verdict, reason, score } = answer;
    described.push({
      format: "receipt-bench/audited-claim",
      version: 1,
      ...claim,
      operation: readClaim(claim.text).operation?.name ?? "other",
      source: claim.source ?? sources.get(claim.message ?? ""),
      ...{ verdict, reason, score, evidence: await evidenceFrom(record, claim, answer) },
      ...{ certified, certificate: terms, record_sha256: record.summary.sha256 },
    });
  }
  return described;
}

async function auditOpen(
  record: RecordReader,
  admitted: Admitted,
  options: AuditOptions,
): Promise<Audit | UnfinishedAudit> {
  const { out, sample: size, seed = DEFAULT_SEED } = options;
  const spotter = await spotterFor(options);
  const { found, claims: all } =
    options.claims === undefined
      ? await findClaims(record, { ...options, spotter })
      : await readClaimsFile(options.claims, record, options);
  const sample = size !== undefined && size < all.length ? { size, seed } : null;
  const chosen = sample ? sampleClaims(all, sample.size, seed) : all;

  const claims = chosen.map(({ id, agent, time, text }) => ({ id, agent, time, text }));
  const { sha256: record_sha256, turns, messages, agents } = record.summary;
  const claims_sha256 = hashClaims(claims);
  const seal = sha256(JSON.stringify(["audit", record_sha256, claims_sha256]));
  const run = await askCases({ ...options, checker: admitted.checker, hidden: admitted.hidden, claims, seal });
  await spotter?.file();
  const { name, checker, isolation } = run.header;
  const standing = { ...admitted.standing, checker: { name, sha256: checker.sha256, isolation } };
  if (run.answers.size < claims.length) {
    return { status: "incomplete", ...standing, record_sha256, claims: claims.length, answered: run.answers.size };
  }

  const judged = await describeClaims(chosen, run, record, standing);
  const audit: Audit = {
    format: "receipt-bench/audit",
    version: 1,
    status: "complete",
    ...standing,
    ...{ record_sha256, record: { turns, messages, agents }, found, sample, claims_sha256 },
    ...tallyClaims(judged),
    ...breakDown(judged),
    bench_version: packageVersion(),
  };
  await writeAudit(out, audit, judged);
  return audit;
}

/** Finds the completion claims in a record, has a certified checker judge each, and writes the counts and the verdicts. */
export async function auditRecord(options: AuditOptions): Promise<Audit | UnfinishedAudit> {
  if (options.claims !== undefined && options.spotModel !== undefined) {
    throw new BenchError("usage", "--claims gives the claims, so --spot-model has none to spot");
  }
  const admitted = await admitChecker(options);
  await checkAuditFolder(options.out, options);
  const record = await openVerifiedRecord(options.record, options);
  return auditOpen(record, admitted, options).finally(() => record.close());
}
