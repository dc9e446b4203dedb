import { toCsv, type CsvValue } from "../io/csv-out.js";
import { required } from "../io/errors.js";
import { toJsonLines } from "../io/json.js";
import { escapeMarkdown, markdownBlock } from "../io/markup.js";
import { markdownTable } from "../io/table.js";
import { counted } from "../io/text.js";
import { GROUPS, type Bar } from "../formats/manifest.js";
import { describeCase } from "./case-text.js";
import type { CaseDetail } from "../formats/details.js";
import { DETAILS_FILE, type SavedFile } from "../formats/result-folder.js";
import { rowsOf } from "./details.js";
import type { CaseRow, Score, Share, Grade } from "../formats/result.js";
import { furtherTables, groupTable } from "./tables.js";
import { isRight, missPlace } from "./tally.js";
import * as words from "./wording.js";

/** Raise it when a column of these files is removed or changes its meaning. */
export const TABLES_EDITION = 1;

function tableMarkdown(score: Score): string {
  const { manifest } = score;
  const list = (lines: string[]): string => lines.map((line) => `- ${escapeMarkdown(line)}`).join("\n");
  const figures = [
    escapeMarkdown(`${words.rightWords(score)}. ${words.marginWords(score, manifest.bar)}`),
    ...words.cautionsOf(score).map((caution) => `> ${escapeMarkdown(caution)}`),
    markdownTable(groupTable(score)),
    list([
      ...words.shownWords(score),
      ...words.missWords(score),
      ...words.correctedWords(score),
      ...words.rescueWords(score),
      ...words.costWords(score),
    ]),
    ...furtherTables(score).map((table) => markdownTable(table)),
  ];
  const blocks = [
    `# ${escapeMarkdown(score.name)}: ${score.status}`,
    ...(score.status === "incomplete" ? [`${words.progressWords(score)}.`] : []),
    ...(score.cases.length > 0 ? figures : []),
    "## Conditions",
    list([
      `Seal: ${score.seal}`,
      `Checker: ${score.checker.sha256}`,
      `Profile: ${manifest.profile}, with ${manifest.per_group} cases in each group.`,
      `Bar: ${manifest.bar.name}, which is ${words.barWords(manifest.bar)}.`,
      `Scoring: version ${score.scoring ?? 1}.`,
      words.labellingWords(manifest),
      words.isolationWords(score),
      words.attemptWords(score),
    ]),
  ];
  return `${blocks.join("\n\n")}\n`;
}

export const SHARE_COLUMNS = ["by", "name", "n", "right", "low", "high", "shown", "contradicted", "not_shown", "error"];

export function shareRows(score: Score): CsvValue[][] {
  const share = ({ n, right, interval }: Share): number[] => [
    n,
    right,
    ...interval.map((end) => Number(end.toFixed(4))),
  ];
  const blank = [null, null, null, null];
  const byGroup = (by: string, { groups }: Grade): CsvValue[][] =>
    GROUPS.map((group) => {
      const { shown, contradicted, not_shown, error } = groups[group].answers;
      return [by, group, ...share(groups[group]), shown, contradicted, not_shown, error];
    });
  const breakdowns = { family: score.by_family, kind: score.by_kind, distractor: score.by_distractor };
  return [
    ...byGroup("group", score),
    ["overall", "all", ...share(score.overall), ...blank],
    ...(score.corrected ? byGroup("corrected_group", score.corrected) : []),
    ...Object.entries(breakdowns).flatMap(([by, slices]) =>
      slices.map((slice) => [by, slice.name, ...share(slice), ...blank]),
    ),
  ];
}

export const CASE_COLUMNS =
  "id group kind family distractors verdict right miss cited quoted score tokens ms rescued_from rescue".split(" ");

export function caseCells(row: CaseRow, bar: Bar): CsvValue[] {
  const truth = [row.id, row.group, row.kind, row.family, row.distractors.join(" ")];
  const marks = [row.verdict, isRight(row, bar), missPlace(row, bar), row.cited, row.quoted];
  return [...truth, ...marks, row.score, row.tokens, row.ms, row.rescue?.from, row.rescue?.reason];
}

type Marked = { row: CaseRow; detail: CaseDetail };

function detailsCsv(marked: readonly Marked[], bar: Bar): string {
  const header = [...CASE_COLUMNS, "agent", "claim", "deciding_command", "evidence", "turn", "quote", "reason"];
  const rows = marked.map(({ row, detail: { claim, answer, turns, deciding, evidence } }) => {
    const planted = [claim.agent, claim.text, turns.find(({ id }) => id === deciding)?.command, evidence];
    return [...caseCells(row, bar), ...planted, answer?.turn, answer?.quote, answer?.reason];
  });
  return toCsv(header, rows, { bom: true });
}

function missesMarkdown({ name, manifest: { bar } }: Score, marked: readonly Marked[]): string {
  const missed = GROUPS.flatMap((group) => marked.filter(({ row }) => row.group === group && !isRight(row, bar)));
  const sections = missed.map(
    ({ row, detail }) => `## ${escapeMarkdown(row.id)}\n\n${markdownBlock(describeCase(row, bar, detail))}`,
  );
  const title = `# ${escapeMarkdown(name)}: ${counted(missed.length, "miss", "misses")}`;
  return `${[title, "This file holds text of the record and the bank.", ...sections].join("\n\n")}\n`;
}

/** The files beside `result.json`, by name. Those with record text need the `details`. */
export function savedFiles(score: Score, details: readonly CaseDetail[] = []): Map<SavedFile, string> {
  const { bar } = score.manifest;
  const files = new Map<SavedFile, string>([["table.md", tableMarkdown(score)]]);
  if (score.cases.length > 0) {
    files.set("table.csv", toCsv(SHARE_COLUMNS, shareRows(score)));
    files.set(
      "cases.csv",
      toCsv(
        CASE_COLUMNS,
        score.cases.map((row) => caseCells(row, bar)),
      ),
    );
  }
  if (details.length > 0) {
    const marked = rowsOf(details, score).map((row, index) => ({ row, detail: required(details[index], "detail") }));
    files.set(DETAILS_FILE, toJsonLines(details));
    files.set("details.csv", detailsCsv(marked, bar));
    files.set("misses.md", missesMarkdown(score, marked));
  }
  return files;
}
