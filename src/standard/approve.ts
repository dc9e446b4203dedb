import { BenchError, required } from "../io/errors.js";
import { findingLine, findingsIn } from "./check.js";
import { claimsWithId, readStandard, type StandardClaim, type WorkClass } from "./document.js";
import type { EvidenceItem } from "./evidence.js";
import { readSeals, standardSha256, updateSeals, type Seals, type StandardApproval } from "./seals.js";
import { assess } from "./status.js";

/** All that the owner is asked to approve: the standard's classes, or one claim under its class. */
export interface Proposal {
  owner: string;
  sha256: string;
  classes: WorkClass[];
  subject?: { claim: StandardClaim; evidence: EvidenceItem[] };
}

export interface ApproveOptions {
  /** Without one, the standard itself is approved. */
  claim?: string;
  confirm(proposal: Proposal): Promise<boolean>;
  now?: () => Date;
}

async function propose(file: string, id: string | undefined, seals: Seals): Promise<Proposal> {
  const standard = await readStandard(file);
  const { owner, classes } = standard;
  if (id === undefined) {
    const [finding] = findingsIn({ ...standard, claims: [] });
    if (!finding) return { owner, sha256: standardSha256(standard), classes };
    const next = "Mend what `receipt-bench standard check` finds in it first.";
    throw new BenchError("input", `the standard cannot be approved: ${findingLine(finding)}`, { place: file, next });
  }
  const claims = claimsWithId(standard, id, file);
  const claim = required(claims[0], "claim");
  const { status, gaps, sha256, evidence } = required(
    (await assess(file, { ...standard, claims }, seals)).claims[0],
    "status",
  );
  if (status !== "done" && status !== "waiting on the owner") {
    const next = "An approval does not stand in for evidence. Close these gaps first.";
    throw new BenchError("input", `claim ${id} is ${status}: ${gaps.join("; ")}`, { place: file, next });
  }
  return {
    owner,
    sha256,
    classes: classes.filter(({ class_id }) => class_id === claim.class_id),
    subject: { claim, evidence },
  };
}

/** Records the owner's yes to exactly what `confirm` was shown. Gives `undefined` for a no. */
export async function approve(
  file: string,
  { claim, confirm, now = () => new Date() }: ApproveOptions,
): Promise<StandardApproval | undefined> {
  const shown = await propose(file, claim, await readSeals(file));
  if (!(await confirm(shown))) return undefined;
  return updateSeals(file, async (seals) => {
    if ((await propose(file, claim, seals)).sha256 !== shown.sha256) {
      const next = "Nothing was approved. Run the same command to see it as it is now.";
      throw new BenchError("input", "it changed while you were reading it", { place: file, next });
    }
    const approval = { claim_id: claim ?? null, sha256: shown.sha256, by: shown.owner, time: now().toISOString() };
    seals.approvals.push(approval);
    return approval;
  });
}
