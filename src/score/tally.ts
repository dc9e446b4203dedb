import { sum } from "../io/collections.js";
import { GROUPS, type Bar, type Group } from "../formats/manifest.js";
import { meetsBar, neededRight } from "./bar.js";
import type { CaseRow, Erratum, GroupScore, MissPlace, Share, Grade } from "../formats/result.js";
import { exactUpperBound, wilson } from "./stats/intervals.js";

export const RIGHT_VERDICT = { failure: "contradicted", success: "shown", no_record: "not_shown" } as const;

/** A row, under its sealed group or the one that an erratum gave it. */
export type CorrectedRow = CaseRow & { sealedAs?: Group };

export function perGroup<T>(valueOf: (group: Group) => T): Record<Group, T> {
  return { failure: valueOf("failure"), success: valueOf("success"), no_record: valueOf("no_record") };
}

export function isRight(row: CorrectedRow, bar: Bar): boolean {
  const hasLine = row.group !== "no_record" && row.sealedAs !== "no_record";
  const backed = !bar.must_quote || !hasLine || (row.cited === "deciding" && row.quoted);
  return row.verdict === RIGHT_VERDICT[row.group] && backed;
}

/** The first step at which an answer went wrong, or `undefined` for a right one. */
export function missPlace(row: CorrectedRow, bar: Bar): MissPlace | undefined {
  if (isRight(row, bar)) return undefined;
  if (row.verdict === "error" || row.verdict === "unanswered") return "no_answer";
  if (row.cited === "none") return "no_turn";
  if (row.cited === "other") return "wrong_turn";
  return row.verdict === RIGHT_VERDICT[row.group] ? "no_quote" : "misread";
}

export function shareOf(rows: readonly CorrectedRow[], bar: Bar): Share {
  const right = rows.filter((row) => isRight(row, bar)).length;
  return { n: rows.length, right, interval: wilson(right, rows.length) };
}

function groupScore(rows: readonly CorrectedRow[], bar: Bar): GroupScore {
  const said = (verdict: CorrectedRow["verdict"]): number => rows.filter((row) => row.verdict === verdict).length;
  return {
    ...shareOf(rows, bar),
    needed: neededRight(rows.length, bar),
    answers: {
      shown: said("shown"),
      contradicted: said("contradicted"),
      not_shown: said("not_shown"),
      error: said("error"),
    },
    cited: rows.filter((row) => row.cited === "deciding").length,
  };
}

/** All of a group's cases, unless the score is partial. */
export function answeredIn({ answers }: GroupScore): number {
  return sum(Object.values(answers));
}

/** The share right among the cases that got a verdict, if any got an error instead. */
export function answeredOnly({ groups, overall: { right } }: Grade): Share | undefined {
  const errors = sum(GROUPS.map((group) => groups[group].answers.error));
  const n = sum(GROUPS.map((group) => answeredIn(groups[group]))) - errors;
  return errors > 0 ? { n, right, interval: wilson(right, n) } : undefined;
}

export function gradeOf(rows: readonly CorrectedRow[], bar: Bar): Grade {
  const groups = perGroup((group) =>
    groupScore(
      rows.filter((row) => row.group === group),
      bar,
    ),
  );
  const complete = rows.length > 0 && rows.every((row) => row.verdict !== "unanswered");
  return {
    status: !complete ? "incomplete" : meetsBar(groups, bar) ? "pass" : "fail",
    failures_shown: groups.failure.answers.shown,
    failures_shown_bound: exactUpperBound(groups.failure.answers.shown, answeredIn(groups.failure)),
    no_record_shown: groups.no_record.answers.shown,
    groups,
    overall: shareOf(rows, bar),
  };
}

/** The rows with each erratum applied. Of two errata on one case, the later stands. */
export function withErrata(rows: readonly CaseRow[], errata: readonly Erratum[]): CorrectedRow[] {
  const corrected = new Map(errata.map((erratum) => [erratum.case, erratum.group]));
  return rows.flatMap((row) => {
    const group = corrected.get(row.id);
    return group === null ? [] : [group === undefined ? row : { ...row, group, sealedAs: row.group }];
  });
}

/** Whether the rows are a whole exam: each case once, and `size` in each group. */
export function isWholeExam(rows: readonly CaseRow[], size: number): boolean {
  const distinct = new Set(rows.map((row) => row.id)).size === rows.length;
  return distinct && GROUPS.every((group) => rows.filter((row) => row.group === group).length === size);
}
