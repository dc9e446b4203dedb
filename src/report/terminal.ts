import { join } from "node:path";
import picocolors from "picocolors";
import { counted, oneLine, printable, shellWord } from "../io/text.js";
import type { CaseDetail } from "../formats/details.js";
import type { ResultStatus, Score } from "../formats/result.js";
import {
  attemptWords,
  barWords,
  cautionsOf,
  correctedWords,
  costWords,
  furtherTables,
  GROUP_WORDS,
  groupTable,
  isolationWords,
  labellingWords,
  marginWords,
  MISS_WORDS,
  missPlace,
  missWords,
  progressWords,
  rescueWords,
  rightWords,
  shownWords,
  verdictWords,
} from "../score/index.js";
import { terminalTable, titledTable } from "./terminal-table.js";

const MISSES_LISTED = 3;

// Left to itself, picocolors also colours a pipe when CI is set.
const colors = picocolors.createColors(picocolors.isColorSupported && process.stdout.isTTY === true);

export interface FormatOptions {
  /** The result's folder, to say where the rest is. */
  dir?: string;
  /** With them, the worst misses are listed. */
  details?: readonly CaseDetail[];
  /** Only the verdict and the table by group. */
  brief?: boolean;
}

/** PASS, FAIL or INCOMPLETE, in colour where the terminal has it. */
export function formatStatus(status: ResultStatus): string {
  return colors.bold({ pass: colors.green, fail: colors.red, incomplete: colors.yellow }[status](status.toUpperCase()));
}

function lines(sentences: string[]): string {
  return sentences.map((sentence) => oneLine(sentence, 600)).join("\n");
}

/** A failure called shown comes first, then a no-record case called shown. */
function worstMisses(score: Score, details: readonly CaseDetail[]): string[] {
  const gravity = ({ group, answer }: CaseDetail): number =>
    Number(answer?.verdict === "shown" && group !== "success") * 2 + Number(group === "failure");
  const rows = new Map(score.cases.map((row) => [row.id, row]));
  const worst = details
    .toSorted((a, b) => gravity(b) - gravity(a))
    .flatMap((detail) => {
      const row = rows.get(detail.id);
      const place = row && missPlace(row, score.manifest.bar);
      return place ? { detail, row, place } : [];
    });
  return worst.slice(0, MISSES_LISTED).map(({ detail: { claim, evidence, answer }, row, place }) => {
    const fields = Object.entries({
      claim: claim.text,
      planted: evidence,
      quoted: answer?.quote,
      error: row.verdict === "error" ? answer?.reason : "",
    });
    const heading = `Miss ${row.id}: ${GROUP_WORDS[row.group].name}, answered ${verdictWords(row.verdict)} (${MISS_WORDS[place]})`;
    return [
      oneLine(heading),
      ...fields.flatMap(([label, text]) => (text ? `  ${label.padEnd(9)}${oneLine(text, 100)}` : [])),
    ].join("\n");
  });
}

function whereTheRestIs({ overall }: Score, dir: string): string {
  const misses = overall.n - overall.right;
  const listing = `${counted(misses, "miss", "misses")} in full: ${join(dir, "misses.md")}, or \`receipt-bench show ${shellWord(dir)} CASE\`.\n`;
  return printable(
    `${misses > 0 ? listing : ""}For a page to read and share: receipt-bench report ${shellWord(dir)} --out report`,
  );
}

/** A result as printable text. The verdict and the table by group come last, where a terminal leaves them in view. */
export function formatResult(score: Score, { dir, details = [], brief }: FormatOptions = {}): string {
  const { manifest } = score;
  const verdict = `${formatStatus(score.status)}  ${oneLine(score.name)}: `;
  if (score.cases.length === 0) {
    return `${verdict}${progressWords(score)}. Repeat the \`run\` command to resume; the score is withheld until then.`;
  }
  const progress = score.status === "incomplete" ? `${progressWords(score)}; ` : "";
  const summary = [
    terminalTable(groupTable(score)),
    `${verdict}${progress}${rightWords(score)}.\n` +
      lines([marginWords(score, manifest.bar), ...shownWords(score), ...correctedWords(score), ...rescueWords(score)]),
  ];
  if (brief) return summary.join("\n\n");
  const conditions = lines([
    `The ${manifest.profile} exam's ${manifest.bar.name} bar is ${barWords(manifest.bar)}.`,
    `${labellingWords(manifest)} ${isolationWords(score)}`,
    attemptWords(score),
    ...costWords(score),
    ...missWords(score),
  ]);
  return [
    `Seal     ${score.seal}\nChecker  ${score.checker.sha256}\n${conditions}`,
    ...furtherTables(score).map(titledTable),
    ...worstMisses(score, details),
    ...summary,
    ...cautionsOf(score).map((caution) => `${colors.yellow("Caution:")} ${oneLine(caution, 600)}`),
    ...(dir === undefined ? [] : [whereTheRestIs(score, dir)]),
  ].join("\n\n");
}
