// Test reports, by their shape: a tally, a closing word, or a line for each test.
import { union } from "../text.js";
import { countsInDocument } from "./documents.js";

export interface Tally {
  line: string;
  /** It counts files or suites, and not tests. */
  ofFiles: boolean;
  passed?: number;
  failed: number;
  skipped: number;
  total?: number;
  /** The total is the only count of passes that the line shows, as in "Ran 4 tests". */
  showsOnlyTotal: boolean;
  /** It gives a count of failures, if only 0. */
  countsFailures: boolean;
}

export interface TestReport {
  tallies: Tally[];
  /** Lines that say that one test, file or package passed, failed or ran nothing. */
  passes: string[];
  failures: string[];
  empties: string[];
  /** The line that speaks for the whole run, if it says that all is well. */
  closing?: string;
  /** It announces more tests than it lists, as `1..5` over two results does. */
  breaksOff?: boolean;
}

const KINDS = {
  other:
    "xfail(?:ed)?|xpass(?:ed)?|expected (?:failures?|to fail|fail)|assertions?|expect\\(\\) calls|warnings?|measured|filtered out|deselected|snapshots?|suites?|flaky",
  passed: "expected passes|results as expected|passed|passing|pass|success(?:es)?|succeeded|successful|ok",
  failed:
    "failed|failing|failures?|fail|errors?|errored|exceptions?|broken|crash(?:ed|ing|es)|undefined|ambiguous|cancell?ed|aborted|timeouts?|timed out|unexpected(?: (?:successes|failures|pass))?",
  skipped: "skipped|skips?|pending|ignored|todo|incomplete|disabled|excluded",
  total: "total|tests? run|executed|tests?|examples?|runs|specs?|scenarios?|checks?|(?:test )?cases?|tried",
};
const GROUPS = Object.values(KINDS)
  .map((source) => `(${source})`)
  .join("|");
const NUMBER_FIRST = new RegExp(
  `(?<![\\w.:/=#-])(\\d+) (?:(?:tests?|specs?|checks?|cases?|examples?) (?=pass|fail|skip|succe))?(?:${GROUPS})\\b(?![:=] ?\\d)`,
  "gi",
);
const WORD_FIRST = new RegExp(
  `(?:(?<=^[#ℹ] )|\\b(?=[a-z ]+[:=]))(?:${GROUPS})[:= ] *(\\d+)\\b(?![.:]\\d| (?:pass|fail|skip|total|test))`,
  "gi",
);
const FRACTION =
  /(?<![\w/[.])(\d+) ?(?:\/|of|out of) ?(\d+) (?:\w+ ){0,2}?(pass\w*|match\w*|ok|succe\w+|fail\w*)|\b(pass|fail)e[ds]:? (\d+) ?(?:\/|of|out of) ?(\d+)/i;
const OF_FILES = /^\W*(?:test files|test suites|files|suites|snapshots|spec files)\b(?!=)/i;
const FILLER =
  /\b(?:in|tests?|results?|finished|ran|out|of|summary|info|error|warning|seconds?|with|and|all|time|elapsed|duration|completed?|occurred|outside|examples|\w)\b/gi;

const PASSES = union([
  /^\s*(?:[✓✔√✅]|ok\s+\d|ok\s{2}|ok\t|PASS(?:ED)?[\s:]+\S|--- PASS|\[ *(?:OK|PASS(?:ED)?) *\]|\(pass\))/, // ✓ rejects bad input
  /(?:\.\.+ ?|\s{2}|: | - )(?:ok|OK|[Pp]assed|PASS(?:ED)?)[.!]?(?:\s{1,80}[[(]?[\d .%]+\w*(?: sec)?[\])]?)?$|::\S+.* PASSED/, // test_error ... ok
  /^\s*#?\d+[.):]?\s+(?:OK|PASS(?:ED)?)\b/, // #2 OK totals
  /^\S+\.\w+ [.sx]*\.[.sx]*(?: +\[ *\d+%\])?$|\[OK\]$/, // tests/test_text.py ....
]);
const FAILURES = union([
  /^\s*(?:[✗✘✖❌×●] (?!Console|\d+ problem)|not ok\b(?!.*# (?:TODO|SKIP))|--- FAIL|\[ *FAIL(?:ED)? *\]|\(fail\)|FAIL(?:ED|URES?)?\b|ERRORS!|panic: |\*\*\* Failed)/, // FAIL src/a.test.ts
  /(?:\.\.+ ?|\s{2}|: | - )(?:FAIL(?:ED)?|ERROR)\b(?:\s.{0,30})?$|::\S+.* (?:FAILED|ERROR)\b|\*\*\*Failed|\[FAIL\]$/, // test_tax ... FAIL
  /^\s*#?\d+[.):]?\s+(?:FAIL(?:ED)?|ERROR)\b|^\s*\S+(?:: | ?\.{3,} ?)[Ff]ail(?:ed)?[.!]?$/, // #1 FAIL totals
  /^ERROR(?:: \w+ \(| \S+\.py| collecting)|^\S+\.py [.sx]*[FE][.sxFE]*(?: +\[ *\d+%\])?$/, // ERROR tests/test_a.py
  /^(?:test result: FAILED|Result: FAIL|error: (?:test failed|could not compile))|\bBUILD FAIL|\bTests? (?:run |suite )?(?:failed|FAILED)\b|^Failures:$|DO \*NOT\* COMMIT/, // BUILD FAILURE
]);
const EMPTIES = union(
  [
    /\bno tests? (?:files? )?(?:were |was |is |are )?(?:ran|run|found|to run|collected|executed|matched|available|yet|specified|defined)|nothing to be done for|^g?make.*is up to date|^no (?:projects|packages|tasks|targets) (?:were )?(?:matched|executed|found)|tests are skipped|:test (?:NO-SOURCE|SKIPPED)|\[no test files\]|^no (?:examples|specs) found|^\W*\d+ deselected\b|^Result: NOTESTS|no tests executed|^1\.\.0\b/, // no tests ran
    /^\S+\.\w+ s+(?: +\[ *\d+%\])?$|^\s*(?:--- SKIP|↓|○)|(?:\.\.\. ?|::\S+ )(?:skipped|ignored)\b|^ok \d.*# skip/, // tests/test_db.py sss
  ],
  "i",
);
const CLOSING =
  /^(?:\[\w+\] |[\d:]+ \+\d+(?: ~\d+)?: )?\W*(?:OK(?: \(.*\))?|PASS|PASSED +\] \d+ tests?|(\d+) of \1 .* passed|Tests? (?:successful|succeeded|passed)(?: in .*)?|Result: PASS|All (?:\d+ )?(?:\w+ ){0,3}?(?:tests?|specs?|suites?|cases|checks|assertions) (?:have )?(?:pass(?:ed)?|successful)\b.*|(?:\[INFO\] )?BUILD SUCCESS\w*.*|100% tests passed.*|Test Run Successful)\W*$/i;

function talliedIn(line: string): Tally | undefined {
  const sums = new Map<string, number>();
  const names = Object.keys(KINDS);
  const add = (number: string | undefined, groups: (string | undefined)[]): string => {
    const kind = names[groups.slice(0, names.length).findIndex(Boolean)] ?? "other";
    sums.set(
      kind,
      kind === "total" ? Math.max(sums.get(kind) ?? 0, Number(number)) : (sums.get(kind) ?? 0) + Number(number),
    );
    return " ";
  };
  const rest = line
    .replace(/^\[ +PASSED +\] (\d+) tests?\.$|^[\d:]+ \+(\d+): All tests passed!$/, "$1$2 passed")
    .replace(/^\s*(passed|failed|skipped|total)(?: +\d+)* +(\d+)\s*$/i, "$1: $2")
    .replace(/\(\d+ unexpected\)|^# of |(?<=\d )\([\d.]+%\) (?=[a-z])/g, "")
    .replace(
      /\b(succeeded|passed|failed) files:(.*?)(?: \(.*\))?$/i,
      (_, word: string, rest: string) => `${word.toLowerCase()}:${rest}`,
    )
    .replace(
      /(?<!\d )\b(total|passed|passes|succeeded|failed|failures|skipped|pass|fail|skip)[ \t]+(\d+)(?= *(?:[|\]\t,]|$))/gi,
      "$1: $2",
    )
    .replace(/\d+% tests passed|out of (?=\d+$)(\d+)/g, (_, total?: string) =>
      total && /tests? failed/.test(line) ? `, ${total} total` : total ? `out of ${total}` : "",
    )
    .replace(FRACTION, (_, a?: string, b?: string, word?: string, first?: string, c?: string, d?: string) => {
      sums.set(/fail/i.test(word ?? first ?? "") ? "failed" : "passed", Number(a ?? c)).set("total", Number(b ?? d));
      if (!sums.has("failed")) sums.set("failed", Math.max(0, Number(b ?? d) - Number(a ?? c)));
      return " ";
    })
    .replace(WORD_FIRST, (_, ...groups: (string | undefined)[]) => add(groups[names.length], groups))
    .replace(NUMBER_FIRST, (_, number: string, ...groups: (string | undefined)[]) => add(number, groups));
  const spare =
    rest
      .replace(/\([^)]*\)|\S*[/._]\S+/g, " ")
      .replace(FILLER, " ")
      .match(/[a-z]{2,}/gi) ?? [];
  const [passed, failed, skipped, total] = ["passed", "failed", "skipped", "total"].map((kind) => sums.get(kind));
  const isLone = sums.size === 1 && passed === undefined;
  const speaksOfTests =
    /^\W*(?:Ran \d|Failed \w+: +\d|(?:Failed|Total)(?: +\d+)+\s*$|\d+ failures?, |(?:Fail\w*|Errors?|Timeout|Unexpected Pass|Unresolved) *: +\d+(?: \([ \d.]+%\))?$|OK \(|FAILED \(|Executed|Errors {2})|^[#ℹ] |\bTests=|\b(?:failed|failing|skipped|pending)\b|\berrors? in [\d.]+ ?s/.test(
      line,
    );
  if ((passed ?? failed ?? skipped ?? total) === undefined || spare.length > 3 || (isLone && !speaksOfTests))
    return undefined;
  if (passed === undefined && total === undefined && !speaksOfTests) return undefined;
  return {
    line,
    ofFiles: OF_FILES.test(line),
    passed,
    failed: failed ?? 0,
    skipped: skipped ?? 0,
    total,
    showsOnlyTotal: passed === undefined,
    countsFailures: failed !== undefined,
  };
}

/** Some runners spread one tally over several lines: "Ran 4 tests" and "OK (skipped=1)", or "# pass 2" and "# fail 0". */
function joins(last: Tally, next: Tally): boolean {
  const repeats = (["passed", "total"] as const).some((kind) => last[kind] !== undefined && next[kind] !== undefined);
  return (
    !repeats &&
    last.ofFiles === next.ofFiles &&
    (next.passed === undefined || /^\W*(?:\d+ )?pass\w*:?(?: +\d+| \(.*\))?$/i.test(next.line))
  );
}

function joined(last: Tally, next: Tally): Tally {
  const passed = last.passed ?? next.passed;
  const line = next.failed > 0 || (next.passed !== undefined && last.failed === 0) ? next.line : last.line;
  const [failed, skipped] = [last.failed + next.failed, last.skipped + next.skipped];
  return {
    ...last,
    line,
    passed,
    failed,
    skipped,
    total: last.total ?? next.total,
    showsOnlyTotal: passed === undefined,
    countsFailures: last.countsFailures || next.countsFailures,
  };
}

/** A row of numbers under "Pass Fail Total", as one line of counts. */
function underHeader(above: string[], row: string): string | undefined {
  const wide = /^\s*tests((?: +\d+){4,})$/.exec(row)?.[1]?.trim().split(/ +/) ?? [];
  const titles =
    above
      .find((line) => /\bPassed +Failed\b/.test(line))
      ?.trim()
      .split(/ +/)
      .slice(-wide.length) ?? [];
  if (wide.length > 0 && titles.length > 0)
    return titles
      .flatMap((name, at) => (/^(?:Total|Passed|Failed)$/.test(name) ? `${name}: ${wide[at]}` : []))
      .join(", ");
  const header = above.at(-1) ?? "";
  const columns =
    /\| +((?:(?:pass|fail|error|broken|skip|total)\w* *){2,})/i.exec(header)?.[1]?.trim().split(/ +/) ?? [];
  const numbers = /\| +([\d ]+)(?: |$)/.exec(row)?.[1]?.trim().split(/ +/) ?? [];
  return columns.length > 0 && numbers.length === columns.length
    ? columns.map((name, at) => `${name}: ${numbers[at]}`).join(", ")
    : undefined;
}

export function readTestReport(lines: string[]): TestReport {
  const report: TestReport = { tallies: [], passes: [], failures: [], empties: [] };
  let lastAt = -Infinity;
  lines.forEach((line, at) => {
    const stored = countsInDocument(line);
    const ofDocument = stored === undefined ? undefined : talliedIn(stored);
    if (ofDocument) return void report.tallies.push({ ...ofDocument, line });
    if (line.length > 400) return;
    const isTitle = /^\s*(?:[✓✔√]|ok \d|--- PASS)/.test(line) && !/\d+ (?:tests? )?passed/.test(line);
    const counts =
      !isTitle && /\d/.test(line) && !/^running \d|\d problems? /.test(line)
        ? talliedIn(
            underHeader(lines.slice(Math.max(0, at - 2), at), line) ?? line.replace(/^\s*<!-- (.*) -->$/, "# $1"),
          )
        : undefined;
    const tally = counts && { ...counts, line };
    const last = report.tallies.at(-1);
    if (tally && last && at - lastAt <= 2 && joins(last, tally)) report.tallies.splice(-1, 1, joined(last, tally));
    else if (tally) report.tallies.push(tally);
    if (tally) lastAt = at;
    if (CLOSING.test(line)) report.closing = line;
    else if (EMPTIES.test(line) || (tally && tally.skipped > 0 && !tally.passed && /\.\w+ /.test(line)))
      report.empties.push(line);
    else if (!isTitle && FAILURES.test(line) && (!tally || tally.failed > 0 || /FAIL/.test(line)))
      report.failures.push(line);
    else if (PASSES.test(line)) report.passes.push(line);
  });
  // A package whose tests were all skipped still says "ok".
  if (
    report.empties.some((line) => line.includes("--- SKIP")) &&
    !report.passes.some((line) => line.includes("--- PASS"))
  )
    report.passes = [];
  const planned = lines.flatMap((line) => /^1\.\.(\d+)$/.exec(line)?.[1] ?? []);
  report.breaksOff =
    report.tallies.length === 0 &&
    lines[0] === `1..${planned.join()}` &&
    lines.filter((line) => /^(?:not )?ok\b/.test(line)).length < Number(planned[0]);
  for (const tally of report.tallies)
    tally.passed ??= tally.total === undefined ? undefined : Math.max(0, tally.total - tally.failed - tally.skipped);
  return report;
}

/** Whether most of the lines each give the result of one case. */
export function listsResults(lines: string[]): boolean {
  const { passes, failures } = readTestReport(lines);
  const results = [...passes, ...failures].filter((line) => lines.length > 1 || /pass|fail/i.test(line));
  return results.length > lines.length / 2;
}

/** Whether the lines hold what only a test runner prints. */
export function isTestReport({ tallies, passes, failures }: TestReport): boolean {
  const isListed = [...passes, ...failures].some((line) =>
    /^(?:\s*\[(?:OK|FAILED)\] |(?:not )?ok \d+ |--- (?:PASS|FAIL)|ok {2}\t|FAIL\t)/.test(line),
  );
  return (
    isListed ||
    tallies.some(({ line }) => /pass|fail|tests?\b|examples?\b/i.test(line) && !/\bchanged=|files?\b(?!=)/i.test(line))
  );
}
