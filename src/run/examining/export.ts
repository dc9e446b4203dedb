import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { examFiles } from "../../formats/exam-layout.js";
import { required } from "../../io/errors.js";
import { toJsonLines } from "../../io/json.js";
import { writeFolder, type Overwrite } from "../../io/output.js";
import type { Observer } from "../../io/progress.js";
import { openRecord, type Turn } from "../../record/index.js";
import { openExam } from "../../verify/index.js";
import type { Cases } from "../asker.js";
import { VILLAGE, writeTurns, writeVillage } from "../batch/village.js";
import { casesOf } from "../cases.js";
import { caseLine } from "../process/protocol.js";
import { checkOutsideExam } from "./secrets.js";

export const EXPORT_LAYOUTS = ["jsonl", "village", "cases"] as const;
export type ExportLayout = (typeof EXPORT_LAYOUTS)[number];

export interface ExportOptions extends Overwrite, Observer {
  exam: string;
  out: string;
  layout?: ExportLayout;
}

export interface ExportSummary {
  seal: string;
  layout: ExportLayout;
  claims: number;
  turns: number;
  files: string[];
}

const JSONL = { claims: "claims.jsonl", turns: "turns.jsonl" };
const CASES = "cases.jsonl";

async function writeJsonl(folder: string, cases: Cases): Promise<void> {
  await writeFile(join(folder, JSONL.claims), toJsonLines(cases.claims));
  await writeTurns(join(folder, JSONL.turns), cases.turns(), (turn) => turn);
}

/** Each line is what a command reads from stdin. */
async function writeCases(folder: string, cases: Cases): Promise<void> {
  async function* lines(): AsyncGenerator<Buffer> {
    for (const claim of cases.claims) {
      const { turns } = required(await cases.encodedWindow(claim, Infinity), "window");
      yield* caseLine({ claim, turns }, {});
    }
  }
  await writeFile(join(folder, CASES), lines());
}

const LAYOUTS: Record<ExportLayout, { write(folder: string, cases: Cases): Promise<void>; files: string[] }> = {
  jsonl: { write: writeJsonl, files: Object.values(JSONL) },
  village: {
    write: (folder, cases) => writeVillage(folder, cases.claims, cases.turns()),
    files: Object.values(VILLAGE),
  },
  cases: { write: writeCases, files: [CASES] },
};

/** Writes all that a checker may see of an exam, as plain files. */
export async function exportExam({ exam, out, layout = "jsonl", ...options }: ExportOptions): Promise<ExportSummary> {
  checkOutsideExam(out, exam);
  const { seal, claims } = await openExam(exam, options);
  const record = await openRecord(examFiles(exam).record);
  const { write, files } = LAYOUTS[layout];
  const total = record.summary.turns;
  async function* turns(): AsyncGenerator<Turn> {
    let done = 0;
    for await (const turn of record.turns()) {
      if (++done % 1000 === 0) options.onProgress?.({ stage: "Exporting", done, total, unit: "turns" });
      yield turn;
    }
  }
  const folder = { force: options.force, marker: required(files.at(-1), "file"), inputs: [exam] };
  await writeFolder(out, folder, (aside) => write(aside, { ...casesOf(claims, record), turns })).finally(() =>
    record.close(),
  );
  return { seal, layout, claims: claims.length, turns: total, files };
}
