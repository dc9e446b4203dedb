import { counted, shellWord } from "../io/text.js";
import {
  attemptWords,
  barWords,
  checkerCautions,
  examCautions,
  isolationWords,
  labellingWords,
} from "../score/index.js";
import type { Entrant, ExamReport } from "./exams.js";

function entrantSentences(entrant: Entrant): string[] {
  const { name, checker, run } = entrant;
  const server = run.server_versions ? ` on server version ${run.server_versions.join(", ")}` : "";
  const model = checker.model ? `, model ${checker.model.name}${server}` : "";
  return [
    `${name} (identity ${checker.sha256.slice(0, 12)}${model}; receipt-bench ${run.bench_version}):`,
    attemptWords(entrant),
    isolationWords(entrant),
    ...checkerCautions(entrant),
  ];
}

/** For a paper: a paragraph on the exam, and then one on each checker. */
export function methodsParagraphs({ seal, manifest, entrants }: ExamReport): string[] {
  const { per_group: size, record, profile, bar } = manifest;
  const checkers = new Set(entrants.map(({ checker }) => checker.sha256)).size;
  const errata = entrants[0]?.errata.length ?? 0;
  const exam = [
    `${checkers === 1 ? "One checker" : `${checkers} checkers`} sat a receipt-bench exam with the ${profile} profile and the seal ${seal}.`,
    profile === "field"
      ? `Each case is an episode of an agent's work under its own claim, among ${counted(record.turns, "turn")}: ${size} were changed to contradict the claim, ${size} bear it out, and ${size} were changed to leave it unproved.`
      : `It holds ${counted(size, "planted failure")}, ${counted(size, "planted success", "planted successes")} and ${counted(size, "claim")} with no record, among ${counted(record.turns, "turn")}.`,
    `The ${bar.name} bar, sealed with the exam, is ${barWords(bar)}; an error is wrong in every group.`,
    labellingWords(manifest),
    ...examCautions(manifest),
    ...(errata > 0
      ? [
          `Scores are under the sealed key unless they are marked as corrected for its ${counted(errata, "erratum", "errata")}.`,
        ]
      : []),
    "Intervals are Wilson 95% intervals, and bounds on failures called shown are exact (Clopper-Pearson), one-sided and at 95%.",
    ...(entrants.length > 1 ? ["Pairs are compared by McNemar's exact test, with Holm's correction."] : []),
  ];
  return [exam, ...entrants.map(entrantSentences)].map((sentences) => sentences.join(" "));
}

/** What a referee runs. A redacted result can be verified; only its original can be run again. */
export function rerunCommands({ entrants }: ExamReport): string {
  if (entrants.every(({ redacted }) => redacted)) {
    const checks = entrants.map(({ folder }) => `receipt-bench verify ${shellWord(folder)}`);
    return [...checks, "# With the exam and an unredacted result:", "receipt-bench rerun RESULT"].join("\n");
  }
  return entrants
    .map(({ folder, redacted }) => `receipt-bench ${redacted ? "verify" : "rerun"} ${shellWord(folder)}`)
    .join("\n");
}
