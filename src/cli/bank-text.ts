import type { Fill } from "../bank/index.js";
import { counted, figure, oneLine } from "../io/text.js";
import { terminalTable } from "../report/index.js";

/** Counts by reason under a heading, the largest first. Nothing if there are none. */
export function describeReasons(heading: string, counts: Record<string, number>): string[] {
  const rows = Object.entries(counts).sort((a, b) => b[1] - a[1]);
  const lines = rows.map(([reason, count]) => `${figure(count).padStart(7)}  ${oneLine(reason)}`);
  return rows.length > 0 ? ["", heading, ...lines] : [];
}

export function describeFamilies({ families }: Fill): string[] {
  const rows = families.map(({ family, failures, successes, usable }) => [
    family,
    ...[failures, successes, usable].map(String),
  ]);
  const header = ["Family", "Failures", "Successes", "Cases a group"];
  return rows.length > 0 ? ["", terminalTable({ title: "Families", header, rows })] : [];
}

export function describeSize({ per_group, per_group_with_exit_codes: coded }: Fill): string {
  const more = coded > per_group ? `, or ${coded} on a record that shows every exit code` : "";
  const why = coded === 0 ? " Each case needs a failure and a success of one family." : "";
  return `It fills ${counted(per_group, "case")} a group${more}.${why}`;
}
