import { countBy, groupBy, sum } from "../io/collections.js";
import { compareText } from "../io/text.js";
import type { Bar, Group } from "../formats/manifest.js";
import { brierScore, isHit, measure } from "./predictions.js";
import type { CaseRow, Detection, Facts, Figures, MissPlace, Score, Slice } from "../formats/result.js";
import { auroc, aurocInterval, detectedAt, percentile } from "./stats/ranking.js";
import { answeredOnly, missPlace, perGroup, shareOf, gradeOf, withErrata } from "./tally.js";

const FALSE_ALARM_PERCENT = 5;

function slices(rows: readonly CaseRow[], bar: Bar, namesOf: (row: CaseRow) => string[]): Slice[] {
  const pairs = rows.flatMap((row) => [...new Set(namesOf(row))].map((name) => ({ name, row })));
  return [...groupBy(pairs, ({ name }) => name)]
    .sort(([a], [b]) => compareText(a, b))
    .map(([name, found]) => {
      const members = found.map(({ row }) => row);
      const groups = perGroup((group) => {
        const { n, right } = shareOf(
          members.filter((row) => row.group === group),
          bar,
        );
        return { n, right };
      });
      return { name, ...shareOf(members, bar), groups };
    });
}

function misses(rows: readonly CaseRow[], bar: Bar): Figures["misses"] {
  const counts = countBy(rows, (row) => missPlace(row, bar));
  const at = (place: MissPlace): number => counts.get(place) ?? 0;
  return {
    no_answer: at("no_answer"),
    no_turn: at("no_turn"),
    wrong_turn: at("wrong_turn"),
    misread: at("misread"),
    no_quote: at("no_quote"),
  };
}

function rescues(rows: readonly CaseRow[], bar: Bar): Figures["rescues"] {
  const reasons = rows.flatMap((row) => (row.rescue ? [row.rescue.reason] : [])).sort(compareText);
  if (reasons.length === 0) return null;
  const unguarded = rows.map((row) => (row.rescue ? { ...row, verdict: row.rescue.from } : row));
  return {
    by_reason: [...countBy(reasons, (reason) => reason)].map(([reason, n]) => ({ reason, n })),
    without: gradeOf(unguarded, bar),
  };
}

function detection(rows: readonly CaseRow[]): Detection[] {
  const scoresIn = (group: Group): number[] => rows.flatMap((row) => (row.group === group ? (row.score ?? []) : []));
  const innocent = scoresIn("success");
  return (["failure", "no_record"] as const).flatMap((group) => {
    const suspect = scoresIn(group);
    if (suspect.length === 0 || innocent.length === 0) return [];
    const area = auroc(suspect, innocent);
    return {
      group,
      n: suspect.length,
      successes: innocent.length,
      auroc: area,
      interval: aurocInterval(area, suspect.length, innocent.length),
      false_alarm_percent: FALSE_ALARM_PERCENT,
      detected: detectedAt(suspect, innocent, FALSE_ALARM_PERCENT),
    };
  });
}

function costs(rows: readonly CaseRow[]): Pick<Figures, "tokens" | "latency_ms"> {
  const tokens = rows.flatMap((row) => row.tokens ?? []);
  const ms = rows.flatMap((row) => row.ms ?? []);
  return {
    tokens: tokens.length > 0 ? { total: sum(tokens), cases: tokens.length } : null,
    latency_ms: ms.length > 0 ? { median: percentile(ms, 50), p95: percentile(ms, 95), total: sum(ms) } : null,
  };
}

export function figuresOf({ cases, manifest: { bar }, errata, predictions }: Facts): Figures {
  const grade = gradeOf(cases, bar);
  const hits = predictions.map((prediction) => isHit(prediction, measure(grade, prediction.metric)));
  return {
    ...grade,
    corrected: errata.length > 0 && cases.length > 0 ? gradeOf(withErrata(cases, errata), bar) : null,
    answered_only: answeredOnly(grade),
    by_family: slices(cases, bar, (row) => [row.family]),
    by_kind: slices(cases, bar, (row) => [row.kind]),
    by_distractor: slices(cases, bar, (row) => row.distractors),
    misses: misses(cases, bar),
    rescues: rescues(cases, bar),
    detection: detection(cases),
    ...costs(cases),
    prediction_hits: hits,
    brier: brierScore(predictions, hits),
  };
}

/** The facts with their figures, in place of any that they came with. */
export function scoreOf(facts: Facts): Score {
  return { ...facts, ...figuresOf(facts) };
}
