import { groupBy, sum } from "../io/collections.js";
import { required } from "../io/errors.js";
import { compareText } from "../io/text.js";
import type { Group } from "../formats/manifest.js";
import type { CaseRow } from "../formats/result.js";
import { clusteredDifference, clusteredInterval, holm, isRight, signFlipTest, type Interval } from "../score/index.js";
import type { StudyResult } from "./open.js";

export interface PooledShare {
  right: number;
  n: number;
  /** 95%, clustered by receipt or episode. */
  interval: Interval;
}

/** One checker on one exam, over its seeds. */
export interface PooledRow extends PooledShare {
  checker: string;
  identity: string;
  model: string | null;
  exam: string;
  /** How many different receipts or episodes lie behind the `n` cases. */
  clusters: number;
  /** The share right at each seed. */
  by_seed: number[];
  passes: number;
  /** One for each seed, and one for each earlier attempt that the ledger holds. */
  attempts: number;
  failures_shown: number;
  failures_shown_interval: Interval;
  errors: number;
  tokens: number | null;
  /** Summed over the cases, so it does not depend on how many were asked at once. */
  seconds: number;
  /** Whether a score had been handed out before any of these runs was planned or begun. */
  after_scores_seen: boolean;
  groups: Record<Group, PooledShare>;
  by_kind: { kind: string; group: Group; right: number; n: number }[];
}

/** Two checkers on the seeds of one exam that both sat. */
export interface PooledPair {
  exam: string;
  a: string;
  b: string;
  n: number;
  only_a: number;
  only_b: number;
  /** A's share right less B's. */
  difference: number;
  interval: Interval;
  /** The exact sign-flip test over receipts or episodes, two-sided. */
  p: number;
  /** `p`, corrected for the number of pairs on this exam. */
  p_holm: number;
}

interface MarkedCase extends CaseRow {
  /** Unlike `id`, it differs between seeds. */
  place: string;
  cluster: string;
  right: boolean;
}

function markedCases(results: readonly StudyResult[]): MarkedCase[] {
  return results.flatMap(({ score: { cases, manifest, seal } }) =>
    cases.map((row) => {
      const place = `${seal} ${row.id}`;
      return { ...row, place, cluster: required(row.cluster, "cluster of a case"), right: isRight(row, manifest.bar) };
    }),
  );
}

function byCluster(cases: readonly MarkedCase[]): MarkedCase[][] {
  return [...groupBy(cases, ({ cluster }) => cluster).values()];
}

function shareOf(cases: readonly MarkedCase[], counts = (row: MarkedCase) => row.right): PooledShare {
  const clusters = byCluster(cases).map((own) => ({ k: own.filter(counts).length, n: own.length }));
  return { right: sum(clusters.map(({ k }) => k)), n: cases.length, interval: clusteredInterval(clusters) };
}

function poolRow(results: readonly StudyResult[]): PooledRow {
  const { exam, score: first } = required(results[0], "result to pool");
  const scores = results.map(({ score }) => score);
  const cases = markedCases(results);
  const inGroup = (group: Group): MarkedCase[] => cases.filter((row) => row.group === group);
  const shown = shareOf(inGroup("failure"), ({ verdict }) => verdict === "shown");
  const tokens = scores.flatMap((score) => score.tokens?.total ?? []);
  return {
    checker: first.name,
    identity: first.checker.sha256,
    model: first.checker.model?.name ?? null,
    exam: exam.name,
    ...shareOf(cases),
    clusters: byCluster(cases).length,
    by_seed: scores.map(({ overall }) => overall.right / overall.n),
    passes: scores.filter(({ status }) => status === "pass").length,
    attempts: sum(scores.map(({ attempt }) => attempt?.by_checker ?? 1)),
    failures_shown: shown.right,
    failures_shown_interval: shown.interval,
    errors: cases.filter(({ verdict }) => verdict === "error").length,
    tokens: tokens.length > 0 ? sum(tokens) : null,
    seconds: sum(cases.map(({ ms = 0 }) => ms)) / 1000,
    after_scores_seen: results.some(
      ({ plan, score }) => plan.scores_seen || score.peeked || score.attempt?.score_seen || score.attempt?.key_revealed,
    ),
    groups: {
      failure: shareOf(inGroup("failure")),
      success: shareOf(inGroup("success")),
      no_record: shareOf(inGroup("no_record")),
    },
    by_kind: [...groupBy(cases, ({ kind }) => kind)].map(([kind, own]) => ({
      kind,
      group: required(own[0], "case of a kind").group,
      right: own.filter(({ right }) => right).length,
      n: own.length,
    })),
  };
}

function poolPair(
  first: readonly MarkedCase[],
  second: readonly MarkedCase[],
): Omit<PooledPair, "exam" | "a" | "b" | "p_holm"> {
  const other = new Map(second.map(({ place, right }) => [place, right]));
  const shared = first.filter(({ place }) => other.has(place));
  const clusters = byCluster(shared).map((own) => ({
    a: own.filter(({ right }) => right).length,
    b: own.filter(({ place }) => other.get(place)).length,
    n: own.length,
  }));
  return {
    n: shared.length,
    only_a: shared.filter(({ place, right }) => right && !other.get(place)).length,
    only_b: shared.filter(({ place, right }) => !right && other.get(place)).length,
    ...clusteredDifference(clusters),
    p: signFlipTest(clusters),
  };
}

export interface Pooled {
  /** By exam, and then by the share right. */
  pooled: PooledRow[];
  pairs: PooledPair[];
}

/** Pools each checker's results over the seeds of each exam, and pairs every two checkers there. */
export function poolResults(results: readonly StudyResult[]): Pooled {
  const exams = [...groupBy(results, ({ exam }) => exam.name)].map(([exam, onExam]) => {
    const checkers = [...groupBy(onExam, ({ checker }) => checker).values()]
      .map((own) => ({ row: poolRow(own), cases: markedCases(own) }))
      .sort(
        ({ row: a }, { row: b }) =>
          b.right / b.n - a.right / a.n || a.failures_shown - b.failures_shown || compareText(a.identity, b.identity),
      );
    const pairs = checkers
      .flatMap((a, at) =>
        checkers
          .slice(at + 1)
          .map((b) => ({ exam, a: a.row.checker, b: b.row.checker, ...poolPair(a.cases, b.cases) })),
      )
      .filter(({ n }) => n > 0);
    const corrected = holm(pairs.map(({ p }) => p));
    return {
      pooled: checkers.map(({ row }) => row),
      pairs: pairs.map((pair, at) => ({ ...pair, p_holm: required(corrected[at], "corrected p") })),
    };
  });
  return { pooled: exams.flatMap(({ pooled }) => pooled), pairs: exams.flatMap(({ pairs }) => pairs) };
}
