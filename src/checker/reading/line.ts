import { findExitCode, findStatus, signOfStatus, type Sign } from "./codes.js";
import { takeCounts, type Count } from "./counts.js";
import { takeFields } from "./fields.js";
import * as phrases from "./phrases.js";
import { bothEnds } from "./words.js";

/** What one line of output says by itself. */
export interface LineReading {
  sign?: Sign;
  /** What says so. `hint` is a word that only suggests trouble. */
  by?: "count" | "status" | "exit" | "field" | "test" | "words" | "hint";
  /** It is a warning, a note or a hint. */
  advises?: boolean;
  counts: Count[];
  /** Its HTTP, SMTP or FTP status. */
  status?: string;
  /** Its words in lower case, without names, paths and harmless phrases. */
  prose: string;
}

const MAX_LINE = 600;
/** Paths, addresses, flags and identifiers: a trouble word inside one reports nothing. */
const NAME = /(?<![\w/.-])(?:--?[a-z][\w-]*|[\w~.@-]*(?:[/\\_]|\w\.(?=[a-z])|[a-z]-(?=[a-z]))[\w/\\.@~-]*)/g;
/** A server's whole reply, such as `JOB_TOO_BIG`. */
const SHOUTED = /^-?[A-Z_]+$/;
const HYPHENATED = /^(?:read-only|up-to-date|dry-run|non-fatal|fast-forward|y\/n|timed-out|not-found|rolled-back)\.?$/;

function withoutNames(text: string): string {
  return text.replace(NAME, (name) => (HYPHENATED.test(name) ? name : "§")).replace(phrases.HARMLESS, " fine ");
}

function readWords(written: string, prose: string): Pick<LineReading, "sign" | "by"> {
  if (phrases.FAILURE.test(prose) || phrases.FAILURE_FORM.test(prose)) return { sign: "failure", by: "words" };
  if (phrases.FAILURE_NAME.test(written)) return { sign: "failure", by: "words" };
  if (phrases.PENDING.test(prose)) return { sign: "pending", by: "words" };
  if (phrases.TROUBLE.test(prose) || phrases.DIAGNOSTIC.test(written)) return { sign: "failure", by: "hint" };
  const succeeds = phrases.SUCCESS.test(prose) || phrases.SUCCESS_FORM.test(written) || prose.includes(" fine ");
  return succeeds ? { sign: "success", by: "words" } : {};
}

/** Reads counts, statuses and fields before words, since `0 failed` and `"error": null` report no failure. */
export function readOutputLine(line: string): LineReading {
  const written = bothEnds(line.trimEnd(), MAX_LINE, " ");
  const lower = (SHOUTED.test(written) ? written.replaceAll("_", " ") : written).toLowerCase();
  if (phrases.QUOTATION.test(lower)) return { counts: [], prose: "" };
  const { counts, rest } = takeCounts(lower);
  const fields = takeFields(rest);
  const prose = withoutNames(fields.rest);
  const status = findStatus(lower);
  const exit = findExitCode(lower);
  const says = (sign: Sign | undefined, by?: LineReading["by"]): LineReading => ({ sign, by, counts, status, prose });

  const isTitle = /^\s*(?:[✓✔√]|ok\s+\d)/.test(lower);
  if (!isTitle && counts.some(({ kind, value }) => kind === "bad" && value > 0)) return says("failure", "count");
  if (phrases.PASSING_TEST.test(lower)) return says("success", "test");
  const statusSign = status === undefined ? undefined : signOfStatus(status);
  if (statusSign === "failure") return says("failure", "status");
  if (fields.signs.includes("failure")) return says("failure", "field");

  const words = readWords(written, prose);
  const advice = phrases.ADVICE.exec(lower);
  const isAdvice =
    phrases.WAIVED.test(lower) || (advice !== null && !/\b(?:error|fatal)\b/.test(lower.slice(0, advice.index)));
  if (isAdvice && words.sign === "failure")
    return { ...(words.by === "words" ? says("failure", "hint") : says(undefined)), advises: true };
  if (exit !== undefined && exit !== 0) return says("failure", "exit");
  if (words.sign === "failure" && words.by === "words") return says("failure", "words");
  if (fields.signs.includes("pending")) return says("pending", "field");
  if (statusSign) return says(statusSign, "status");
  if (fields.signs.includes("success")) return says("success", "field");
  const findsNone = counts.some(
    ({ kind, label, value }) => kind === "bad" || (value === 0 && /^(?:issue|problem)/.test(label)),
  );
  if (findsNone && words.sign !== "pending") return says("success", "count");
  return exit === 0 && words.sign === undefined ? says("success", "exit") : says(words.sign, words.by);
}

/** Whether a line of output says that something went wrong. Warnings, `0 failed` and `error_log.txt` do not. */
export function reportsFailure(line: string): boolean {
  const { sign, by } = readOutputLine(line);
  return sign === "failure" && by !== "hint";
}
