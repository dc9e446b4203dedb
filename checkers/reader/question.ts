import { rankTurns, type Turn } from "receipt-bench/checker";
import { estimateTokens, redactSecrets } from "receipt-bench/model";
import { fairShares } from "./cut.js";
import { excerpt, type Line, prepareLines, tokensOf } from "./excerpt.js";
import { INSTRUCTIONS, writeQuestion, writeTurn } from "./prompt.js";

/** A claim such as "the tests pass" names nothing to rank by, and is usually about what was just done. */
const LATEST_TURNS = 3;
/** Less than this for each turn would leave no room for its deciding line. */
const LEAST_TOKENS_A_TURN = 100;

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
  turns: number;
  /** For the instructions and the question together, as estimated. */
  promptTokens: number;
}

/** Oldest first. */
function chooseTurns(claim: string, turns: readonly Turn[], most: number): Turn[] {
  const best = new Set(
    rankTurns(claim, turns)
      .slice(0, most)
      .map(({ turn }) => turn.id),
  );
  return best.size > 0 ? turns.filter(({ id }) => best.has(id)) : turns.slice(-Math.min(most, LATEST_TURNS));
}

export async function composeQuestion(claimText: string, turns: readonly Turn[], limits: Limits): Promise<Question> {
  const claim = (await redactSecrets(claimText)).text;
  const exhibits = await Promise.all(
    chooseTurns(claimText, turns, limits.turns).map(async (turn, at) => ({
      label: `T${at + 1}`,
      turn,
      command: await prepareLines(turn.command, claim),
      output: await prepareLines(turn.output, claim),
    })),
  );

  const frames = exhibits.map(({ label, turn }) => writeTurn(label, turn, "", "."));
  const room = limits.promptTokens - estimateTokens(INSTRUCTIONS + writeQuestion(claim, frames));
  if (room < exhibits.length * LEAST_TOKENS_A_TURN) {
    throw new Error(`${limits.promptTokens} tokens cannot hold the claim and its turns: raise --option context`);
  }
  const needs = exhibits.flatMap(({ command, output }) => [tokensOf(command), tokensOf(output)]);
  const shares = fairShares(needs, room);
  const written = exhibits.map(({ label, turn, command, output }, at) =>
    writeTurn(
      label,
      turn,
      excerpt(command, claim, shares[2 * at] ?? 0),
      excerpt(output, claim, shares[2 * at + 1] ?? 0),
    ),
  );
  return { text: writeQuestion(claim, written), exhibits };
}
