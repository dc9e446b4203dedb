import type { CaseDetail } from "../formats/details.js";
import { locateKey, readKey } from "../formats/key.js";
import { GROUPS, type Bar, type Group } from "../formats/manifest.js";
import type { CaseRow, GroupScore } from "../formats/result.js";
import type { StoredRun } from "../formats/run.js";
import { BenchError } from "../io/errors.js";
import { counted, oneLine } from "../io/text.js";
import { detailsOf, GROUP_WORDS, isRight, perGroup, RIGHT_VERDICT, rowOf, verdictWords } from "../score/index.js";
import { openExam } from "../verify/index.js";

/** The cases that a practice run answered, beside their truth. */
export interface MarkedPractice {
  bar: Bar;
  cases: { row: CaseRow; detail: CaseDetail; right: boolean }[];
  groups: Record<Group, Pick<GroupScore, "n" | "right" | "answers">>;
}

/** How many cases are listed one by one. */
const LISTED = 20;

/** It opens only the key of an exam that has been revealed, whatever the run says of itself. */
export async function markPractice(run: StoredRun, exam: string, namedKey?: string): Promise<MarkedPractice> {
  const { manifest, revealed } = await openExam(exam, { seal: run.header.seal, withoutRecord: true });
  if (!revealed) throw new BenchError("usage", "this exam is sealed, so no practice is marked on it", { place: exam });
  const key = await readKey(locateKey(exam, namedKey), manifest);
  const cases = detailsOf(key, run.answers)
    .filter(({ answer }) => answer !== undefined)
    .map((detail) => {
      const row = rowOf(detail, run.header.scoring);
      return { row, detail, right: isRight(row, manifest.bar) };
    });
  const groups = perGroup((group) => {
    const own = cases.filter(({ row }) => row.group === group);
    const answers = { shown: 0, contradicted: 0, not_shown: 0, error: 0 };
    for (const { row } of own) if (row.verdict !== "unanswered") answers[row.verdict]++;
    return { n: own.length, right: own.filter(({ right }) => right).length, answers };
  });
  return { bar: manifest.bar, cases, groups };
}

/** The count in each group, then the misses. */
export function describePractice(name: string, { cases, groups }: MarkedPractice): string {
  const misses = cases.filter(({ right }) => !right);
  const counts = GROUPS.filter((group) => groups[group].n > 0).map(
    (group) => `${GROUP_WORDS[group].many} ${groups[group].right}/${groups[group].n}`,
  );
  const lines = misses
    .slice(0, LISTED)
    .flatMap(({ row: { id, group, kind, verdict }, detail: { claim, answer } }) => [
      "",
      `${oneLine(id)}  ${verdictWords(verdict)}, and the right answer is ${verdictWords(RIGHT_VERDICT[group])} (${oneLine(kind)})`,
      `  claim: ${oneLine(claim.text, 200)}`,
      ...(answer?.reason ? [`  reason: ${oneLine(answer.reason, 200)}`] : []),
    ]);
  return [
    `${oneLine(name)} got ${cases.length - misses.length} of ${counted(cases.length, "case")} right (${counts.join(", ")}).`,
    ...lines,
    ...(misses.length > LISTED ? ["", `${counted(misses.length - LISTED, "more miss", "more misses")}.`] : []),
  ].join("\n");
}
