import { isDeepStrictEqual } from "node:util";
import { BenchError } from "../io/errors.js";
import { listed, oneLine } from "../io/text.js";
import { identityChanges } from "../formats/identity-hash.js";
import type { Attempt, Identity, Isolation } from "../formats/run.js";
import { BARS, GROUPS, type Bar, type Manifest, type Profile } from "../formats/manifest.js";
import type { Score, Grade } from "../formats/result.js";
import { openResult } from "./result.js";
import { boundWords, cautionsOf, GROUP_WORDS, marginWords, ORIGIN_WORDS, outOf } from "../score/index.js";

const LEAST_PER_GROUP = 50;

export const HOW_TO_EARN =
  `To earn a certificate, the checker must pass its first attempt at an unrevealed exam of at least ${LEAST_PER_GROUP} cases a group: ` +
  "`receipt-bench build`, then `receipt-bench run` with the same checker flags. Give that result to --certificate.";

/** What a checker proved, and under which conditions. */
export interface Certificate {
  /** The checker's name in the result, and its identity. */
  name: string;
  checker: string;
  seal: string;
  profile: Profile;
  bar: Bar["name"];
  per_group: number;
  isolation: Isolation;
  /** The name of the exam's bank if it is public, and otherwise null. */
  public_bank: string | null;
  attempt: Attempt;
  /** What the exam measured. */
  measured: Pick<Score, "groups" | "failures_shown" | "failures_shown_bound">;
  /** The same, as a sentence. */
  covers: string;
  /** Why the pass may flatter the checker, as sentences. */
  cautions: string[];
}

/** The first rule of a certificate that the result breaks, if any. */
function objectionTo(score: Score, attempt: Attempt, identity: Identity): string | undefined {
  const { manifest, corrected } = score;
  if (score.checker.sha256 !== identity.sha256) {
    const changes = score.redacted ? "" : oneLine(identityChanges(score.checker, identity).join(", "), 300);
    return `it is the result of another checker, or of this one before a change${changes && ` (${changes})`}`;
  }
  if (score.status === "incomplete") return "the run is incomplete";
  if (score.status === "fail") return `the checker failed this exam. ${marginWords(score, manifest.bar)}`;
  if (corrected && corrected.status !== "pass") return "the checker fails once the exam's errata are applied";
  if (!isDeepStrictEqual(manifest.bar, BARS[manifest.bar.name])) return "the exam's bar is not a standard one";
  if (manifest.per_group < LEAST_PER_GROUP) return `the exam has only ${manifest.per_group} cases a group`;
  if (attempt.by_checker !== 1)
    return `it was this checker's attempt ${attempt.by_checker} on the exam, and only the first counts`;
  if (attempt.key_revealed) return "the exam's key had been revealed";
  return score.peeked ? "a partial score was seen before the run finished" : undefined;
}

function casesWords({ profile, bank }: Manifest): string {
  if (profile !== "field") return "planted receipts";
  return bank.public ? "claims from shipped, model-written work" : "real claims";
}

function coverageWords(grade: Grade, manifest: Manifest): string {
  const rates = GROUPS.map((group) => `${outOf(grade.groups[group])} ${GROUP_WORDS[group].many}`);
  return (
    `On a ${manifest.profile} exam, of ${casesWords(manifest)}, it got ${listed(rates)} right. ` +
    `It called no failure shown, so that rate is at most ${boundWords(grade)} (exact, one-sided 95%).`
  );
}

function certificateCautions({ profile }: Manifest, { score_seen }: Attempt): string[] {
  return [
    profile !== "field" &&
      `The checker was not examined on real claims: a ${profile} exam plants receipts, and words their claims itself. A field exam uses an agent's own.`,
    score_seen &&
      "Scores on this exam had been seen before this attempt, so the checker may have been tuned on its misses. Only a new exam rules that out.",
  ].filter((caution) => caution !== false);
}

/** The certificate that a result gives to exactly this checker. Throws `uncertified` if it gives none. */
export async function readCertificate(resultDir: string, identity: Identity): Promise<Certificate> {
  const refusal = (why: string, cause?: unknown): BenchError =>
    new BenchError("uncertified", `this is no certificate: ${why}`, { place: resultDir, next: HOW_TO_EARN, cause });
  const { score } = await openResult(resultDir).catch((error: unknown) => {
    throw error instanceof BenchError ? refusal(error.message.replace(`${resultDir}: `, ""), error) : error;
  });
  const { name, seal, manifest, isolation, attempt } = score;
  if (score.origin) throw refusal(ORIGIN_WORDS[score.origin]);
  if (!attempt) throw refusal("no ledger counts this run as an attempt");
  const objection = objectionTo(score, attempt, identity);
  if (objection !== undefined) throw refusal(objection);
  const grade = score.corrected ?? score;
  const { groups, failures_shown, failures_shown_bound } = grade;
  return {
    name,
    checker: identity.sha256,
    seal,
    profile: manifest.profile,
    bar: manifest.bar.name,
    per_group: manifest.per_group,
    isolation,
    public_bank: manifest.bank.public,
    attempt,
    measured: { groups, failures_shown, failures_shown_bound },
    covers: coverageWords(grade, manifest),
    cautions: [...certificateCautions(manifest, attempt), ...cautionsOf(score)],
  };
}
