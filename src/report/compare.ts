import { groupBy } from "../io/collections.js";
import { BenchError, required } from "../io/errors.js";
import type { Bar, Group } from "../formats/manifest.js";
import type { CaseRow, Erratum, Score } from "../formats/result.js";
import {
  holm,
  isRight,
  mcnemar,
  pairedDifference,
  withErrata,
  type CorrectedRow,
  type Interval,
  type PairedCounts,
} from "../score/index.js";
import { openFinishedResult, withResultFolder } from "../verify/index.js";
import { withDistinctNames } from "./names.js";

export interface Disagreement {
  id: string;
  group: Group;
  a: CaseRow["verdict"];
  b: CaseRow["verdict"];
  right: "a" | "b" | "neither";
}

export interface PairTest extends PairedCounts {
  /** A's share right less B's. */
  difference: number;
  interval: Interval;
  /** McNemar's exact test, two-sided. */
  p: number;
}

export interface ResultPair extends PairTest {
  a: string;
  b: string;
  /** `p`, corrected for the number of pairs. */
  p_holm: number;
  /** The same test once the errata are applied. Null without errata. */
  corrected: PairTest | null;
  /** The cases with different verdicts, or that only one got right. */
  disagreements: Disagreement[];
}

/** Several runs of one checker. `moved` counts the cases whose verdict was not the same in all of them. */
export interface RepeatedRuns {
  checker: string;
  names: string[];
  moved: number;
  cases: number;
}

export type ResultSummary = Pick<Score, "name" | "status" | "overall" | "failures_shown"> & { checker: string };

export interface Comparison {
  seal: string;
  results: ResultSummary[];
  pairs: ResultPair[];
  repeats: RepeatedRuns[];
}

function paired(a: readonly CorrectedRow[], b: readonly CorrectedRow[]): [CorrectedRow, CorrectedRow][] {
  const others = new Map(b.map((row) => [row.id, row]));
  return a.map((row) => [row, required(others.get(row.id), "case in both results")]);
}

function testPair(cases: [CorrectedRow, CorrectedRow][], bar: Bar): PairTest {
  const counts = { both: 0, only_a: 0, only_b: 0, neither: 0 };
  for (const [a, b] of cases) {
    counts[isRight(a, bar) ? (isRight(b, bar) ? "both" : "only_a") : isRight(b, bar) ? "only_b" : "neither"]++;
  }
  return { ...counts, ...pairedDifference(counts), p: mcnemar(counts.only_a, counts.only_b) };
}

function comparePair(first: Score, second: Score, errata: readonly Erratum[]): Omit<ResultPair, "p_holm"> {
  const { bar } = first.manifest;
  const cases = paired(first.cases, second.cases);
  const corrected = errata.length > 0 && paired(withErrata(first.cases, errata), withErrata(second.cases, errata));
  return {
    a: first.name,
    b: second.name,
    ...testPair(cases, bar),
    corrected: corrected ? testPair(corrected, bar) : null,
    disagreements: cases
      .filter(([a, b]) => a.verdict !== b.verdict || isRight(a, bar) !== isRight(b, bar))
      .map(([a, b]) => {
        const right = isRight(a, bar) ? "a" : isRight(b, bar) ? "b" : "neither";
        return { id: a.id, group: a.group, a: a.verdict, b: b.verdict, right };
      }),
  };
}

function repeatsAmong(scores: readonly Score[]): RepeatedRuns[] {
  // A run that is given twice, as with its redacted copy, says nothing about whether answers move.
  const distinct = scores.filter(({ run }, at) => scores.findIndex((other) => other.run.id === run.id) === at);
  return [...groupBy(distinct, ({ checker }) => checker.sha256)]
    .filter(([, runs]) => runs.length > 1)
    .map(([checker, runs]) => {
      const byCase = [
        ...groupBy(
          runs.flatMap(({ cases }) => cases),
          ({ id }) => id,
        ).values(),
      ];
      const moved = byCase.filter((rows) => new Set(rows.map(({ verdict }) => verdict)).size > 1).length;
      return { checker, names: runs.map(({ name }) => name), moved, cases: byCase.length };
    });
}

/** Results that share a seal must share its cases and their truth, or one of them was made up. */
function checkOneExam(scores: readonly Score[]): void {
  const truth = ({ cases, manifest }: Score): string =>
    JSON.stringify([manifest.bar, cases.map(({ id, group }) => [id, group]).sort()]);
  const [first, ...others] = scores;
  for (const other of others) {
    const names = `"${first?.name}" and "${other.name}"`;
    if (other.seal !== first?.seal) {
      const seals = `${first?.seal.slice(0, 12)} and ${other.seal.slice(0, 12)}`;
      throw new BenchError(
        "input",
        `${names} answer different exams (seals ${seals}), so their cases cannot be paired`,
        {
          next: "Have both checkers sit one exam. `receipt-bench report` shows different exams apart.",
        },
      );
    }
    if (truth(other) !== truth(first))
      throw new BenchError("broken_seal", `${names} name one seal, and differ on its cases or its bar`);
  }
}

/** The longest list of errata is the latest, since a ledger only grows. */
export function latestErrata(scores: readonly Score[]): Erratum[] {
  return scores.reduce<Erratum[]>((longest, { errata }) => (errata.length > longest.length ? errata : longest), []);
}

export function compareScores(given: readonly Score[]): Comparison {
  const scores = withDistinctNames(given);
  checkOneExam(scores);
  const errata = latestErrata(scores);
  const pairs = scores.flatMap((a, index) => scores.slice(index + 1).map((b) => comparePair(a, b, errata)));
  const corrected = holm(pairs.map(({ p }) => p));
  return {
    seal: required(scores[0], "result to compare").seal,
    results: scores.map(({ name, status, overall, failures_shown, checker }) => ({
      name,
      checker: checker.sha256,
      status,
      overall,
      failures_shown,
    })),
    pairs: pairs.map((pair, index) => ({ ...pair, p_holm: required(corrected[index], "corrected p") })),
    repeats: repeatsAmong(scores),
  };
}

/** The scores of results that verify and are complete. */
export async function openScores(dirs: readonly string[]): Promise<Score[]> {
  if (dirs.length < 2) throw new BenchError("usage", "a comparison needs at least two results");
  const scores: Score[] = [];
  for (const dir of dirs) scores.push((await withResultFolder(dir, openFinishedResult)).score);
  return scores;
}

/** Results are paired as they were scored, and scoring versions differ on which quotes count. */
export function scoringWarnings(scores: readonly Score[]): string[] {
  const versions = new Set(scores.filter(({ manifest }) => manifest.bar.must_quote).map(({ scoring = 1 }) => scoring));
  return versions.size > 1
    ? ["these results have different scoring versions, which differ on the quotes that the strict bar credits"]
    : [];
}

/** Pairs every two of the results, case by case. They must verify, be complete and answer one exam. */
export async function compareResults(dirs: readonly string[]): Promise<Comparison> {
  return compareScores(await openScores(dirs));
}
