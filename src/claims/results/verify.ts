import { existsSync } from "node:fs";
import { BenchError } from "../../io/errors.js";
import { sha256 } from "../../io/hash.js";
import { counted, oneLine } from "../../io/text.js";
import { runFiles } from "../../formats/result-layout.js";
import { readRun } from "../../formats/run-journal.js";
import { openRecord, verifyRecord } from "../../record/index.js";
import { differences, type Verifier } from "../../verify/index.js";
import { tallyReplies } from "../replies/replies.js";
import { drawClaims, hashVerdicts } from "../review/draw.js";
import { reviewFigures } from "../review/figures.js";
import { REVIEW_FILES } from "../review/stored.js";
import { labelWords } from "../review/wording.js";
import { tallyGrouping } from "../audit/groups.js";
import { handoffOf, tallyHandoffs } from "../audit/handoffs.js";
import { judgementsOf } from "../audit/judgements.js";
import { auditIn, findRecord, readAudit, type StoredAudit } from "../audit/open.js";
import { AUDIT_FILES, hashClaims, sealOf, type AuditedClaim } from "../audit/stored.js";
import { breakDown, tallyClaims } from "../audit/tally.js";
import { headline } from "../audit/wording.js";

const [COUNTS, CLAIMS] = [AUDIT_FILES.counts.json, AUDIT_FILES.claims.json];

const hopsOf = (claims: readonly AuditedClaim[]): NonNullable<AuditedClaim["handoff"]>["chain"] =>
  claims.flatMap(({ handoff }) => handoff?.chain ?? []);

/** Stand-ins sort otherwise than the names did, so rows are compared by name. */
function byName({ by_agent, by_operation }: ReturnType<typeof breakDown>): object {
  return {
    by_agent: Object.fromEntries(by_agent.map((row) => [row.agent, row])),
    by_operation: Object.fromEntries(by_operation.map((row) => [row.operation, row])),
  };
}

function countProblems({ audit, claims }: StoredAudit): string[] {
  const expected = {
    ...tallyClaims(claims),
    ...byName(breakDown(claims)),
    ...(!audit.redacted && { claims_sha256: hashClaims(claims) }),
    by_group: audit.by_group?.map(({ by, groups }) =>
      tallyGrouping(by, new Map(groups.map((group) => [group.name, group.record_agents])), claims),
    ),
    replies: tallyReplies(claims, audit.replies?.classed_by ?? ""),
    handoffs: tallyHandoffs(claims),
  };
  const stranger = claims.find(
    (claim) => claim.certified !== audit.certified || claim.record_sha256 !== audit.record_sha256,
  );
  return [
    ...differences(COUNTS, { ...audit, ...byName(audit) }, expected, CLAIMS),
    ...(stranger ? [`${CLAIMS}: ${oneLine(stranger.id)} names another record or standing than ${COUNTS} does`] : []),
  ];
}

function reviewProblems({ audit, claims, draw, labelled, review }: StoredAudit): string[] {
  if (!draw) return labelled || review ? [`the review has labels, and no ${REVIEW_FILES.draw}`] : [];
  const redrawn = {
    verdicts_sha256: hashVerdicts(claims),
    ...(draw.seed !== undefined && { seed_sha256: sha256(draw.seed) }),
    ...drawClaims(
      claims,
      draw.steps.map(({ size }) => size),
      draw.seed_sha256,
    ),
  };
  const problems = differences(REVIEW_FILES.draw, draw, redrawn, "its seed and the claims");
  if (!review || problems.length > 0) return problems;
  if (!labelled) return [`the review has figures, and no ${REVIEW_FILES.labelled}`];
  const figures = { ...reviewFigures(audit, claims, draw, labelled), bench_version: review.bench_version };
  return differences(REVIEW_FILES.figures, review, figures, "the labels");
}

async function answerProblems(dir: string, { audit, claims }: StoredAudit): Promise<string[]> {
  const { header, answers } = await readRun(dir);
  const hops = hopsOf(claims);
  const stated = [
    ...claims,
    ...hops.flatMap(({ asked, judged }) => (asked ? { id: asked.id, verdict: judged?.verdict } : [])),
  ];
  const verdicts = (verdictOf: (one: (typeof stated)[number]) => string | undefined): object =>
    Object.fromEntries(stated.map((one) => [one.id, verdictOf(one)]));
  const handoffs = (of: (claim: AuditedClaim) => unknown): object =>
    Object.fromEntries(claims.map((claim) => [claim.id, of(claim)]));
  const run = { seal: sealOf(audit.record_sha256, audit.claims_sha256, hops), checker: audit.checker.sha256 };
  return [
    ...differences("run.json", { seal: header.seal, checker: header.checker.sha256 }, run, COUNTS),
    ...differences(
      CLAIMS,
      verdicts(({ verdict }) => verdict),
      verdicts(({ id }) => answers.get(id)?.verdict),
      "the journal",
    ),
    ...differences(
      CLAIMS,
      handoffs(({ handoff }) => handoff),
      handoffs((claim) => claim.handoff && handoffOf(claim, claim.handoff.chain)),
      "its verdicts",
    ),
  ];
}

/** Each cited line must be one that its turn printed, within the claim's window. */
async function citationProblems(path: string, { claims }: StoredAudit): Promise<string[]> {
  const [problem] = (await verifyRecord(path)).problems;
  if (problem !== undefined) return [`the record ${path} has changed: ${problem}`];
  const citing = claims.filter(({ evidence }) => evidence);
  const answers = new Map(
    citing.map(({ id, verdict, evidence }) => [
      id,
      { id, verdict, turn: evidence?.turn, quote: evidence?.line, ms: 0 },
    ]),
  );
  const record = await openRecord(path);
  const found = await judgementsOf(citing, answers, record).finally(() => record.close());
  const wrong = citing.filter(({ id }) => !found.get(id)?.evidence || found.get(id)?.unfound_quote);
  return wrong
    .slice(0, 5)
    .map(({ id }) => `${CLAIMS}: ${oneLine(id)} cites a turn or a line that its window does not hold`);
}

/** The checks that need only the audit's folder. */
async function ownProblems(dir: string, stored: StoredAudit): Promise<string[]> {
  const answered = existsSync(runFiles(dir).header) ? await answerProblems(dir, stored) : [];
  return [...countProblems(stored), ...answered, ...reviewProblems(stored)];
}

/** Recomputes an audit's counts and its review, and holds its verdicts and lines against the journal and the record. */
async function verifyAudit(folder: string): ReturnType<Verifier["verify"]> {
  const dir = auditIn(folder) ?? folder;
  const stored = await readAudit(dir);
  const { audit, draw, review } = stored;
  const hasRun = existsSync(runFiles(dir).header);
  const record = audit.redacted ? undefined : await findRecord(dir, audit);
  const some = (...words: (string | false | undefined)[]): string[] => words.filter((word) => typeof word === "string");
  return {
    seal: audit.claims_sha256,
    facts: some(
      `${oneLine(audit.checker.name)}: ${headline(audit)}`,
      draw && `${counted(draw.ids.length, "claim")} drawn for review`,
      review && labelWords(review),
    ),
    checked: some(
      "the counts",
      hasRun && "the verdicts, against the journal",
      record && "the cited lines, against the record",
      draw && "the draw",
      review && "the review's figures",
    ),
    problems: [...(await ownProblems(dir, stored)), ...(record ? await citationProblems(record, stored) : [])],
    warnings: some(
      !hasRun && "It holds no journal, so its verdicts were not checked against the checker's answers.",
      !record && "The cited lines were not checked, since the record is not beside it.",
    ),
  };
}

/** For `verify`. An audit's seal is the hash of its claims. */
export const auditVerifier: Verifier = { subject: "audit", accepts: (folder) => auditIn(folder) !== undefined, verify: verifyAudit };

/** Reads an audit, and refuses one whose figures do not follow from its claims. */
export async function openAudit(dir: string): Promise<StoredAudit> {
  const stored = await readAudit(dir);
  const [problem] = await ownProblems(dir, stored);
  if (problem === undefined) return stored;
  throw new BenchError("broken_seal", problem, {
    place: dir,
    next: "Run the audit again. `receipt-bench verify` lists all that differs.",
  });
}
