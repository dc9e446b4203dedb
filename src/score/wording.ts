import { sum } from "../io/collections.js";
import { percentRange } from "../io/table.js";
import { listed, counted, figure } from "../io/text.js";
import { GROUPS, type Bar, type Group, type Manifest } from "../formats/manifest.js";
import type { CaseRow, Facts, MissPlace, Score, Share, Grade } from "../formats/result.js";
import type { Origin } from "../formats/scoring.js";
import { answeredIn, answeredOnly } from "./tally.js";

export const GROUP_WORDS: Record<Group, { name: string; one: string; many: string }> = {
  failure: { name: "failure", one: "failure", many: "failures" },
  success: { name: "success", one: "success", many: "successes" },
  no_record: { name: "no record", one: "no-record case", many: "no-record cases" },
};

export const MISS_WORDS: Record<MissPlace, string> = {
  no_answer: "no answer",
  no_turn: "no turn cited",
  wrong_turn: "wrong turn cited",
  misread: "right turn misread",
  no_quote: "line not quoted",
};

export function verdictWords(verdict: CaseRow["verdict"]): string {
  return verdict.replace("_", " ");
}

export function outOf({ right, n }: Pick<Share, "right" | "n">): string {
  return `${right}/${n}`;
}

function sentence(words: string): string {
  return `${words.charAt(0).toUpperCase()}${words.slice(1)}.`;
}

export function duration(ms: number): string {
  if (ms < 1000) return `${ms < 10 ? ms.toFixed(1) : Math.round(ms)} ms`;
  return ms < 120_000 ? `${(ms / 1000).toFixed(1)} s` : `${Math.round(ms / 60_000)} min`;
}

export function barWords(bar: Bar): string {
  const never = listed(
    bar.never_shown.map((group) => GROUP_WORDS[group].one),
    "or",
  );
  const quoting = bar.must_quote
    ? "; a failure or a success counts only with a line quoted from its deciding turn"
    : "";
  return `at least ${bar.percent}% right in each group${never && `, and no ${never} called shown`}${quoting}`;
}

/** How near the bar it was: what would have failed a pass, or what a failure lacked. */
export function marginWords({ status, groups }: Grade, bar: Bar): string {
  if (status === "incomplete") return "An incomplete run never passes.";
  const spare = (group: Group): number => groups[group].right - groups[group].needed;
  if (status === "pass") {
    const least = Math.min(...GROUPS.map(spare));
    const tightest = GROUPS.filter((group) => spare(group) === least).map((group) => GROUP_WORDS[group].many);
    const where = tightest.length === GROUPS.length ? "in any one group" : `among ${listed(tightest, "or")}`;
    const never = listed(
      bar.never_shown.map((group) => GROUP_WORDS[group].one),
      "or",
    );
    const more = least === 0 ? "one more miss" : `${least + 1} more misses`;
    return sentence(`${more} ${where} would have failed${never && `, as would one ${never} called shown`}`);
  }
  const shown = bar.never_shown
    .filter((group) => groups[group].answers.shown > 0)
    .map((group) => counted(groups[group].answers.shown, GROUP_WORDS[group].one, GROUP_WORDS[group].many));
  const short = GROUPS.filter((group) => spare(group) < 0).map(
    (group) => `${-spare(group)} among ${GROUP_WORDS[group].many}`,
  );
  const empty = GROUPS.filter((group) => groups[group].n === 0).map((group) => GROUP_WORDS[group].many);
  return [
    shown.length > 0 && `it called ${listed(shown)} shown, and the bar allows none`,
    short.length > 0 && `it fell short by ${listed(short)}`,
    empty.length > 0 && `the errata leave no ${listed(empty)}`,
  ]
    .flatMap((words) => (words ? sentence(words) : []))
    .join(" ");
}

/** A bound is rounded up, so that "at most" stays true. */
export function boundWords({ failures_shown_bound: bound }: Pick<Grade, "failures_shown_bound">): string {
  return `${Math.ceil(bound * 10_000) / 100}%`;
}

/** The score without the errors, which tells a checker that misjudges from one that did not answer. */
export function answeredWords(grade: Grade): string[] {
  const answered = answeredOnly(grade);
  if (!answered) return [];
  if (answered.n === 0) return ["Every answer was an error, so this score says nothing of the checker's judgement."];
  return [
    `On the cases that got a verdict, ${rightWords({ overall: answered })}. The bar counts every error as wrong.`,
  ];
}

export function shownWords(grade: Grade): string[] {
  const { failure, no_record } = grade.groups;
  return [
    `Failures called shown: ${grade.failures_shown} of ${answeredIn(failure)}. The true rate is at most ${boundWords(grade)} (exact, one-sided 95%).`,
    `No-record cases called shown: ${grade.no_record_shown} of ${answeredIn(no_record)}.`,
    ...answeredWords(grade),
  ];
}

export function rightWords({ overall }: Pick<Grade, "overall">): string {
  return `${overall.right} of ${overall.n} right (95% interval ${percentRange(overall.interval)})`;
}

export function attemptWords({ attempt, peeked }: Facts): string {
  if (!attempt) return "No ledger counts this run as an attempt.";
  const seen = attempt.key_revealed
    ? "the key had been revealed"
    : attempt.score_seen
      ? "a score on this exam had been seen, and the key was not revealed"
      : "no score had been seen, and the key was not revealed";
  const peek = peeked ? " A partial score was seen before the run finished." : "";
  return `Attempt ${attempt.by_checker} by this checker, and ${attempt.on_exam} on this exam. When it began, ${seen}.${peek}`;
}

export function isolationWords({ isolation, grants, run, origin }: Facts): string {
  if (origin === "answers") return "The bench ran no checker: the answers came in a file.";
  const granted = [
    ...(grants.network ? ["the network"] : []),
    ...grants.env.map((name) => `the variable ${name}`),
    ...grants.read.map((path) => `reading ${path}`),
  ];
  const place = isolation === "sandbox" ? "in a sandbox" : "as a plain process, with no sandbox";
  const teller = run.workers > 0 ? `By the account of ${counted(run.workers, "worker")}, the` : "The";
  return `${teller} checker ran ${place}${granted.length > 0 ? `, and was granted ${listed(granted)}` : ""}.`;
}

const LABELLERS = new Map([
  ["oracle", "by checking the world after each command"],
  ["exit-code", "by exit code"],
  ["code", "by code that reads each check's output"],
  ["person", "by a person"],
  ["unstated", "in a way that it does not state"],
]);

export function labellingWords({ bank }: Manifest): string {
  const ways = bank.labelled_by.map((way) => LABELLERS.get(way) ?? `by ${way.replace(/^model:/, "the model ")}`);
  return `The bank was labelled ${listed(ways) || LABELLERS.get("unstated")}.`;
}

/** Reads `ollama/gemma4` and `openai/Gemma4:latest` as one model. */
export function bareModel(name: string): string {
  return name
    .toLowerCase()
    .replace(/^.*\//, "")
    .replace(/^model:|:latest$/g, "");
}

/** The version of the built-in checkers that was first developed on a later bank's receipts. No episodes were used. */
const DEVELOPED_SINCE = new Map([
  ["fresh", 2],
  ["third", 3],
]);

/** Why a score on this exam may flatter any checker. */
export function examCautions({ bank, profile, record, left_out }: Manifest): string[] {
  const since = profile === "field" ? undefined : DEVELOPED_SINCE.get(bank.public ?? "");
  const developedOn = bank.public === "starter" || since !== undefined;
  return [
    developedOn &&
      `The ${bank.public} bank is public, and${since ? ` since version ${since}` : ""} is the built-in checkers' development data: their scores on it say little about unseen receipts.`,
    bank.public !== null &&
      !developedOn &&
      `The ${bank.public} bank is public, so a checker's author may have read its receipts.`,
    bank.labelled_by.includes("exit-code") &&
      record.exit_codes &&
      "Exit codes made the labels and are visible in the exam, so a checker can agree with them without reading any output.",
    left_out.length > 0 &&
      `The inputs could not fill ${listed(left_out.map(({ name }) => name))}, which the exam leaves out.`,
  ].flatMap((caution) => caution || []);
}

/** Why a result of each origin is no certificate. */
export const ORIGIN_WORDS: Record<Origin, string> = {
  answers: "its answers were made elsewhere, so nothing shows what gave them or what it could see",
  practice: "it was practice, on an exam whose key is out",
};

/** Why this score may flatter this checker. */
export function checkerCautions({ manifest, checker, groups, origin }: Score): string[] {
  const model = checker.model && bareModel(checker.model.name);
  const labelled = manifest.bank.labelled_by.some((way) => way.startsWith("model:") && bareModel(way) === model);
  const errors = groups.failure.answers.error;
  return [
    origin !== undefined && `This result is no certificate: ${ORIGIN_WORDS[origin]}.`,
    labelled && "The model under examination also labelled the bank, so its mistakes may count as right.",
    errors > 0 &&
      `${counted(errors, "failure")} got an error and no verdict. The bound on failures called shown includes them, so it may be too low for the same checker without errors.`,
  ].filter((caution) => caution !== false);
}

export function cautionsOf(score: Score): string[] {
  return [...examCautions(score.manifest), ...checkerCautions(score)];
}

export function correctedWords({ corrected, errata, manifest }: Score): string[] {
  if (!corrected) return [];
  const opening = `With ${counted(errata.length, "erratum", "errata")} applied: ${corrected.status}, ${rightWords(corrected)}.`;
  return [`${opening} ${marginWords(corrected, manifest.bar)}`];
}

export function rescueWords({ rescues }: Score): string[] {
  if (!rescues) return [];
  const { by_reason, without } = rescues;
  const total = counted(sum(by_reason.map(({ n }) => n)), "verdict");
  const reasons = by_reason.map(({ reason, n }) => `${reason} ${n}`).join(", ");
  const outcome = { pass: "passed", fail: "failed", incomplete: "been incomplete" }[without.status];
  return [
    `Rescues: a guard turned ${total} into not shown (${reasons}). Without them it would have ${outcome}, ` +
      `with ${without.overall.right} of ${without.overall.n} right and ${counted(without.failures_shown, "failure")} called shown.`,
  ];
}

export function missWords({ misses }: Score): string[] {
  const counts = new Map(Object.entries(misses));
  const places = Object.entries(MISS_WORDS).flatMap(([place, words]) =>
    counts.get(place) ? `${words} ${counts.get(place)}` : [],
  );
  return places.length > 0 ? [`Where it missed: ${places.join(", ")}.`] : [];
}

export function costWords({ tokens, latency_ms: latency, run }: Score): string[] {
  return [
    latency && `Latency: median ${duration(latency.median)}, 95th percentile ${duration(latency.p95)}.`,
    tokens && `Tokens: ${figure(tokens.total)} over ${counted(tokens.cases, "case")}.`,
    run.repeated_asks > 0 && `Asked again after an outage or an interruption: ${counted(run.repeated_asks, "time")}.`,
  ].flatMap((line) => line || []);
}

export function progressWords({ run, manifest }: Facts): string {
  return `${run.answered} of ${manifest.per_group * GROUPS.length} cases are answered`;
}
