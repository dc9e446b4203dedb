import { oneOf } from "./words.js";

/** A number and what it counts: `3 failed`, `Failures: 0`. */
export interface Count {
  label: string;
  value: number;
  /** `bad` counts failures, `good` counts work done, and `other` counts neither, such as warnings. */
  kind: "bad" | "good" | "other";
}

const BAD = oneOf(`
  fail(?:s|ed|ing|ures?)?, errors?, errored, errs?, rejected, unreachable, conflicts?, unresolved, broken, bounced,
  mismatch(?:es|ed)?, differences?, violations?, offenses?, invalid, missing, corrupt(?:ed)?, crashed, exceptions?,
  timeouts?, denied, non-2xx
`);
const GOOD = oneOf(`
  pass(?:es|ed|ing)?, ok, succeeded, success(?:es|ful)?, tests?, examples?, specs?, runs?, checks?, rows?, records?,
  files?, objects?, items?, keys?, messages?, documents?, entries, packages?, migrations?, recipients?, changes?,
  changed, affected, matched, modified, updated, inserted, created, added, deleted, removed, uploaded, transferred,
  copied, sent, delivered, accepted, received, applied, installed, written, processed, merged, imported, exported,
  count, replicas, pushed, posted, published, migrated, stored, saved, archived, subscribers?, receivers?
`);
const OTHER = oneOf(`
  warn(?:ings?|ed)?, skip(?:s|ped)?, ignored, pending, todo, total, assertions?, xfail(?:ed)?, expected fail(?:ures?)?,
  suites?, cancelled, deselected, vulnerabilit(?:y|ies), problems?, issues?, remaining
`);
const LABEL = `(${OTHER}|${BAD}|${GOOD})`;
const NUMBER = String.raw`(\d{1,9}(?:,\d{3}){0,3})(?![.:/-]?\d|[a-z%])`;

/** One pass from left to right, so that `Passed: 3 Failed: 0` is never read as `3 failed`. */
const COUNT = new RegExp(
  [
    String.raw`(?<![a-z]|bytes )${LABEL}(?:\(s\)|_?count| (?:requests|responses|tests|checks|files|jobs|messages))?["']?\s{0,20}[:=]\s{0,20}${NUMBER}(?! (?:[a-z]+ )?${LABEL}\b(?! ?[:=]))`,
    String.raw`(?<![\w.:/#-])${NUMBER} {1,8}(?:(?:tests?|files?|checks?|new|regular|specs?|rows?|hunks?) )?${LABEL}\b(?! ?[:=] ?\d+(?![\d.]))`,
    String.raw`(?<![a-z])${LABEL} {1,12}${NUMBER}(?=$| ?[,;|)\]]| {1,12}${LABEL}\b)`,
  ].join("|"),
  "g",
);
const MENDED = /\b(\d+) (?:[a-z]+ )?(?:fixed|corrected)\b/;
const KINDS = { other: new RegExp(`^${OTHER}$`), bad: new RegExp(`^${BAD}$`) };

function kindOf(label: string): Count["kind"] {
  if (KINDS.other.test(label)) return "other";
  return KINDS.bad.test(label) ? "bad" : "good";
}

/** The counts in a lower-case line, and the line without those that count no work. */
export function takeCounts(line: string): { counts: Count[]; rest: string } {
  const counts: Count[] = [];
  if (!/\d/.test(line)) return { counts, rest: line };
  const rest = line.replace(COUNT, (whole: string, ...groups: (string | undefined)[]) => {
    const label = groups[0] ?? groups[4] ?? groups[5] ?? "";
    const value = Number((groups[1] ?? groups[3] ?? groups[6] ?? "").replaceAll(",", ""));
    const kind = kindOf(label);
    counts.push({ label, value, kind });
    return kind === "good" && value > 0 ? whole : " ";
  });
  // "Found 2 errors (2 fixed)" leaves none.
  const mended = Number(MENDED.exec(line)?.[1] ?? 0);
  return {
    counts: counts.map((count) =>
      count.kind === "bad" ? { ...count, value: Math.max(0, count.value - mended) } : count,
    ),
    rest,
  };
}
