// The desk's answers, in the form that its page draws.
import { sourceWords } from "../../claims/index.js";
import { BenchError } from "../../io/errors.js";
import { oneLine } from "../../io/text.js";
import { Time } from "../../record/index.js";
import { pageText, pageTurn, quotedLines } from "../../report/index.js";
import { claimOfQuestion } from "../ask/question.js";
import type { Settled } from "../ask/status.js";
import type { Desk } from "../live/desk.js";
import type { HeardClaim, Statement } from "../live/latest-claims.js";
import type { PageAnswer, PageClaim, PageList, PageVerdict, PageWindow } from "./browser/data.js";
import type { Watch } from "./watch.js";

const AGENTS_LISTED = 50;
const NAMES_OFFERED = 200;
const MAX_LINE = 500;
const MAX_COMMAND = 200;

function pageVerdict(status: Settled | undefined, opens?: Record<string, string>): PageVerdict {
  const { step, command, line, exit_code, source } = status?.evidence ?? {};
  return {
    verdict: status?.verdict ?? "waiting",
    reason: status?.reason && oneLine(status.reason, MAX_LINE),
    step,
    command: command && oneLine(command, MAX_COMMAND),
    line: line && oneLine(line, MAX_LINE),
    exit_code,
    source: source && oneLine(sourceWords(source), MAX_LINE),
    opens: opens && String(new URLSearchParams(opens)),
  };
}

function pageClaim({ id, text, status }: HeardClaim, { time }: Statement): PageClaim {
  return { ...pageVerdict(status, { claim: id }), text: oneLine(text, MAX_LINE), time };
}

const isContradicted = ({ status }: HeardClaim): boolean => status?.verdict === "contradicted";

/** Agents with a contradiction come first, and then those that spoke last. */
export function listView(desk: Desk, { unread, trouble }: Watch, search: string): PageList {
  const wanted = search.trim().toLowerCase();
  const holds = (text: string): boolean => text.toLowerCase().includes(wanted);
  const counts: Record<string, number> = {};
  const fitting = [...desk.latest.byAgent].flatMap(([agent, statements]) => {
    const all = statements.flatMap((statement) => statement.claims.map((claim) => ({ claim, statement })));
    for (const { claim } of all) {
      const verdict = claim.status?.verdict ?? "waiting";
      counts[verdict] = (counts[verdict] ?? 0) + 1;
    }
    const rows = (holds(agent) ? all : all.filter(({ claim }) => holds(claim.text))).sort(
      (a, b) => Number(isContradicted(b.claim)) - Number(isContradicted(a.claim)),
    );
    const [top] = rows;
    return top ? { agent, rows, flagged: isContradicted(top.claim), written: top.statement.written } : [];
  });
  fitting.sort((a, b) => Number(b.flagged) - Number(a.flagged) || b.written - a.written);
  return {
    agents: fitting.slice(0, AGENTS_LISTED).map(({ agent, rows }) => ({
      agent: oneLine(agent, MAX_LINE),
      claims: rows.map(({ claim, statement }) => pageClaim(claim, statement)),
    })),
    fitting: fitting.length,
    counts,
    names: desk.agents().slice(0, NAMES_OFFERED).map(pageText),
    unread,
    trouble: Object.values(trouble).flatMap((words) => (words ? oneLine(words, MAX_LINE) : [])),
  };
}

export async function answerView(desk: Desk, question: string, name: string): Promise<PageAnswer> {
  const claim = claimOfQuestion(question);
  await desk.catchUp();
  const settled = await desk.check(claim, name.trim() ? desk.agentNamed(name) : undefined);
  const verdictOf = (status: Settled): PageVerdict => {
    const { turn = "", line = "" } = status.evidence ?? {};
    const opens =
      status.agent === undefined ? undefined : { ...desk.nowFor(status.agent), turn, line: line.slice(0, 2000) };
    return pageVerdict(status, opens);
  };
  return {
    ...verdictOf(settled),
    claim: pageText(claim),
    agent: settled.agent && pageText(settled.agent),
    agents: (settled.agents ?? []).slice(-10).map((one) => ({ ...verdictOf(one), agent: pageText(one.agent) })),
  };
}

async function turnsView(desk: Desk, agent: string, time: string, id?: string, line?: string): Promise<PageWindow> {
  const turns = await desk.window({ agent, time });
  const cited = turns.find((turn) => turn.id === id);
  return {
    agent: pageText(agent),
    time,
    turns: turns.map(pageTurn),
    cited: cited && { turn: cited.id, lines: quotedLines(line, cited) },
  };
}

/** The turns before a listed claim, or before the moment of a question. */
export async function windowView(desk: Desk, query: URLSearchParams): Promise<PageWindow> {
  const { claim: id, agent = "", time = "", turn, line } = Object.fromEntries(query);
  if (id === undefined) {
    if (!Time.safeParse(time).success || Number.isNaN(Date.parse(time)))
      throw new BenchError("input", "the link names no time");
    return turnsView(desk, desk.agentNamed(agent), time, turn, line);
  }
  const found = desk.latest.find(id);
  if (!found) throw new BenchError("input", "that claim is no longer among its agent's latest");
  const { statement, claim } = found;
  const { evidence } = claim.status ?? {};
  const view = await turnsView(desk, statement.agent, statement.time, evidence?.turn, evidence?.line);
  return { ...view, claim: { ...pageClaim(claim, statement), message: pageText(statement.text) } };
}
