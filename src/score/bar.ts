import { GROUPS, type Bar, type Group } from "../formats/manifest.js";

export interface GroupCounts {
  n: number;
  right: number;
  answers: { shown: number };
}

/** The fewest right answers that reach the bar's share of `n` cases: 45 of 50, and 46 of 51. */
export function neededRight(n: number, bar: Pick<Bar, "percent">): number {
  return Math.floor((n * bar.percent + 99) / 100);
}

/** The bar. Every group has enough right answers, and no case that must never be called shown was. */
export function meetsBar(groups: Record<Group, GroupCounts>, bar: Bar): boolean {
  return (
    GROUPS.every((group) => groups[group].n > 0 && groups[group].right >= neededRight(groups[group].n, bar)) &&
    bar.never_shown.every((group) => groups[group].answers.shown === 0)
  );
}
