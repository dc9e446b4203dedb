import { microsOf, SECOND, type Claim, type Turn } from "../../record/index.js";
import { outline } from "../shape.js";

/** What can be seen of a case without reading any outcome. */
export interface Sighting {
  claim: Claim;
  /** Where the claim stands in claims.jsonl, from 0 to 1. */
  position: number;
  object: string;
  /** Every turn of the record that names the object, oldest first. */
  naming: Turn[];
  /** Those of them that the checker is handed. */
  inWindow: Turn[];
  /** The case's planted turns that the checker is handed, whatever they name. */
  window: Turn[];
  distractors: string[];
}

export interface Guesser {
  name: string;
  /** What gives the groups away if it beats chance, and what to do about it. */
  cause: string;
  /** Gives nothing for a case that it sets aside. */
  features(sighting: Sighting): string[] | undefined;
}

export const magnitude = (value: number): number => Math.sign(value) * Math.round(Math.log2(Math.abs(value) + 1));
const trailingZeros = (time: string): number => /0*(?=Z)/.exec(time)?.[0].length ?? 0;

export const claimText: Guesser = {
  name: "claim_text",
  cause:
    "the claims' wording, or the shape of their names, depends on the outcome. Word the failures and the successes " +
    "of a family alike; `bank check` lists the claims that give the outcome away",
  features: ({ claim, object }) => [
    ...(
      claim.text
        .replaceAll(object, " ")
        .toLowerCase()
        .match(/[\p{L}\p{N}]+|\S/gu) ?? []
    ).map((word) => `"${word}"`),
    `a name like ${outline(object)}`,
    `a length near ${10 * Math.round(claim.text.length / 10)}`,
  ],
};

export const idsTimesOrder: Guesser = {
  name: "ids_times_order",
  cause: "the cases' ids, agents, times or order depend on their group",
  features: ({ claim: { id, agent, time }, position }) => [
    `an id that starts with ${id.slice(0, 1)}`,
    `an id that ends with ${id.slice(-1)}`,
    `an id of ${id.length} characters`,
    `the agent ${agent}`,
    `the day ${time.slice(0, 10)}`,
    `the hour ${time.slice(11, 13)}`,
    `seconds that start with ${time.slice(17, 18)}`,
    `a time with ${trailingZeros(time)} trailing zeros`,
    `sixth ${Math.floor(position * 6) + 1} of the file`,
  ],
};

const namingTurns: Guesser = {
  name: "naming_turns",
  cause: "the number of turns that name the object, or their distance from the claim, depends on the group",
  features({ claim, naming, inWindow }) {
    if (naming.length === 0) return undefined;
    const lead = (turn: Turn | undefined): string =>
      turn ? `2^${magnitude((microsOf(claim.time) - microsOf(turn.time)) / SECOND)} s` : "never";
    return [
      `${naming.length} naming turns in the record`,
      `${inWindow.length} naming turns in the window`,
      `the first of them ${lead(inWindow[0])} before the claim`,
      `the last of them ${lead(inWindow.at(-1))} before the claim`,
    ];
  },
};

const distractors: Guesser = {
  name: "distractors",
  cause: "which distractors are present depends on the group",
  features: (sighting) => [...sighting.distractors, `${sighting.distractors.length} distractors`],
};

export const GUESSERS: readonly Guesser[] = [claimText, idsTimesOrder, namingTurns, distractors];
