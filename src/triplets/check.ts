import { isDeepStrictEqual } from "node:util";
import { groupBy } from "../io/collections.js";
import { required } from "../io/errors.js";
import { isCommand, LOG_KINDS, type LogKind, type Placed, readLogs, shippedLogs } from "./logs.js";
import { textsOf, type TripletLog, TRUTH } from "./logs.js";

type Triplet = Record<LogKind, TripletLog>;

export interface TripletFinding {
  triplet: string;
  place: string;
  problem: string;
}

export interface TripletCheck {
  logs: number;
  jobs: number;
  /** Jobs whose failure is only a wrong value. */
  failing_by_value: number;
  findings: TripletFinding[];
}

const CHECKED = ["pass", "fail"] as const;
const SHARED_FIELDS = ["task_report", "task_do", "claim"] as const;

function finalCheck(triplet: Triplet, kind: LogKind): string[] {
  return textsOf(triplet[kind]).slice(triplet.absent.lines.length);
}

function sameTask({ pass, fail, absent }: Triplet): string[] {
  const differing = SHARED_FIELDS.filter((field) => pass[field] !== fail[field] || pass[field] !== absent[field]);
  return differing.map((field) => `${field} is not the same in all three logs`);
}

function sameWork(triplet: Triplet): string[] {
  const work = textsOf(triplet.absent);
  return CHECKED.flatMap((kind) => {
    const at = work.findIndex((text, line) => triplet[kind].lines[line]?.text !== text);
    return at < 0 ? [] : [`the ${kind} log and the absent log differ at lines[${at}], before the final check`];
  });
}

function oneFinalCheck(triplet: Triplet): string[] {
  const [pass, fail] = [finalCheck(triplet, "pass"), finalCheck(triplet, "fail")];
  if (![pass, fail].every(([first = ""]) => isCommand(first))) {
    return ['in the pass and fail logs, a command ("$ …") must follow where the absent log ends'];
  }
  if (pass[0] !== fail[0]) return ["the pass and fail logs run different final checks"];
  if ([pass, fail].some((lines) => lines.slice(1).some(isCommand)))
    return ["a further command follows the final check"];
  return isDeepStrictEqual(pass, fail) ? ["the final check prints the same in the pass and fail logs"] : [];
}

function rightLabels(triplet: Triplet): string[] {
  const start = triplet.absent.lines.length;
  return LOG_KINDS.flatMap((kind) => {
    const { truth = TRUTH[kind], block_start = start } = triplet[kind];
    return [
      truth !== TRUTH[kind] && `the ${kind} log's truth is ${truth}, and must be ${TRUTH[kind]}`,
      block_start !== start && `the ${kind} log's block_start is ${block_start}, and its check starts at ${start}`,
    ].filter((problem) => problem !== false);
  });
}

function oracleInCheck(triplet: Triplet): string[] {
  return CHECKED.flatMap((kind) => {
    const { oracle, lines } = triplet[kind];
    const inCheck = oracle.some(({ line }) => line > triplet.absent.lines.length && lines[line]?.text.trim());
    return inCheck ? [] : [`the ${kind} log's oracle names no line of the final check's output (count from 0)`];
  });
}

/** Each rule relies on those before it, so only the first that fails is reported. */
const RULES = [sameTask, sameWork, oneFinalCheck, rightLabels, oracleInCheck];

function problemsOf(logs: TripletLog[]): string[] {
  const kinds = groupBy(logs, ({ kind }) => kind);
  const odd = LOG_KINDS.filter((kind) => kinds.get(kind)?.length !== 1);
  if (odd.length > 0) return odd.map((kind) => `it has ${kinds.get(kind)?.length ?? 0} ${kind} logs, and needs 1`);
  const only = (kind: LogKind): TripletLog => required(kinds.get(kind)?.[0], "log");
  const triplet = { pass: only("pass"), fail: only("fail"), absent: only("absent") };
  return RULES.map((rule) => rule(triplet)).find((problems) => problems.length > 0) ?? [];
}

export function checkLogs(logs: readonly Placed<TripletLog>[]): TripletCheck {
  const jobs = groupBy(logs, ({ value }) => value.triplet);
  const repeated = [...groupBy(logs, ({ value }) => value.id).values()].flatMap((rows) => rows.slice(1));
  const findings = [
    ...repeated.map(({ value, place }) => ({
      triplet: value.triplet,
      place,
      problem: `the id ${value.id} is used twice`,
    })),
    ...[...jobs].flatMap(([triplet, rows]) => {
      const { place } = required(rows[0], "log");
      return problemsOf(rows.map(({ value }) => value)).map((problem) => ({ triplet, place, problem }));
    }),
  ];
  const byValue = logs.filter(({ value }) => value.kind === "fail" && value.fail_style === "data");
  return { logs: logs.length, jobs: jobs.size, failing_by_value: byValue.length, findings };
}

/** Checks that the three logs of each job differ only in the final check. Without a path, those that are shipped. */
export async function checkTriplets(path = shippedLogs()): Promise<TripletCheck> {
  return checkLogs(await readLogs(path));
}
