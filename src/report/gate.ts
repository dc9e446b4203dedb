import { required } from "../io/errors.js";
import { escapeMarkdown } from "../io/markup.js";
import { markdownTable, type Table } from "../io/table.js";
import { listed, counted } from "../io/text.js";
import { GROUPS } from "../formats/manifest.js";
import type { Score } from "../formats/result.js";
import { GROUP_NAMES, GROUP_WORDS, outOf, verdictWords, withErrata } from "../score/index.js";
import { compareScores, latestErrata, type ResultPair } from "./compare.js";
import { LEVEL, testWords } from "./comparison.js";
import { html } from "./html.js";

const CASES_LISTED = 40;

export interface GateCheck {
  name: string;
  passed: boolean;
  /** What was found, as a sentence. */
  finding: string;
}

/** Whether a new result is worse than an old one on the same exam. The exam's errata are applied. */
export interface Gate {
  worse: boolean;
  checks: GateCheck[];
  /** The failures that the new result calls shown, and the old one did not. */
  new_failures_shown: string[];
}

export interface GatedPair {
  before: Score;
  after: Score;
  pair: ResultPair;
  gate: Gate;
}

export function gatePair(before: Score, after: Score): GatedPair {
  const pair = required(compareScores([before, after]).pairs[0], "pair");
  const test = pair.corrected ?? pair;
  const shownBy = ({ cases }: Score): string[] =>
    withErrata(cases, latestErrata([before, after]))
      .filter(({ group, verdict }) => group === "failure" && verdict === "shown")
      .map(({ id }) => id);
  const known = new Set(shownBy(before));
  const fresh = shownBy(after).filter((id) => !known.has(id));
  const named = [...fresh.slice(0, 5), ...(fresh.length > 5 ? [`${fresh.length - 5} more`] : [])];
  const checks = [
    {
      name: "no significant drop",
      passed: !(test.only_a > test.only_b && test.p < LEVEL),
      finding: `It lost ${counted(test.only_a, "case")} and gained ${test.only_b}. Old less new: ${testWords(test)}.`,
    },
    {
      name: "no new failure shown",
      passed: fresh.length === 0,
      finding:
        fresh.length === 0
          ? "It calls no failure shown that the old one did not."
          : `It newly calls ${counted(fresh.length, "failure")} shown: ${listed(named)}.`,
    },
  ];
  return {
    before,
    after,
    pair,
    gate: { worse: checks.some(({ passed }) => !passed), checks, new_failures_shown: fresh },
  };
}

export function checkLine({ name, passed, finding }: GateCheck): string {
  return `${passed ? "ok" : "FAILED"}: ${name}. ${finding}`;
}

/** For a pull request or a CI job's summary. It holds no text of the record. */
export function gateMarkdown({ before, after, pair, gate }: GatedPair): string {
  const row = (label: string, score: Score): string[] => [
    ...[label, score.name, score.status],
    ...GROUPS.map((group) => outOf(score.groups[group])),
    ...[outOf(score.overall), String(score.failures_shown)],
  ];
  const scores: Table = {
    title: "Scores",
    header: ["", "checker", "result", ...GROUP_NAMES, "right", "failures shown"],
    labels: 3,
    rows: [row("old", before), row("new", after)],
    note: `Seal: ${before.seal}`,
  };
  const lost = pair.disagreements.filter(({ right }) => right === "a");
  const losses: Table = {
    title: "Cases lost",
    header: ["case", "truth", "old", "new"],
    labels: 4,
    rows: lost
      .slice(0, CASES_LISTED)
      .map(({ id, group, a, b }) => [id, GROUP_WORDS[group].name, verdictWords(a), verdictWords(b)]),
    note: lost.length > CASES_LISTED ? `And ${lost.length - CASES_LISTED} more.` : undefined,
  };
  const blocks = [
    `## ${gate.worse ? "The checker got worse" : "The checker is not shown to be worse"}`,
    gate.checks.map((check) => `- ${escapeMarkdown(checkLine(check))}`).join("\n"),
    ...[scores, ...(lost.length > 0 ? [losses] : [])].map((table) => markdownTable(table, 3)),
  ];
  return `${blocks.join("\n\n")}\n`;
}

/** One test case for each check, so that the file fails exactly when the gate does. */
export function gateJunit({ before, after, gate: { checks } }: GatedPair): string {
  const failures = checks.filter(({ passed }) => !passed).length;
  // prettier-ignore
  const cases = checks.map(({ name, passed, finding }) => html`
    <testcase classname="receipt-bench" name="${name}">${!passed && html`<failure message="${finding}">${finding}</failure>`}<system-out>${finding}</system-out></testcase>`);
  // prettier-ignore
  return html`<?xml version="1.0" encoding="UTF-8"?>
    <testsuites tests="${checks.length}" failures="${failures}">
    <testsuite name="${after.name} against ${before.name}" tests="${checks.length}" failures="${failures}" errors="0" skipped="0">
    <properties><property name="seal" value="${before.seal}"/></properties>${cases}
    </testsuite>
    </testsuites>
`.markup;
}
