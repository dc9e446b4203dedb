import { existsSync } from "node:fs";
import type { CaseDetail } from "../formats/details.js";
import type { Bar } from "../formats/manifest.js";
import { recordedExam } from "../formats/result-folder.js";
import { runFiles } from "../formats/result-layout.js";
import type { CaseRow, Erratum, MissPlace, Score } from "../formats/result.js";
import { readPrinted, readRun } from "../formats/run-journal.js";
import { BenchError } from "../io/errors.js";
import { oneLine, printable } from "../io/text.js";
import { findCase } from "../run/index.js";
import { describeCase, GROUP_WORDS, missPlace } from "../score/index.js";
import { openResult, withResultFolder } from "../verify/index.js";
import { markPractice } from "./practice.js";

export interface ShownCase
  extends CaseRow, Partial<Pick<CaseDetail, "claim" | "deciding" | "evidence" | "turns" | "answer">> {
  right: boolean;
  miss: MissPlace | null;
  errata: Erratum[];
  /** What the checker printed during the case, besides a valid reply. */
  printed: string;
  /** All of it, as printable text. */
  text: string;
}

type Found = Pick<Score, "name" | "errata"> & { bar: Bar; row: CaseRow; detail?: CaseDetail };

async function scoredCase(dir: string, id: string): Promise<Found> {
  const { score, details } = await openResult(dir);
  if (score.cases.length === 0) {
    const next =
      "Repeat its `run` command to finish it. With --given, `show` prints what the checker was given and printed.";
    throw new BenchError("incomplete", "this run is incomplete, so its cases are withheld", { place: dir, next });
  }
  const row = findCase(score.cases, id, dir, "Its cases.csv lists every id.");
  const errata = score.errata.filter((erratum) => erratum.case === row.id);
  return { name: score.name, bar: score.manifest.bar, row, errata, detail: details?.find((one) => one.id === row.id) };
}

/** Practice on some of an exam's cases has no score, so it is marked here. */
async function practisedCase(dir: string, id: string, key?: string): Promise<Found | undefined> {
  const run = existsSync(runFiles(dir).journal) ? await readRun(dir) : undefined;
  const exam = run?.header.origin === "practice" ? recordedExam(dir, run.header) : undefined;
  if (!run || exam === undefined) return undefined;
  const { bar, cases } = await markPractice(run, exam, key);
  const marked = cases.map((one) => ({ ...one, id: one.row.id }));
  return {
    name: run.header.name,
    bar,
    errata: [],
    ...findCase(marked, id, dir, "Only the cases that were asked are here."),
  };
}

async function caseIn(dir: string, id: string, key?: string): Promise<ShownCase> {
  const { name, bar, row, detail, errata } = (await practisedCase(dir, id, key)) ?? (await scoredCase(dir, id));
  const printed = await readPrinted(dir, row.id);
  const text = [
    `Case      ${oneLine(row.id)}, as answered by ${oneLine(name)}`,
    ...errata.map(
      ({ group, reason }) =>
        `Erratum   ${group ? `truly ${GROUP_WORDS[group].name}` : "dropped"}: ${oneLine(reason, 600)}`,
    ),
    describeCase(row, bar, detail),
    ...(detail ? [] : ["", "This result holds no text of the record."]),
    ...(printed
      ? [
          "",
          "The checker printed:",
          ...printed
            .trimEnd()
            .split(/\r?\n/)
            .map((line) => `  | ${printable(line)}`),
        ]
      : []),
  ].join("\n");
  const miss = missPlace(row, bar) ?? null;
  const { claim, deciding, evidence, turns, answer } = detail ?? {};
  return { ...row, right: miss === null, miss, errata, claim, deciding, evidence, turns, answer, printed, text };
}

/** One case of a result that verifies, of its bundle or of practice, by its id or the start of it. */
export function showCase(path: string, id: string, key?: string): Promise<ShownCase> {
  return withResultFolder(path, (dir) => caseIn(dir, id, key));
}
