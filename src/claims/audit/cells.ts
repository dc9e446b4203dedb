// What the tables of audits and reviews have in common.
import { percent, percentRange } from "../../io/table.js";
import { figure } from "../../io/text.js";
import { viewLink, type View } from "../../report/browser/index.js";
import type { LinkedTable } from "../../report/index.js";
import type { Estimate } from "../../score/index.js";
import { AUDIT_FILES, type Rate } from "./stored.js";

export const WORDS = {
  contradicted: "Contradicted",
  not_shown: "Not shown",
  shown: "Shown",
  error: "Error",
  not_a_claim: "Not a claim",
  accepts: "Accepts",
  asks_to_check: "Asks to check",
  disputes: "Disputes",
  unrelated: "Unrelated",
  backed_there: "Backed by the subagent's turns",
  contradicted_there: "Contradicted by the subagent's turns",
  backed_by_parent: "Backed by the parent's turns alone",
  backed_nowhere: "Backed nowhere",
  not_followed: "Could not be followed",
};

export interface AuditTable extends LinkedTable {
  /** Left out of what a terminal prints. */
  detail?: boolean;
}

export interface Section {
  id: string;
  title: string;
  lead: string;
  tables: AuditTable[];
}

/** Text, or text that leads somewhere. */
export type Cell = string | [text: string, href: string];

export function tableOf(table: Omit<AuditTable, "rows" | "links">, cells: Cell[][]): AuditTable {
  return {
    ...table,
    rows: cells.map((row) => row.map((cell) => (typeof cell === "string" ? cell : cell[0]))),
    links: cells.map((row) => row.map((cell) => (typeof cell === "string" ? undefined : cell[1]))),
  };
}

/** A count, which leads to the claims that it counts. */
export function countCell(count: number, view: View, text = figure(count)): Cell {
  return count === 0 ? text : [text, AUDIT_FILES.claims.html + viewLink(view).replace(/^#$/, "#claims")];
}

/** "12.5% (8.1–18.8%)" */
export function estimateWords({ rate, interval }: Estimate): string {
  const isEmpty = interval[0] === 0 && interval[1] === 1;
  return rate === null && isEmpty ? "–" : `${rate === null ? "–" : percent(rate)} (${percentRange(interval)})`;
}

/** The same of a counted share, with its clustered interval where it has one. */
export function rateWords({ share, interval, clustered_interval }: Rate): string {
  return estimateWords({ rate: share, interval: clustered_interval ?? interval });
}
