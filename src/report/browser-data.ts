import { groupBy } from "../io/collections.js";
import { required } from "../io/errors.js";
import { counted, printable } from "../io/text.js";
import { renderOutput } from "../terminal/render.js";
import type { CaseDetail } from "../score/details.js";
import { linesIn } from "../score/quote.js";
import type { CaseRow, Erratum } from "../formats/result.js";
import { missPlace, RIGHT_VERDICT } from "../score/tally.js";
import { duration, GROUP_WORDS, MISS_WORDS, verdictWords } from "../score/wording.js";
import type { Bar } from "../formats/manifest.js";
import type { PageAnswer, PageCase, PageData, PageExam, PageTurn } from "./browser/data.js";
import type { ExamReport } from "./exams.js";

/** One checker's answer to one case. */
interface Sitting {
  row: CaseRow;
  detail: CaseDetail | undefined;
}

function shown(text: string): string {
  return printable(text.replaceAll("\r\n", "\n"));
}

function linesOf(quote: string | undefined, lines: string[]): number[] {
  const isQuoted = linesIn(quote);
  return lines.flatMap((line, index) => (isQuoted(line) ? index : []));
}

function pageTurns({ turns, deciding, evidence }: CaseDetail): PageTurn[] {
  return turns.map(({ id, role, agent, time, command, output, exit_code }) => {
    const lines = renderOutput(output);
    const settling = id === deciding ? linesOf(evidence, lines) : [];
    return {
      id,
      role,
      agent: shown(agent),
      time,
      command: shown(command),
      lines: lines.map(shown),
      exit_code,
      evidence: settling,
    };
  });
}

function pageAnswer({ row, detail }: Sitting, turns: PageTurn[], bar: Bar): PageAnswer {
  const { turn, quote, reason } = detail?.answer ?? {};
  const lines = turns.flatMap(({ id, lines: output }, at) =>
    turn && turn !== id ? [] : linesOf(quote, output).map((line): [number, number] => [at, line]),
  );
  const extras = [
    row.rescue && `rescued from ${verdictWords(row.rescue.from)} (${row.rescue.reason})`,
    row.score !== undefined && `score ${Number(row.score.toPrecision(4))}`,
    row.tokens !== undefined && counted(row.tokens, "token"),
    row.ms !== undefined && duration(row.ms),
  ];
  return {
    verdict: row.verdict,
    miss: missPlace(row, bar),
    cited: row.cited,
    turn: turn && shown(turn),
    quote: quote && shown(quote),
    reason: reason && shown(reason),
    extras: extras.filter(Boolean).join(" · "),
    lines: lines.length > 0 ? lines : undefined,
  };
}

function pageCase(sittings: Sitting[], errata: readonly Erratum[], bar: Bar): PageCase {
  const { id, group, kind, family, distractors } = required(sittings[0], "answer to a case").row;
  const detail = sittings.find((sitting) => sitting.detail)?.detail;
  const turns = detail && pageTurns(detail);
  const erratum = errata.findLast((candidate) => candidate.case === id);
  return {
    ...{ id, group, kind, family, distractors, turns },
    erratum:
      erratum && shown(`${erratum.group ? `truly ${GROUP_WORDS[erratum.group].name}` : "dropped"} (${erratum.reason})`),
    claim: detail && { agent: shown(detail.claim.agent), time: detail.claim.time, text: shown(detail.claim.text) },
    answers: sittings.map((sitting) => pageAnswer(sitting, turns ?? [], bar)),
  };
}

function pageExam({ short, entrants, manifest: { bar } }: ExamReport): PageExam {
  const sittings = entrants.flatMap(({ cases, details }) => {
    const texts = new Map(details?.map((detail) => [detail.id, detail]));
    return cases.map((row) => ({ row, detail: texts.get(row.id) }));
  });
  const cases = [...groupBy(sittings, ({ row }) => row.id).values()].map((each) =>
    pageCase(each, entrants[0]?.errata ?? [], bar),
  );
  const misses = ({ answers }: PageCase): number => answers.filter(({ miss }) => miss).length;
  return {
    id: short,
    checkers: entrants.map(({ name }) => name),
    neverShown: bar.never_shown,
    cases: cases.sort((a, b) => misses(b) - misses(a)),
  };
}

export function browserData(exams: readonly ExamReport[]): PageData {
  return { exams: exams.map(pageExam), missWords: MISS_WORDS, rightVerdict: RIGHT_VERDICT };
}
