import { counted, oneLine, printable } from "../io/text.js";
import type { Proposal } from "./approve.js";
import { findingLine, type StandardCheck } from "./check.js";
import type { WorkClass } from "./document.js";
import { STANDARD_STATES } from "./rules.js";
import type { SealedEvidence } from "./seal.js";
import type { StandardStatus } from "./status.js";

/** The last line has one form, even for one finding, since scripts match it. */
export function formatCheck({ checks, findings }: StandardCheck): string {
  return [...findings.map(findingLine), `${checks} checks, ${findings.length} findings`].join("\n");
}

function sealingWords({ outcome, files }: SealedEvidence): string {
  const count = counted(files.length, "file");
  return {
    sealed: `sealed ${count}`,
    unchanged: `already sealed, ${count} unchanged`,
    kept: "its seal no longer holds; --force replaces it",
    nothing: "nothing sealed",
  }[outcome];
}

export function formatSealing(file: string, claims: SealedEvidence[]): string {
  if (claims.length === 0) return "There are no claims to seal.";
  const lines = claims.flatMap((claim) => [
    `${oneLine(claim.claim_id)}: ${sealingWords(claim)}`,
    ...claim.problems.map((problem) => `  - ${problem}`),
  ]);
  const wrote = claims.some(({ outcome }) => outcome === "sealed");
  return [...lines, ...(wrote ? [`Wrote ${printable(file)}`] : [])].join("\n");
}

const APPROVALS = { approved: "approved", outdated: "changed since it was approved", none: "not approved yet" };

export function formatStatus({ owner, approval, claims }: StandardStatus): string {
  const lines = claims.flatMap(({ claim_id, claim, said, status, gaps, overstated }) => [
    `${oneLine(claim_id)}: ${status}${overstated ? ` (it says "${oneLine(said, 40)}")` : ""}`,
    ...(claim ? [`  "${oneLine(claim)}"`] : []),
    ...gaps.map((gap) => `  - ${gap}`),
  ]);
  const tally = STANDARD_STATES.map((state) => `${claims.filter(({ status }) => status === state).length} ${state}`);
  const heading = `Standard of ${oneLine(owner) || "no owner"}: ${APPROVALS[approval]}`;
  return [heading, ...lines, `${counted(claims.length, "claim")}: ${tally.join("; ")}`].join("\n");
}

/** Uncut, since the owner must see all that is approved, and on one line, so that no field can pose as another. */
function field(label: string, text: string): string {
  return `${label.padEnd(14)}${oneLine(text, Infinity)}`;
}

function classLines({ class_id, examples, proof, checker, checker_is_person }: WorkClass): string[] {
  return [
    field("Class", class_id),
    field("  examples", examples.join("; ")),
    ...proof.map((text) => field("  proof", text)),
    field("  checker", `${checker} (${checker_is_person ? "a person" : "not a person"})`),
  ];
}

function claimLines({ claim, evidence }: NonNullable<Proposal["subject"]>): string[] {
  return [
    field("Claim", `${claim.claim_id}: ${claim.claim}`),
    field("  produced by", claim.produced_by),
    field("  checked by", claim.checked_by),
    ...evidence.map((item) =>
      field("  evidence", `${item.entry} (${"sha256" in item ? `sha256 ${item.sha256}` : "a link: open it yourself"})`),
    ),
  ];
}

export function formatProposal({ owner, sha256, classes, subject }: Proposal): string {
  const claim = subject ? claimLines(subject) : [];
  return [field("Owner", owner), ...classes.flatMap(classLines), ...claim, field("sha256", sha256)].join("\n");
}
