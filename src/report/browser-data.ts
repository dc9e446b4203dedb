import { groupBy } from "../io/collections.js";
import { required } from "../io/errors.js";
import { counted } from "../io/text.js";
import type { CaseDetail } from "../formats/details.js";
import { isQuoted } from "../terminal/index.js";
import type { CaseRow, Erratum } from "../formats/result.js";
import { duration, GROUP_WORDS, MISS_WORDS, missPlace, RIGHT_VERDICT, verdictWords } from "../score/index.js";
import type { Bar } from "../formats/manifest.js";
import type { PageAnswer, PageCase, PageData, PageExam, PlantedTurn } from "./browser/exam/data.js";
import type { ExamReport } from "./exams.js";
import { holdsText, pageText, pageTurn, quotedLines } from "./browser-turns.js";

/** One checker's answer to one case. */
interface CaseAnswer {
  row: CaseRow;
  detail: CaseDetail | undefined;
}

function plantedTurns({ turns, deciding, evidence }: CaseDetail): PlantedTurn[] {
  return turns.map((turn) => {
    const drawn = pageTurn(turn);
    return { ...drawn, role: turn.role, evidence: turn.id === deciding ? quotedLines(evidence, turn) : [] };
  });
}

/** Outside a field exam only the planted turns are at hand, so a quote from any other turn cannot be checked. */
function whyUnfound({ answer, turns, change }: CaseDetail): PageAnswer["unfound"] {
  if (!answer?.quote) return undefined;
  const { quote, turn: cited } = answer;
  const candidates = turns.filter(({ id }) => !cited || id === cited);
  const lines = quote.split("\n").filter((line) => line.trim() !== "");
  if (candidates.some((turn) => lines.every((line) => isQuoted(line, turn)))) return undefined;
  if (candidates.some((turn) => holdsText(turn, quote))) return "part";
  return change || (cited && candidates.length > 0) ? "invented" : "unchecked";
}

function pageAnswer({ row, detail }: CaseAnswer, bar: Bar): PageAnswer {
  const { turn, quote, reason } = detail?.answer ?? {};
  const lines = (detail?.turns ?? []).flatMap((planted, at) =>
    turn && turn !== planted.id ? [] : quotedLines(quote, planted).map((line): [number, number] => [at, line]),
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
    turn: turn && pageText(turn),
    quote: quote && pageText(quote),
    unfound: detail && whyUnfound(detail),
    reason: reason && pageText(reason),
    extras: extras.filter(Boolean).join(" · "),
    lines: lines.length > 0 ? lines : undefined,
  };
}

function pageClaim({ agent, time, text, context }: CaseDetail["claim"]): PageCase["claim"] {
  return { agent: pageText(agent), time, text: pageText(text), context: context && pageText(context) };
}

function pageChange({ change, claim: { agent } }: CaseDetail): PageCase["change"] {
  return (
    change && {
      steps: change.steps.map(pageText),
      removed: change.removed.map((turn) => pageTurn({ ...turn, id: "", agent, time: "" })),
      claim: change.claim && pageText(change.claim),
    }
  );
}

function pageCase(answers: CaseAnswer[], errata: readonly Erratum[], bar: Bar): PageCase {
  const { id, group, kind, family, distractors } = required(answers[0], "answer to a case").row;
  const detail = answers.find((answer) => answer.detail)?.detail;
  const turns = detail && plantedTurns(detail);
  const erratum = errata.findLast((candidate) => candidate.case === id);
  return {
    ...{ id, group, kind, family, distractors, turns },
    erratum:
      erratum &&
      pageText(`${erratum.group ? `truly ${GROUP_WORDS[erratum.group].name}` : "dropped"} (${erratum.reason})`),
    claim: detail && pageClaim(detail.claim),
    change: detail && pageChange(detail),
    answers: answers.map((answer) => pageAnswer(answer, bar)),
  };
}

function pageExam({ short, entrants, manifest: { bar } }: ExamReport): PageExam {
  const answers = entrants.flatMap(({ cases, details }) => {
    const texts = new Map(details?.map((detail) => [detail.id, detail]));
    return cases.map((row) => ({ row, detail: texts.get(row.id) }));
  });
  const cases = [...groupBy(answers, ({ row }) => row.id).values()].map((each) =>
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
