import type { Table } from "../io/table.js";
import { listed, counted, oneLine } from "../io/text.js";
import type { Comparison, PairTest, ResultPair, ResultSummary } from "./compare.js";
import { GROUP_WORDS, outOf, verdictWords } from "../score/index.js";
import { terminalTable, titledTable } from "./terminal-table.js";

export const LEVEL = 0.05;
const DISAGREEMENTS_LISTED = 40;

function pValue(p: number): string {
  if (p === 0) return "<1e-300";
  return p < 0.001 ? p.toExponential(1) : String(Number(p.toPrecision(3)));
}

function points(share: number): string {
  return `${share > 0 ? "+" : ""}${(share * 100).toFixed(1)}`;
}

function pointsRange({ interval }: Pick<PairTest, "interval">): string {
  return interval.map(points).join(" to ");
}

export function differenceCells(pair: Omit<ResultPair, "both" | "neither" | "corrected" | "disagreements">): string[] {
  return [
    ...[pair.a, pair.b, String(pair.only_a), String(pair.only_b), points(pair.difference), pointsRange(pair)],
    ...[pValue(pair.p), pValue(pair.p_holm), pair.p_holm >= LEVEL ? "unclear" : pair.difference > 0 ? "A" : "B"],
  ];
}

export function pairTable({ pairs }: Comparison): Table {
  const corrected = pairs.some((pair) => pair.corrected);
  return {
    title: "Paired comparisons",
    header: [
      "A",
      "B",
      "only A",
      "only B",
      "difference",
      "95% interval",
      "p",
      "Holm p",
      "ahead at 5%",
      ...(corrected ? ["p with errata"] : []),
    ],
    labels: 2,
    rows: pairs.map((pair) => [...differenceCells(pair), ...(pair.corrected ? [pValue(pair.corrected.p)] : [])]),
    note:
      '"only A" counts the cases that A got right and B missed. The difference is A less B, in percentage points, with Newcombe\'s interval. ' +
      "p is from McNemar's exact test, two-sided. Holm p allows for the number of pairs, and decides who is ahead.",
  };
}

export function repeatWords({ repeats }: Comparison): string[] {
  return repeats.map(
    ({ names, moved, cases }) =>
      `${listed(names)} are ${names.length} runs of one checker: ${moved} of ${counted(cases, "answer")} moved.`,
  );
}

export function testWords(test: PairTest): string {
  return `${points(test.difference)} points (95% interval ${pointsRange(test)}); exact McNemar p = ${pValue(test.p)}`;
}

function describePair(pair: ResultPair): string[] {
  const { a, b, disagreements, corrected } = pair;
  const table = terminalTable({
    title: "Disagreements",
    header: ["case", "truth", a, b, "right"],
    labels: 5,
    rows: disagreements
      .slice(0, DISAGREEMENTS_LISTED)
      .map((row) => [
        row.id,
        GROUP_WORDS[row.group].name,
        verdictWords(row.a),
        verdictWords(row.b),
        { a, b, neither: "neither" }[row.right],
      ]),
  });
  const more = disagreements.length - DISAGREEMENTS_LISTED;
  const sentences = [
    `Only ${a} was right on ${counted(pair.only_a, "case")}, and only ${b} on ${pair.only_b}. Both were right on ${pair.both}, and neither on ${pair.neither}.`,
    `${a} less ${b}: ${testWords(pair)}.`,
    ...(corrected ? [`With the errata applied: ${testWords(corrected)}.`] : []),
    pair.p < LEVEL
      ? `At the 5% level, ${pair.difference > 0 ? a : b} is right more often.`
      : "At the 5% level, this exam does not tell them apart. That does not show that they are equal.",
  ];
  return [
    ...(disagreements.length > 0 ? [more > 0 ? `${table}\n… and ${more} more, which --json lists.` : table] : []),
    sentences.map((sentence) => oneLine(sentence, 600)).join("\n"),
  ];
}

export function resultsTable(results: readonly ResultSummary[]): string {
  return terminalTable({
    title: "Results",
    header: ["checker", "result", "right", "failures shown"],
    labels: 2,
    rows: results.map(({ name, status, overall, failures_shown }) => [
      name,
      status,
      outOf(overall),
      String(failures_shown),
    ]),
  });
}

/** A comparison as printable text: one pair in full, or a row for each of many. */
export function formatComparison(comparison: Comparison): string {
  const [pair, ...others] = comparison.pairs;
  return [
    `Seal  ${comparison.seal}`,
    resultsTable(comparison.results),
    ...(pair && others.length === 0 ? describePair(pair) : [titledTable(pairTable(comparison))]),
    ...repeatWords(comparison).map((sentence) => oneLine(sentence, 600)),
  ].join("\n\n");
}
