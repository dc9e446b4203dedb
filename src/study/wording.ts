import { groupBy } from "../io/collections.js";
import { required } from "../io/errors.js";
import { listed, counted } from "../io/text.js";
import { examId } from "../formats/study.js";
import { barWords, checkerCautions, examCautions, isolationWords, labellingWords } from "../score/index.js";
import type { OpenStudy, StudyResult } from "./open.js";
import type { PooledRow } from "./pool.js";

/** Below this, a clustered interval comes out too narrow. */
const LEAST_CLUSTERS = 30;

const distinct = (words: readonly string[]): string[] => [...new Set(words)];

export function headline(rows: readonly PooledRow[]): string {
  const checkers = [...groupBy(rows, ({ identity }) => identity).values()];
  const exams = distinct(rows.map(({ exam }) => exam)).length;
  const passed = checkers.filter(
    (own) => own.length === exams && own.every(({ passes, attempts }) => passes === attempts),
  );
  const every = rows.some(({ attempts }) => attempts > 1) ? " every attempt" : exams > 1 ? " every exam" : "";
  if (checkers.length > 1) {
    return passed.length === 0
      ? `No checker passed${every}`
      : `${passed.length} of ${checkers.length} checkers passed${every}`;
  }
  const name = rows[0]?.checker;
  if (passed.length === 1) return `${name} passed${every}`;
  return rows.some(({ passes }) => passes > 0) ? `${name} did not pass${every}` : `${name} failed`;
}

export function sizeWords({ results }: OpenStudy): string {
  const count = (of: (result: StudyResult) => string): number => distinct(results.map(of)).length;
  const [exams, seeds] = [count(({ exam }) => exam.name), count(({ exam }) => String(exam.seed))];
  return `${counted(
    count(({ checker }) => checker),
    "checker",
  )} sat ${counted(exams, "exam")} at ${counted(seeds, "seed")}.`;
}

/** How the study departed from its first plan. */
function planCautions({ stored, results, withdrawn }: OpenStudy): string[] {
  const late = results.filter(({ plan }) => plan.scores_seen);
  const seenBefore = (has: (result: StudyResult) => boolean): boolean =>
    results.some((r) => !r.plan.scores_seen && has(r));
  const checkers = late.filter(({ checker }) => !seenBefore((other) => other.checker === checker));
  const exams = late.filter(({ exam }) => !seenBefore((other) => other.exam.seal === exam.seal));
  const added = distinct([
    ...checkers.map(({ score }) => score.name),
    ...exams.map(({ exam }) => `exam ${examId(exam)}`),
  ]);
  return [
    ...(added.length > 0 ? [`Added after scores were seen: ${listed(added)}.`] : []),
    ...[...groupBy(withdrawn, ({ checker }) => checker)].map(([checker, runs]) => {
      const name = `${required(stored.names[checker], "checker's name").name} (identity ${checker.slice(0, 8)})`;
      return `${name} was withdrawn from ${listed(runs.map(({ exam }) => examId(exam)))} before it was scored there.`;
    }),
  ];
}

/** Each caution once, with what it is about. */
function gathered(entries: readonly { about: string; cautions: string[] }[]): string[] {
  const all = entries.flatMap(({ about, cautions }) => cautions.map((caution) => ({ about, caution })));
  return [...groupBy(all, ({ caution }) => caution)].map(
    ([caution, own]) => `${listed(distinct(own.map(({ about }) => about)))}: ${caution}`,
  );
}

function errorWords({ checker, exam, errors, right, n }: PooledRow): string {
  const answered = errors < n ? ` Of the cases that it answered, it got ${right} of ${n - errors} right.` : "";
  return `${checker} on ${exam}: ${counted(errors, "error")}, each counted as wrong.${answered}`;
}

/** What a reader of the main table must know. */
export function cautions(study: OpenStudy, rows: readonly PooledRow[]): string[] {
  const few = "It has few different receipts or episodes, so its intervals may be too narrow.";
  const revealed = "It ran after the exam's key was revealed, so it may have been tuned on these very cases.";
  const errata = "It has errata. Scores are as sealed, and its own report gives the corrected ones.";
  return [
    ...planCautions(study),
    ...rows.filter(({ errors }) => errors > 0).map(errorWords),
    ...gathered([
      ...study.results.map(({ exam, score }) => ({ about: exam.name, cautions: examCautions(score.manifest) })),
      ...rows.map(({ exam, clusters }) => ({ about: exam, cautions: clusters < LEAST_CLUSTERS ? [few] : [] })),
      ...study.results.map(({ exam, score }) => ({
        about: examId(exam),
        cautions: score.errata.length > 0 ? [errata] : [],
      })),
      ...study.results.map(({ exam, score }) => ({
        about: `${score.name} on ${examId(exam)}`,
        cautions: [...(score.attempt?.key_revealed ? [revealed] : []), ...checkerCautions(score)],
      })),
    ]),
  ];
}

/** For a paper: a paragraph on the study, and one on each exam and each checker. */
export function methodsParagraphs(study: OpenStudy, rows: readonly PooledRow[]): string[] {
  const { results, stored, seal } = study;
  const exams = [...groupBy(results, ({ exam }) => exam.name)].map(([name, own]) => {
    const { manifest } = required(own[0], "result on an exam").score;
    const { n, clusters } = required(
      rows.filter(({ exam }) => exam === name).sort((a, b) => b.n - a.n)[0],
      "pooled row",
    );
    return [
      `Exam ${name} has the ${manifest.profile} profile, and ${counted(manifest.per_group, "case")} in each of three groups at each seed.`,
      `Its ${counted(n, "case")} come from ${counted(clusters, manifest.profile === "field" ? "episode" : "receipt")}.`,
      `Its ${manifest.bar.name} bar is ${barWords(manifest.bar)}; an error is wrong in every group.`,
      labellingWords(manifest),
      `Seals: ${distinct(own.map(({ exam }) => exam.seal.slice(0, 12))).join(", ")}.`,
    ];
  });
  const checkers = [...groupBy(results, ({ checker }) => checker)].map(([identity, own]) => {
    const { name, checker } = required(own[0], "result of a checker").score;
    const releases = distinct(own.map(({ score }) => score.run.bench_version)).join(", ");
    return [
      `${name} (identity ${identity.slice(0, 12)}${checker.model ? `, model ${checker.model.name}` : ""}; receipt-bench ${releases}):`,
      ...distinct(own.map(({ score }) => isolationWords(score))),
    ];
  });
  const opening = [
    sizeWords(study),
    stored.plans.length === 1
      ? `The plan, with the seal ${seal}, was sealed before any checker ran.`
      : `The study has ${stored.plans.length} plans, each sealed before the runs that it added. The last has the seal ${seal}.`,
    ...(rows.some((row) => row.after_scores_seen) ? [] : ["Every checker answered before any score was seen."]),
    ...planCautions(study),
    "Seeds reuse receipts and episodes, so these are the clusters: intervals are Wilson 95% intervals at the effective sample size, and pairs are compared by the exact sign-flip test, with Holm's correction.",
  ];
  return [opening, ...exams, ...checkers].map((sentences) => sentences.join(" "));
}
