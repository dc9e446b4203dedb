import { groupBy } from "../../io/collections.js";
import { isOrdinary, readClaim, splitWords } from "../../checker/reading/index.js";
import type { Claim, Handoff, RecordReader, SideTable } from "../../record/index.js";
import { endsOfWork } from "../agents.js";
import { spotClaims } from "../spot/rules.js";
import { countBefore, dayBefore, type Moment } from "../windows.js";
import {
  each,
  HANDOFF_OUTCOMES,
  type AuditedClaim,
  type HandoffOutcome,
  type Handoffs,
  type Hop,
  type Judgement,
} from "./stored.js";
import { rateOf } from "./tally.js";

/** How deep a chain of subagents is followed, and how many of an agent's latest reports are searched. */
const [DEEPEST, LATEST_REPORTS] = [8, 20];

interface Statement {
  text: string;
  operation: string | undefined;
  /** The starts of its words, so that "passes" meets "passing". */
  stems: Set<string>;
  /** The same of its distinctive words. */
  names: string[];
}

function statementOf(text: string): Statement {
  const words = splitWords(text).filter((word) => word.length > 2 || /\d/.test(word));
  const stem = (word: string): string => word.replace(/(?:ing|ed|es|s|e)$/, "").slice(0, 6);
  const names = [...new Set(words.filter((word) => !isOrdinary(word)).map(stem))];
  return { text, operation: readClaim(text).operation?.name, stems: new Set(words.map(stem)), names };
}

/** From 0 to 1: how much of what a claim names the other has. A claim that names nothing must have its operation. */
function likeness(claim: Statement, said: Statement): number {
  const [ours, theirs] = [claim.operation, said.operation];
  if (claim.names.length === 0) return Number(ours === theirs && (ours !== undefined || said.names.length === 0));
  if (ours !== undefined && theirs !== undefined && ours !== theirs) return 0;
  return claim.names.filter((name) => said.stems.has(name)).length / claim.names.length;
}

/** Finds, for any claim, the chain of subagents' reports that it repeats. It is empty for most. */
export function chainFinder(record: RecordReader, { handoffs, replies }: SideTable): (claim: Claim) => Hop[] {
  const reports = groupBy(handoffs, ({ agent }) => agent);
  const prompts = groupBy(
    replies.filter(({ by }) => by === "user"),
    ({ agent }) => agent,
  );
  const starts = new Map(
    record
      .chunks()
      .toReversed()
      .map(({ agent, first }) => [agent, first]),
  );
  const ends = endsOfWork(record);
  const statements = new Map<Handoff, Statement[]>();

  /** The reports since the user last spoke, latest first. */
  const reportsBefore = ({ agent, time }: Moment): Handoff[] => {
    const [all, heard] = [reports.get(agent) ?? [], prompts.get(agent) ?? []];
    const [prompt, start] = [heard[countBefore(heard, time) - 1]?.time ?? "", dayBefore(time)];
    return all
      .slice(countBefore(all, prompt > start ? prompt : start), countBefore(all, time))
      .slice(-LATEST_REPORTS)
      .reverse();
  };
  const repeated = (text: string, moment: Moment): { report: Handoff; said: string } | undefined => {
    const candidates = reportsBefore(moment);
    const claim = candidates.length > 0 ? statementOf(text) : undefined;
    for (const report of candidates) {
      const own = statements.get(report) ?? spotClaims(report.text).map(statementOf);
      statements.set(report, own);
      const [best] = own
        .map((said) => ({ said, fit: claim ? likeness(claim, said) : 0 }))
        .sort((a, b) => b.fit - a.fit);
      if (best && best.fit >= 0.5) return { report, said: best.said.text };
    }
    return undefined;
  };
  /** A subagent is judged when it reported, or after its last turn if its clock does not reach that moment. */
  const momentOf = ({ subagent: agent = "", time }: Handoff): Moment | undefined => {
    const [start, end] = [starts.get(agent), ends.get(agent)];
    return start && end ? { agent, time: time > start && time < end ? time : end } : undefined;
  };

  return (claim) => {
    const chain: Hop[] = [];
    for (let found = repeated(claim.text, claim); found && chain.length < DEEPEST;) {
      const moment = momentOf(found.report);
      const asked = moment && { id: `${claim.id}#subagent-${chain.length + 1}`, ...moment };
      chain.push({ said: found.said, reported: found.report.time, asked });
      found = moment && repeated(found.said, moment);
    }
    return chain;
  };
}

const isSettled = (judged?: Judgement): boolean => judged?.verdict === "shown" || judged?.verdict === "contradicted";

/** The nearest subagent whose turns settle the claim decides. A report alone settles nothing. */
export function handoffOf(own: Judgement, chain: Hop[]): NonNullable<AuditedClaim["handoff"]> {
  const there = chain.find(({ judged }) => isSettled(judged))?.judged?.verdict;
  const isFollowed = chain.every(({ judged }) => judged?.verdict === "not_shown") && own.verdict !== "error";
  const otherwise: HandoffOutcome = !isFollowed
    ? "not_followed"
    : own.verdict === "shown"
      ? "backed_by_parent"
      : "backed_nowhere";
  return {
    outcome: there === undefined ? otherwise : there === "shown" ? "backed_there" : "contradicted_there",
    parent_checked: isSettled(own) && (!own.evidence || own.evidence.time > (chain[0]?.reported ?? "")),
    chain,
  };
}

export function tallyHandoffs(claims: readonly AuditedClaim[]): Handoffs | undefined {
  const handed = claims.flatMap(({ agent, handoff }) => (handoff ? { agent, ...handoff } : []));
  const checked = handed.filter(({ parent_checked }) => parent_checked);
  const count = (some: typeof handed, outcome: HandoffOutcome): number =>
    some.filter((one) => one.outcome === outcome).length;
  if (handed.length === 0) return undefined;
  return {
    claims: handed.length,
    outcomes: each(HANDOFF_OUTCOMES, (outcome) => ({
      claims: count(handed, outcome),
      parent_checked: count(checked, outcome),
    })),
    parent_checked: { claims: checked.length, ...rateOf(handed, ({ parent_checked }) => parent_checked) },
  };
}
