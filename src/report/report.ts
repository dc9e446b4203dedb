import { mkdir, writeFile } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { BenchError } from "../io/errors.js";
import { checkFolderIsFree, writeFolder, type Overwrite } from "../io/output.js";
import type { Observer } from "../io/progress.js";
import { counted } from "../io/text.js";
import { scoringWarnings, type ResultSummary } from "./compare.js";
import { saveResult } from "./save-result.js";
import type { Score } from "../formats/result.js";
import { openFinishedResult, withResultFolder } from "../verify/index.js";
import { reportDocuments } from "./documents.js";
import { examPage } from "./exam-page.js";
import { groupByExam, type Entrant } from "./exams.js";
import { slugOf } from "./names.js";
import { redactScore, sharedStandIns } from "./redact.js";

export const REPORT_PAGE = "report.html";

export interface ReportOptions extends Overwrite, Observer {
  out: string;
  /** Publish no words but our own, and write each result again in that form. */
  redact?: boolean;
  /** A name for each result, in order. Labels are published as given, also under `redact`. */
  labels?: string[];
}

export interface WrittenReport {
  /** The page's path. */
  html: string;
  /** Every other file's path. */
  files: string[];
  /** The folders of the redacted results. */
  redacted: string[];
  /** Each exam's results, best first. */
  exams: { seal: string; results: ResultSummary[] }[];
}

function checkArguments(dirs: readonly string[], { labels = [] }: ReportOptions): void {
  if (dirs.length === 0) throw new BenchError("usage", "a report needs at least one result");
  if (labels.length > 0 && (labels.length !== dirs.length || labels.some((label) => label.trim() === ""))) {
    const problem = `${counted(dirs.length, "result")} came with ${counted(labels.filter((label) => label.trim()).length, "label")}`;
    throw new BenchError("usage", problem, { next: "Give --label once for each result, in order." });
  }
}

/** A folder for a redacted result, named after it, and unlike those `taken`. */
function folderFor({ name }: Score, taken: readonly Entrant[]): string {
  const base = `results/${slugOf(name)}`;
  let folder = base;
  for (let number = 2; taken.some((other) => other.folder === folder); number++) folder = `${base}-${number}`;
  return folder;
}

async function readEntrants(
  dirs: readonly string[],
  { redact, labels, onProgress, onWarning }: ReportOptions,
): Promise<Entrant[]> {
  const entrants: Entrant[] = [];
  const seen = new Set<string>();
  const standIns = sharedStandIns();
  for (const [index, dir] of dirs.entries()) {
    const { score, details } = await withResultFolder(dir, openFinishedResult);
    const [run, label] = [`${score.seal} ${score.run.id} ${score.run.answers_sha256}`, labels?.[index]];
    const shown = redact ? redactScore(score, label, standIns) : { ...score, name: label ?? score.name, details };
    if (seen.has(run)) onWarning?.(`${dir}: this run was already given, and is reported once`);
    else entrants.push({ ...shown, folder: redact ? folderFor(shown, entrants) : basename(resolve(dir)) });
    seen.add(run);
    onProgress?.({ stage: "Verifying", done: index + 1, total: dirs.length, unit: "results" });
  }
  return entrants;
}

export async function writeFiles(folder: string, files: readonly [path: string, text: string][]): Promise<void> {
  for (const [path, text] of files) {
    await mkdir(dirname(join(folder, path)), { recursive: true });
    await writeFile(join(folder, path), text);
  }
}

/** Writes the page, the tables and the figures of complete results that verify. Any other result is refused. */
export async function writeReport(resultDirs: readonly string[], options: ReportOptions): Promise<WrittenReport> {
  const { out, redact, force } = options;
  checkArguments(resultDirs, options);
  await checkFolderIsFree(out, { force, inputs: resultDirs, marker: REPORT_PAGE });
  const exams = groupByExam(await readEntrants(resultDirs, options));
  for (const { entrants } of exams) scoringWarnings(entrants).forEach((warning) => options.onWarning?.(warning));
  const documents = reportDocuments(exams);
  const copies = redact ? exams.flatMap(({ entrants }) => entrants) : [];
  const page = await examPage(exams);
  await writeFolder(out, { force, marker: REPORT_PAGE }, async (aside) => {
    await writeFiles(aside, [...documents, [REPORT_PAGE, page]]);
    for (const copy of copies) await saveResult(join(aside, copy.folder), copy);
  });
  return {
    html: join(out, REPORT_PAGE),
    files: [...documents.keys()].map((path) => join(out, path)),
    redacted: copies.map(({ folder }) => join(out, folder)),
    exams: exams.map(({ seal, comparison }) => ({ seal, results: comparison.results })),
  };
}
