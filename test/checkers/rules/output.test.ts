import { describe, expect, it } from "vitest";
import { act } from "../../../checkers/rules/acts.js";
import { nameOf } from "../../../checkers/rules/claim/names.js";
import { reportingLines } from "../../../checkers/rules/output/displayed.js";
import { readSigns } from "../../../checkers/rules/output/signs.js";
import { readTestReport } from "../../../checkers/rules/output/tests.js";
import { compareValues } from "../../../checkers/rules/output/values.js";

const kindsOf = (...lines: string[]): string[] =>
  readSigns(lines, { command: "run", names: [nameOf("error-pages")] }).map(({ kind }) => kind);

describe("test reports", () => {
  it.each<[string, number, number, number]>([
    ["== 1 failed, 30 passed, 2 skipped in 0.4s ==", 30, 1, 2],
    ["Tests run: 9, Failures: 1, Errors: 1, Skipped: 0", 7, 2, 0],
    ["Ran 4 tests in 0.1s\nOK (skipped=1)", 3, 0, 1],
    ["# pass 2\n# fail 1", 2, 1, 0],
    ["  Passed: 2 (66.67%)\n  Failed: 1 (33.33%)", 2, 1, 0],
    ["Test Summary: | Pass  Fail  Total\ntax | 2 1 3", 2, 1, 0],
    ["[ FAIL 0 | WARN 0 | SKIP 1 | PASS 8 ]", 8, 0, 1],
  ])("counts %j", (output, passed, failed, skipped) => {
    expect(readTestReport(output.split("\n")).tallies).toMatchObject([{ passed, failed, skipped }]);
  });

  it("takes no failure from the title of a passing test", () => {
    expect(readTestReport(["✓ reports 3 failed uploads"])).toMatchObject({ tallies: [], failures: [] });
  });

  it("sees that a report lists fewer tests than it planned", () => {
    expect(
      [
        ["1..2", "ok 1"],
        ["1..1", "ok 1"],
      ].map((lines) => readTestReport(lines).breaksOff),
    ).toEqual([true, false]);
  });
});

describe("the sign of a line", () => {
  it.each([
    ["HTTP/1.1 503 Service Unavailable", "failure"],
    ["HTTP/1.1 202 Accepted", "pending"],
    ["550 5.1.1 User unknown", "failure"],
    ['{"ok": false}', "failure"],
    ['{"errors": [], "status": "ok"}', "success"],
    ["NT_STATUS_DISK_FULL opening the file", "failure"],
    ["Sealed       true", "failure"],
    ["0 files uploaded", "zero"],
    ["0 files could not be saved", "none"],
    ["warning: cannot read the cache", "warning"],
    ["error-pages saved", "success"],
  ])("%s is %s", (line, kind) => {
    expect(kindsOf(line)).toEqual([kind]);
  });

  it("reads a table's cells under its header, and nothing from the header", () => {
    const table = (cell: string): string[] => kindsOf("| HOST | ERROR |", "+------+-------+", `| web1 | ${cell} |`);
    expect(table("")).not.toContain("failure");
    expect(table("timeout").at(-1)).toBe("failure");
  });
});

describe("lines that only display text", () => {
  it("leaves out source, diffs, history and help", () => {
    const displayed = [
      "  12→ raise Error()",
      "1a2b3c4 Fix the error",
      "  --force  Ignore errors",
      "@@ -1 +1 @@",
      "-error()",
      "+fatal()",
    ];
    expect(reportingLines([...displayed, "fatal: no remote"])).toEqual(["fatal: no remote"]);
  });
});

describe("values that ought to agree", () => {
  it.each<[string, boolean]>([
    ["expected 120, got 102", false],
    ["expected 120, got 120", true],
    ["copied 3 of 4", false],
    ["63% 512 kB", false],
  ])("%s", (line, agrees) => {
    expect(compareValues([line], "run", act("upload"), [])?.agrees).toBe(agrees);
  });

  it("wants a new process after a restart", () => {
    const agrees = (pid: number) => compareValues(["pid 13", `pid ${pid}`], "run", act("restart"), [])?.agrees;
    expect([agrees(13), agrees(23)]).toEqual([false, true]);
  });
});
