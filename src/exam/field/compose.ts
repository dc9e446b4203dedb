import { required } from "../../io/errors.js";
import { sha256 } from "../../io/hash.js";
import { compareText } from "../../io/text.js";
import { numberPattern } from "../../bank/index.js";
import { formatTime, makeTurn, type Turn } from "../../record/index.js";
import type { BuiltCase } from "../built-case.js";
import type { Changed } from "./change.js";
import { renamer, stemsOf } from "./rename.js";
import type { Work, WorkTurn } from "./work.js";

export interface CasePlace {
  id: string;
  trioIndex: number;
  /** When the claim is made, in microseconds. */
  micros: number;
  /** Invented words. Those that are used are removed. */
  words: string[];
}

/** One for each name, one for the claimant and one for another agent. */
export function wordsFor({ work }: Changed): number {
  return stemsOf(work.episode).length + 2;
}

/** Each turn's time, counted back from `end` by the pauses between them. */
function timesOf(turns: readonly WorkTurn[], end: number): number[] {
  let micros = end;
  return turns
    .toReversed()
    .map(({ pause }) => (micros -= pause) + pause)
    .reverse();
}

/** The line that settles the claim. Where the claim has a number, it is the one that gives it. */
function evidenceOf({ episode, claim }: Work, { evidence, output }: WorkTurn): string | undefined {
  const gives = (line = ""): boolean => numberPattern(episode.number ?? "").test(line);
  return claim === episode.claim || gives(evidence) ? evidence : output.split("\n").findLast(gives);
}

/** Gives a changed episode its invented names, an agent of its own and its times. */
export function composeCase({ work, kind, shams }: Changed, { id, trioIndex, micros, words }: CasePlace): BuiltCase {
  const { episode } = work;
  const newWord = (): string => required(words.pop(), "invented word");
  const rename = renamer(new Map(stemsOf(episode).map((stem) => [stem, newWord()])));
  const [claimant, other] = [newWord(), newWord()];
  const plant = (turns: readonly WorkTurn[], name: string): { turn: Turn; from: WorkTurn }[] => {
    const times = timesOf(turns, micros - work.pause);
    return turns.map((from, at) => {
      const place = {
        agent: `agent-${name}`,
        session: sha256(name).slice(0, 12),
        time: formatTime(required(times[at], "time")),
      };
      return {
        from,
        turn: makeTurn({ ...from, ...place, command: rename(from.command), output: rename(from.output) }),
      };
    });
  };
  const own = plant(work.turns, claimant);
  const planted = [...own, ...plant(work.elsewhere, other)].sort((a, b) => compareText(a.turn.time, b.turn.time));
  const deciding = own.find(({ from }) => from.deciding);
  const evidence = deciding && evidenceOf(work, deciding.from);
  const roleOf = (one: (typeof own)[number]): string =>
    one === deciding ? "deciding" : own.includes(one) ? one.from.mark : "other_agent";
  return {
    trioIndex,
    claim: {
      id,
      agent: `agent-${claimant}`,
      time: formatTime(micros),
      text: rename(work.claim),
      context: rename(work.message),
    },
    plants: planted.map(({ turn }) => turn),
    truth: {
      id,
      group: kind.group,
      kind: kind.name,
      family: episode.family,
      distractors: shams,
      object: claimant,
      receipt: episode.id,
      deciding: deciding?.turn.id,
      evidence: evidence === undefined ? undefined : rename(evidence),
      turns: planted.map(({ turn }) => turn.id),
      roles: planted.map(roleOf),
      change: {
        steps: [...new Set(work.steps)],
        removed: work.removed.map(({ command, output, exit_code }) => ({
          command: rename(command),
          output: rename(output),
          exit_code,
        })),
        claim: work.claim === episode.claim ? undefined : rename(episode.claim),
      },
    },
  };
}
