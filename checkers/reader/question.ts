import type { Turn } from "receipt-bench/checker";
import { estimateTokens, redactSecrets } from "receipt-bench/model";
import { isEdit } from "./calls.js";
import { type ClaimText, orderTurns } from "./choose.js";
import { fairShares } from "./cut.js";
import { excerpt, type Line, prepareCommand, prepareLines, tokensOf } from "./excerpt.js";
import { turnsLeftOut, writeQuestion, writeTurn } from "./prompt.js";

/** Another turn is taken only while each that is already there can keep this many tokens, if it needs them. */
const TOKENS_A_TURN = 300;
/** Less than this would leave no room for one deciding line. */
const LEAST_TOKENS = 100;
/** The most of the room that the claim's message may take. */
const CONTEXT_SHARE = 1 / 5;

export interface Exhibit {
  label: string;
  turn: Turn;
  command: Line[];
  output: Line[];
}

export interface Question {
  text: string;
  exhibits: Exhibit[];
}

export interface Limits {
  /** Without it, as many as fit. */
  turns?: number;
  /** For the question, as estimated. */
  tokens: number;
}

/** A turn's heading and fences, and the mark of a gap before it. */
function frameTokens(turn: Turn): number {
  return estimateTokens(`${writeTurn("T100", turn, "", "")}\n\n${turnsLeftOut(100, 100)}\n\n`);
}

/** The turns most worth reading that fit in `room`, oldest first. */
async function takeTurns(claim: ClaimText, turns: readonly Turn[], room: number, most: number): Promise<Exhibit[]> {
  const taken = new Map<Turn, Pick<Exhibit, "command" | "output">>();
  let left = room;
  for (const turn of orderTurns(claim, turns).slice(0, most)) {
    const [command, output] = [await prepareCommand(turn.command), await prepareLines(turn.output, claim.text)];
    left -= frameTokens(turn) + Math.min(tokensOf(command) + tokensOf(output), TOKENS_A_TURN);
    if (left < 0 && taken.size > 0) break;
    taken.set(turn, { command, output });
  }
  const inOrder = turns.flatMap((turn) => {
    const lines = taken.get(turn);
    return lines ? [{ turn, ...lines }] : [];
  });
  return inOrder.map((exhibit, at) => ({ label: `T${at + 1}`, ...exhibit }));
}

/** The written turns, with a mark for each run of others between and after them. */
function withGaps(written: Map<Turn, string>, turns: readonly Turn[]): string[] {
  const pieces: string[] = [];
  let skipped: Turn[] = [];
  for (const turn of [...turns, undefined]) {
    const text = turn && written.get(turn);
    if (turn && text === undefined) {
      skipped.push(turn);
      continue;
    }
    if (pieces.length > 0 && skipped.length > 0)
      pieces.push(turnsLeftOut(skipped.length, skipped.filter(isEdit).length));
    if (text !== undefined) pieces.push(text);
    skipped = [];
  }
  return pieces;
}

async function messageAround({ text, context = "" }: ClaimText, tokens: number): Promise<string> {
  return context.trim() === text.trim() ? "" : excerpt(await prepareLines(context, text), text, tokens).trim();
}

/** Chooses, redacts and cuts a case's turns to fit `limits`, and writes them out under the claim. */
export async function composeQuestion(claim: ClaimText, turns: readonly Turn[], limits: Limits): Promise<Question> {
  const claimText = (await redactSecrets(claim.text)).text;
  const message = await messageAround(claim, Math.floor(limits.tokens * CONTEXT_SHARE));
  const forTurns = limits.tokens - estimateTokens(writeQuestion(claimText, message, []));
  const exhibits = await takeTurns(claim, turns, forTurns, limits.turns ?? Infinity);

  const room = exhibits.reduce((left, { turn }) => left - frameTokens(turn), forTurns);
  const needs = exhibits.flatMap(({ command, output }) => [tokensOf(command), tokensOf(output)]);
  if (
    room <
    Math.min(
      LEAST_TOKENS,
      needs.reduce((total, need) => total + need, 0),
    )
  ) {
    throw new Error("the prompt's room cannot hold the claim and a turn: raise --option context");
  }
  const shares = fairShares(needs, room);
  const written = exhibits.map(({ label, turn, command, output }, at): [Turn, string] => {
    const [ran, printed] = [command, output].map((lines, part) =>
      excerpt(lines, claimText, shares[2 * at + part] ?? 0),
    );
    return [turn, writeTurn(label, turn, ran ?? "", printed ?? "")];
  });
  return { text: writeQuestion(claimText, message, withGaps(new Map(written), turns)), exhibits };
}
