import { BenchError, required } from "../../io/errors.js";
import { sha256 } from "../../io/hash.js";
import { formatValues, readBytes } from "../../io/json.js";
import { readClaim } from "../../checker/reading/index.js";
import { readSideTable, type RecordReader } from "../../record/index.js";
import { askCases } from "../../run/index.js";
import { admitChecker, type Admitted, type JudgeOptions, type Admission } from "../admit.js";
import { repliesTo, tallyReplies, type ReplyOptions } from "../replies/replies.js";
import type { Notebook } from "../spot/notebook.js";
import { groupsOf, tallyGroups, UNKNOWN, type GroupOptions, type Groups } from "./groups.js";
import { handoffOf, tallyHandoffs } from "./handoffs.js";
import { judgementsOf } from "./judgements.js";
import { checkAuditFolder, openVerifiedRecord } from "./places.js";
import { planAudit, type PlanOptions } from "./plan.js";
import { AuditedClaim, type Audit, type FoundClaim, type Hop, type Judgement } from "./stored.js";
import { breakDown, tallyClaims } from "./tally.js";
import { writeAudit } from "./write.js";

export interface AuditOptions extends JudgeOptions, GroupOptions, ReplyOptions, PlanOptions {
  record: string;
  /** A model, such as `ollama/gemma4:12b`, to spot the claims in place of the rules. */
  spotModel?: string;
  queue?: string;
}

/** The same call resumes it. It has no counts, since the claims answered so far are no fair sample. */
export interface UnfinishedAudit extends Admission {
  status: "incomplete";
  record_sha256: string;
  claims: number;
  answered: number;
}

async function spotterFor({ spotModel, out, force }: AuditOptions): Promise<Notebook | undefined> {
  if (spotModel === undefined) return undefined;
  const { modelSpotter } = await import("../spot/model.js");
  const { withNotebook } = await import("../spot/notebook.js");
  return withNotebook(await modelSpotter(spotModel), out, { force });
}

/** All that is known of the claims once they are answered, besides the record. */
interface Findings {
  standing: Admission;
  judgements: Map<string, Judgement>;
  chains: Map<string, Hop[]>;
  replies: Map<string, AuditedClaim["reply"]>;
  groups: Groups;
}

async function describeClaims(claims: FoundClaim[], record: RecordReader, findings: Findings): Promise<AuditedClaim[]> {
  const { standing, judgements, chains, replies, groups } = findings;
  const messages = claims.flatMap(({ message, agent, time }) => (message ? { id: message, agent, time } : []));
  const sources = await record.sources(messages);
  const certificate = AuditedClaim.shape.certificate.parse(standing.certificate);
  const namesOf = (agent: string): Record<string, string> =>
    Object.fromEntries([...groups].map(([by, names]) => [by, names.get(agent) ?? UNKNOWN]));
  return claims.map((claim) => {
    const own = required(judgements.get(claim.id), "answer");
    const chain =
      chains.get(claim.id)?.map((hop) => ({ ...hop, judged: hop.asked && judgements.get(hop.asked.id) })) ?? [];
    return {
      ...formatValues("audited-claim"),
      ...claim,
      operation: readClaim(claim.text).operation?.name ?? "other",
      source: claim.source ?? sources.get(claim.message ?? ""),
      ...own,
      groups: groups.size > 0 ? namesOf(claim.agent) : undefined,
      reply: replies.get(claim.id),
      handoff: chain.length > 0 ? handoffOf(own, chain) : undefined,
      ...{ certified: standing.certified, certificate, record_sha256: record.summary.sha256 },
    };
  });
}

async function auditOpen(
  record: RecordReader,
  admitted: Admitted,
  options: AuditOptions,
): Promise<Audit | UnfinishedAudit> {
  const { out, join, replyModel } = options;
  const side = await readSideTable(record);
  const groups = await groupsOf(record, side.runs, options);
  const spotter = await spotterFor(options);
  const { claims, chains, questions, seal, ...origin } = await planAudit(record, side, { ...options, spotter });
  const { sha256: record_sha256, turns, messages, agents } = record.summary;
  const run = await askCases({
    ...options,
    checker: admitted.checker,
    hidden: admitted.hidden,
    claims: questions,
    seal,
  });
  await spotter?.file();
  const { name, checker, isolation } = run.header;
  const standing = { ...admitted.standing, checker: { name, sha256: checker.sha256, isolation } };
  if (run.answers.size < questions.length) {
    return { status: "incomplete", ...standing, record_sha256, claims: questions.length, answered: run.answers.size };
  }

  const judgements = await judgementsOf(questions, run.answers, record);
  const replies = await repliesTo(claims, record, side, options);
  const judged = await describeClaims(claims, record, { standing, judgements, chains, replies, groups });
  const audit: Audit = {
    ...formatValues("audit"),
    status: "complete",
    ...standing,
    ...{ record_sha256, record: { turns, messages, agents }, ...origin },
    ...tallyClaims(judged),
    ...breakDown(judged),
    by_group: groups.size > 0 ? tallyGroups(groups, judged) : undefined,
    joined_sha256: join === undefined ? undefined : sha256(await readBytes(join)),
    replies: tallyReplies(judged, replyModel === undefined ? "rules" : `model:${replyModel}`),
    handoffs: tallyHandoffs(judged),
  };
  await writeAudit(out, audit, judged, record);
  return audit;
}

/** Finds the completion claims in a record, has a certified checker judge each, and writes the counts and the verdicts. */
export async function auditRecord(options: AuditOptions): Promise<Audit | UnfinishedAudit> {
  if (options.claims !== undefined && options.spotModel !== undefined) {
    throw new BenchError("usage", "--claims gives the claims, so --spot-model has none to spot");
  }
  const admitted = await admitChecker(options);
  await checkAuditFolder(options.out, {
    ...options,
    inputs: [options.record, options.certificate, ...(options.force ? [options.claims, options.join] : [])],
  });
  const record = await openVerifiedRecord(options.record, options);
  return auditOpen(record, admitted, options).finally(() => record.close());
}
