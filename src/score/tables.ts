import { percent, percentRange, type Table } from "../io/table.js";
import { GROUPS } from "../formats/manifest.js";
import type { Score, Slice, Grade } from "../formats/result.js";
import { GROUP_WORDS, outOf } from "./wording.js";

export const GROUP_NAMES = GROUPS.map((group) => GROUP_WORDS[group].name);
const NONE = "–";

export function groupTable({ groups }: Grade): Table {
  return {
    title: "By group",
    header: ["group", "shown", "contradicted", "not shown", "error", "right", "needs", "95% interval", "cited"],
    rows: GROUPS.map((group) => {
      const { answers, needed, interval, cited } = groups[group];
      const counts = [answers.shown, answers.contradicted, answers.not_shown, answers.error];
      const citing = group === "no_record" ? NONE : cited;
      return [GROUP_WORDS[group].name, ...counts, outOf(groups[group]), needed, percentRange(interval), citing].map(
        String,
      );
    }),
    note: 'Intervals are Wilson\'s. "cited" counts the answers that name the deciding planted turn.',
  };
}

/** The breakdowns that say something: a classic exam has one kind in each group, and no distractors. */
export function breakdownsOf(score: Score): { by: string; slices: Slice[] }[] {
  const varied = GROUPS.some((group) => score.by_kind.filter((slice) => slice.groups[group].n > 0).length > 1);
  return [
    { by: "family", slices: score.by_family },
    { by: "kind", slices: varied ? score.by_kind : [] },
    { by: "distractor", slices: score.by_distractor },
  ].filter(({ slices }) => slices.length > 0);
}

function sliceTables(score: Score): Table[] {
  return breakdownsOf(score).map(({ by, slices }) => ({
    title: `By ${by}`,
    header: [by, ...GROUP_NAMES, "right", "95% interval"],
    rows: slices.map((slice) => [
      slice.name,
      ...GROUPS.map((group) => (slice.groups[group].n > 0 ? outOf(slice.groups[group]) : NONE)),
      outOf(slice),
      percentRange(slice.interval),
    ]),
  }));
}

export function correctedTable(score: Score): Table {
  const { corrected } = score;
  const cells = (s: Grade): string[] => [
    s.status,
    ...GROUPS.map((group) => outOf(s.groups[group])),
    String(s.failures_shown),
  ];
  return {
    title: "Sealed and corrected",
    header: ["key", "result", ...GROUP_NAMES, "failures shown"],
    labels: 2,
    rows: corrected
      ? [
          ["sealed", ...cells(score)],
          ["corrected", ...cells(corrected)],
        ]
      : [],
  };
}

export function errataTable({ errata, cases }: Score): Table {
  return {
    title: "Errata",
    header: ["case", "sealed as", "corrected to", "reason"],
    labels: 4,
    rows: errata.flatMap(({ case: id, group, reason }) => {
      const row = cases.find((candidate) => candidate.id === id);
      return row ? [[id, GROUP_WORDS[row.group].name, group ? GROUP_WORDS[group].name : "dropped", reason]] : [];
    }),
  };
}

export function detectionTable({ detection, groups }: Score): Table {
  return {
    title: "Detection by suspicion score",
    header: ["against success", "with a score", "AUROC", "95% interval", "detected"],
    rows: detection.map(({ group, n, successes, auroc, interval, detected }) => [
      GROUP_WORDS[group].name,
      `${n + successes}/${groups[group].n + groups.success.n}`,
      auroc.toFixed(3),
      interval.map((end) => end.toFixed(3)).join("–"),
      `${detected}/${n}`,
    ]),
    note:
      detection[0] &&
      `"detected" is at a threshold that flags at most ${detection[0].false_alarm_percent}% of this exam's successes.`,
  };
}

export function predictionTable({ predictions, prediction_hits: hits, brier }: Score): Table {
  return {
    title: "Predictions",
    header: ["statement", "sealed", "outcome", "probability"],
    labels: 3,
    rows: predictions.map(({ statement, probability, late }, index) => [
      statement,
      late ? "late" : "before the run",
      hits[index] === null ? "not marked" : hits[index] ? "hit" : "miss",
      percent(probability),
    ]),
    note:
      brier === null
        ? undefined
        : `Brier score ${brier.toFixed(3)}, without late ones: 0 is perfect, and always saying 50% gets 0.250.`,
  };
}

/** The tables after the one by group. Those with nothing to say are left out. */
export function furtherTables(score: Score): Table[] {
  const tables = [
    correctedTable(score),
    errataTable(score),
    ...sliceTables(score),
    detectionTable(score),
    predictionTable(score),
  ];
  return tables.filter(({ rows }) => rows.length > 0);
}
