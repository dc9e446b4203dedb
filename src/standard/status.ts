import { countBy, groupBy } from "../io/collections.js";
import { oneLine } from "../io/text.js";
import {
  isBlank,
  readStandard,
  squeezed,
  type EvidenceStandard,
  type StandardClaim,
  type WorkClass,
} from "./document.js";
import { evidenceGaps, inspectEvidence, rewordingGaps, type EvidenceItem } from "./evidence.js";
import { claimFaults, CLASS_RULES, ownerFaults, quoted, saidState, type StandardState } from "./rules.js";
import { claimSha256, readSeals, standardSha256, type Seals } from "./seals.js";

export interface ClaimStanding {
  claim_id: string;
  claim: string;
  said: string;
  /** What may be said of it. */
  status: StandardState;
  /** Why it is not done. */
  gaps: string[];
  /** Whether it says more than may be said. */
  overstated: boolean;
  evidence: EvidenceItem[];
  /** What an approval of it is tied to. */
  sha256: string;
  approved: boolean;
}

export interface StandardStatus {
  owner: string;
  sha256: string;
  /** `outdated` means that the owner approved another version. */
  approval: "approved" | "outdated" | "none";
  claims: ClaimStanding[];
}

/** Why nobody independent stands behind the claim. */
function unverified(claim: StandardClaim, classes: WorkClass[], owner: string): string[] {
  const name = quoted(claim.class_id);
  const broken = CLASS_RULES.filter(([, rule]) => classes.some((workClass) => rule(workClass).length > 0));
  return [
    ...claimFaults(claim),
    ...(isBlank(claim.produced_by) ? ["no producer is named"] : []),
    ...(classes.length === 0 ? [`there is no class ${name}`] : []),
    ...broken.map(([id]) => `its class ${name} fails ${id}`),
    ...ownerFaults(owner),
  ];
}

/** Why only the owner's yes can settle the claim. */
function needsOwner(claim: StandardClaim, classes: WorkClass[], evidence: EvidenceItem[]): string[] {
  const other = classes.find(({ checker }) => squeezed(checker) !== squeezed(claim.checked_by));
  return [
    ...(classes.some(({ checker_is_person }) => checker_is_person) ? ["its class needs a person"] : []),
    ...(other ? [`its class names ${quoted(other.checker)} as checker, not ${quoted(claim.checked_by)}`] : []),
    ...evidence
      .filter(({ state }) => state === "link")
      .map(({ entry }) => `the link ${quoted(entry)} cannot be sealed`),
    ...(saidState(claim) === "waiting on the owner" ? ["it asks for the owner's yes"] : []),
  ];
}

function approvalOf({ approvals }: Seals, claimId: string | null, hash: string): StandardStatus["approval"] {
  const given = approvals.filter(({ claim_id }) => claim_id === claimId);
  return given.some(({ sha256 }) => sha256 === hash) ? "approved" : given.length > 0 ? "outdated" : "none";
}

function awaiting(what: string, approval: StandardStatus["approval"], reasons: string[] = []): string[] {
  if (approval === "approved") return [];
  const because = reasons.length > 0 ? ` (${reasons.join("; ")})` : "";
  return [`${what} ${approval === "none" ? "is not approved" : "has changed since it was approved"}${because}`];
}

/** The gaps that hold a claim at each state, weakest first. The first state with a gap is the claim's. */
type Ladder = [StandardState, string[]][];

function ladderFor(claim: StandardClaim, evidence: EvidenceItem[], doubts: string[], waits: string[]): Ladder {
  const said = saidState(claim) ?? "reported, not verified";
  const gaps = evidenceGaps(evidence);
  const weak = [...doubts, ...(said === "reported, not verified" ? [`it says ${quoted(claim.said)}`] : [])];
  const unsupported = weak.length > 0 || !evidence.some(({ state }) => state === "intact");
  const admitted = isBlank(claim.gap) ? "it says partly done, and names no gap" : oneLine(claim.gap, 400);
  return [
    ["reported, not verified", unsupported ? [...weak, ...gaps] : []],
    ["partly done", said === "partly done" ? [admitted, ...gaps] : gaps],
    ["waiting on the owner", waits],
  ];
}

const STRENGTH: StandardState[] = ["reported, not verified", "partly done", "waiting on the owner", "done"];

export async function assess(file: string, standard: EvidenceStandard, stored: Seals): Promise<StandardStatus> {
  const standardHash = standardSha256(standard);
  const approval = approvalOf(stored, null, standardHash);
  const classesById = groupBy(standard.classes, ({ class_id }) => class_id);
  const uses = countBy(standard.claims, ({ claim_id }) => claim_id);
  const seals = new Map(stored.seals.map((seal) => [seal.claim_id, seal]));

  async function standing(claim: StandardClaim): Promise<ClaimStanding> {
    const { claim_id, said } = claim;
    const seal = seals.get(claim_id);
    const classes = classesById.get(claim.class_id) ?? [];
    const evidence = await inspectEvidence(file, claim, seal);
    const sha256 = claimSha256(standardHash, claim, seal);
    const own = approvalOf(stored, claim_id, sha256);
    const reasons = needsOwner(claim, classes, evidence);
    const doubts = [
      ...unverified(claim, classes, standard.owner),
      ...rewordingGaps(claim, seal),
      ...(uses.get(claim_id) === 1 ? [] : ["another claim has the same id"]),
    ];
    const waits = [
      ...awaiting("the standard", approval),
      ...(reasons.length > 0 ? awaiting("the claim", own, reasons) : []),
    ];
    const [status, gaps] = ladderFor(claim, evidence, doubts, waits).find(([, held]) => held.length > 0) ?? [
      "done",
      [],
    ];
    const overstated = STRENGTH.indexOf(saidState(claim) ?? status) > STRENGTH.indexOf(status);
    return {
      claim_id,
      claim: claim.claim,
      said,
      status,
      gaps,
      overstated,
      evidence,
      sha256,
      approved: own === "approved",
    };
  }

  const claims: ClaimStanding[] = [];
  for (const claim of standard.claims) claims.push(await standing(claim));
  return { owner: standard.owner, sha256: standardHash, approval, claims };
}

/** Says what may be said of each claim, after hashing its evidence again. It writes nothing. */
export async function standardStatus(file: string): Promise<StandardStatus> {
  return assess(file, await readStandard(file), await readSeals(file));
}
