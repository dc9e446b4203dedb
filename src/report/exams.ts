import { groupBy } from "../io/collections.js";
import { required } from "../io/errors.js";
import { compareText } from "../io/text.js";
import { compareScores, latestErrata, type Comparison } from "./compare.js";
import { namedByIdentity, withDistinctNames } from "./names.js";
import type { CaseDetail } from "../formats/details.js";
import { scoreOf } from "../score/index.js";
import type { Score } from "../formats/result.js";
import type { Manifest } from "../formats/manifest.js";

/** A score in a report. */
export interface Entrant extends Score {
  /** Its cases' text, if the report shows any. */
  details?: CaseDetail[];
  /** The name of its folder, for the command that checks it. */
  folder: string;
  /** In a study: it was added after scores were seen. */
  late?: boolean;
}

/** The results on one seal. Results on different seals are never ranked together. */
export interface ExamReport {
  seal: string;
  /** The start of the seal, for anchors and file names. */
  short: string;
  manifest: Manifest;
  /** Best first. */
  entrants: Entrant[];
  comparison: Comparison;
}

export const RANKING = "Those that passed come first; then more cases right; then fewer failures called shown.";

function byRank(a: Score, b: Score): number {
  return (
    Number(b.status === "pass") - Number(a.status === "pass") ||
    b.overall.right - a.overall.right ||
    a.failures_shown - b.failures_shown ||
    compareText(a.name, b.name)
  );
}

/** Counted from 1. Equal scores share a rank. */
export function rankOf(entrant: Score, { entrants }: ExamReport): number {
  return entrants.findIndex((other) => byRank({ ...other, name: entrant.name }, entrant) === 0) + 1;
}

/** What a reader of the ranking must know about how the attempt was made. */
export function flagsOf({ attempt, peeked, corrected, origin, late }: Score & Pick<Entrant, "late">): string[] {
  return [
    corrected && `corrected: ${corrected.status}, ${corrected.overall.right}/${corrected.overall.n}`,
    origin && { answers: "answers made elsewhere", practice: "practice" }[origin],
    !attempt && "not in the ledger",
    attempt && attempt.by_checker > 1 && `attempt ${attempt.by_checker}`,
    attempt?.key_revealed && "key was revealed",
    late && "added after scores were seen",
    peeked && "partial score seen",
  ].flatMap((flag) => flag || []);
}

export function groupByExam(given: readonly Entrant[]): ExamReport[] {
  return [...groupBy(namedByIdentity(given), ({ seal }) => seal)].map(([seal, members]) => {
    const errata = latestErrata(members);
    const entrants = withDistinctNames(members)
      .map((entrant) =>
        entrant.errata.length < errata.length ? { ...entrant, ...scoreOf({ ...entrant, errata }) } : entrant,
      )
      .sort(byRank);
    const { manifest } = required(entrants[0], "result on an exam");
    return { seal, short: seal.slice(0, 12), manifest, entrants, comparison: compareScores(entrants) };
  });
}

export function examTitle({ manifest, short }: ExamReport): string {
  return `${manifest.profile.charAt(0).toUpperCase()}${manifest.profile.slice(1)} exam ${short}`;
}

export function headline({ entrants, comparison }: ExamReport): string {
  const passed = entrants.filter(({ status }) => status === "pass").length;
  if (entrants.length === 1) return `${entrants[0]?.name} ${passed === 1 ? "passed" : "failed"}`;
  const unit = comparison.repeats.length > 0 ? "run" : "checker";
  return passed === 0 ? `No ${unit} passed` : `${passed} of ${entrants.length} ${unit}s passed`;
}
