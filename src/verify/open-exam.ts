import { BenchError } from "../io/errors.js";
import { readJsonLines } from "../io/json.js";
import { Claim } from "../record/index.js";
import { examFiles } from "../formats/exam-layout.js";
import type { LedgerEntry } from "../formats/ledger.js";
import type { Manifest } from "../formats/manifest.js";
import { verifyExam, type VerifyExamOptions } from "./exam.js";

export interface OpenExam {
  path: string;
  seal: string;
  manifest: Manifest;
  claims: Claim[];
  ledger: LedgerEntry[];
  revealed: boolean;
}

/** Opens an exam whose seal holds, and refuses any other. */
export async function openExam(exam: string, options: VerifyExamOptions = {}): Promise<OpenExam> {
  const { seal, manifest, ledger, revealed, problems, warnings } = await verifyExam(exam, options);
  if (problems.length > 0 || seal === undefined || manifest === undefined) {
    const more = problems.length > 3 ? `; and ${problems.length - 3} more` : "";
    throw new BenchError("broken_seal", `the seal is broken: ${problems.slice(0, 3).join("; ")}${more}`, {
      place: exam,
      next: "Get an untouched copy of the exam, or make one from its key with `rebuild`.",
    });
  }
  for (const warning of warnings) options.onWarning?.(`${exam}: ${warning}`);
  return { path: exam, seal, manifest, ledger, revealed, claims: await readJsonLines(examFiles(exam).claims, Claim) };
}
