import { required } from "../io/errors.js";
import { packageVersion } from "../io/package.js";
import { appendToLedger, readLedger } from "../formats/ledger.js";
import { examFolder, examId, planSeal, type Plan, type StoredStudy } from "../formats/study.js";
import type { ReadyChecker } from "./checkers.js";
import type { ReadyExam } from "./exams.js";
import { plannedExams, writeStudy } from "./folder.js";

function termsOf({ exams, checkers }: Pick<Plan, "exams" | "checkers">): string {
  return [...exams.map(examId), ...checkers].sort().join(" ");
}

async function anyScoreSeen(out: string, study: StoredStudy): Promise<boolean> {
  for (const exam of plannedExams(study)) {
    const ledger = await readLedger(examFolder(out, exam), exam.seal);
    if (ledger.some(({ event }) => event === "scored" || event === "revealed")) return true;
  }
  return false;
}

/** Stores the plan, unless it is the latest already, and enters its seal in the ledger of each of its exams. */
export async function sealPlan(
  out: string,
  earlier: StoredStudy,
  exams: readonly ReadyExam[],
  checkers: readonly ReadyChecker[],
): Promise<{ study: StoredStudy; seal: string }> {
  const latest = earlier.plans.at(-1);
  const terms = { exams: exams.map(({ planned }) => planned), checkers: checkers.map(({ checker }) => checker.sha256) };
  const plans = [...earlier.plans];
  if (!latest || termsOf(latest) !== termsOf(terms)) {
    plans.push({
      previous: latest ? planSeal(latest) : null,
      time: new Date().toISOString(),
      bench_version: packageVersion(),
      scores_seen: await anyScoreSeen(out, earlier),
      ...terms,
    });
  }
  const names = checkers.map(({ checker, name, given, folder }) => [checker.sha256, { name, given, folder }] as const);
  const study = { ...earlier, plans, names: { ...earlier.names, ...Object.fromEntries(names) } };
  await writeStudy(out, study);
  // Every plan, since a kill may have come between the writing of an earlier one and its entries.
  for (const plan of plans) {
    const seal = planSeal(plan);
    for (const exam of plan.exams) {
      const ledger = await readLedger(examFolder(out, exam), exam.seal);
      if (ledger.some((entry) => entry.event === "planned" && entry.plan === seal)) continue;
      await appendToLedger(examFolder(out, exam), exam.seal, { event: "planned", plan: seal });
    }
  }
  return { study, seal: planSeal(required(plans.at(-1), "plan")) };
}
