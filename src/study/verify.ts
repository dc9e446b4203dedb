import { BenchError } from "../io/errors.js";
import { counted } from "../io/text.js";
import { examFiles } from "../formats/exam-layout.js";
import { examFolder, examId, recordFolder, type StoredStudy } from "../formats/study.js";
import { isRecord, verifyRecord } from "../record/index.js";
import { verifyExam, type Verifier, type VerifyOptions } from "../verify/index.js";
import { isStudyFolder, plannedExams } from "./folder.js";
import { openStudyFolder } from "./open.js";
import { poolResults } from "./pool.js";
import { cautions, sizeWords } from "./wording.js";

/** A bundle's exams have no planted record, and are checked without. */
async function examProblems(dir: string, study: StoredStudy, { onProgress }: VerifyOptions): Promise<string[]> {
  const problems: string[] = [];
  const exams = plannedExams(study);
  for (const exam of exams) {
    const path = examFolder(dir, exam);
    const found = await verifyExam(path, {
      onProgress,
      seal: exam.seal,
      withoutRecord: !isRecord(examFiles(path).record),
    });
    problems.push(...found.problems.map((problem) => `${examId(exam)}: ${problem}`));
  }
  for (const turns of new Set(exams.map(({ record }) => record))) {
    const { summary, problems: own } = await verifyRecord(recordFolder(dir, turns), { onProgress });
    problems.push(...own);
    if (summary && summary.turns_sha256 !== turns)
      problems.push(`${recordFolder(dir, turns)}: it is not the planned record`);
  }
  return problems;
}

export const studyVerifier: Verifier = {
  subject: "study",
  accepts: isStudyFolder,
  async verify(dir, options) {
    try {
      const study = await openStudyFolder(dir, options);
      const { stored, results, seal } = study;
      const checked = ["the chain of plans", `${counted(results.length, "result")}, against the plans`];
      const warnings = [...cautions(study, poolResults(results).pooled), ...study.renamed];
      const found = { seal, facts: [sizeWords(study)], checked, warnings, problems: [] };
      if (!stored.redacted) {
        checked.push("each exam, its key and its ledger", "each record");
        return { ...found, problems: await examProblems(dir, stored, options) };
      }
      warnings.push("It is redacted, so each case's truth and the order of events stand on its own word.");
      return found;
    } catch (error) {
      if (!(error instanceof BenchError) || error.code !== "broken_seal") throw error;
      return { facts: [], checked: [], warnings: [], problems: [error.message] };
    }
  },
};
