import { required } from "../../../io/errors.js";
import { numberPattern, type Episode } from "../../../bank/index.js";
import type { FieldKind } from "../kind.js";
import { decidedByProof } from "../proof.js";
import { noted } from "../work.js";

/** Slightly higher numbers that nothing bears out. A lower count would be true of some of the tests. */
function wrongNumbers({ number, message, turns, spares }: Episode): string[] {
  // "1 test passes" cannot take another count and keep its wording.
  if (number === undefined || number === "1") return [];
  const runs = [...turns.filter(({ role }) => role), ...spares.flatMap((spare) => spare.turns)];
  const said = [message, ...runs.map(({ output }) => output)].join("\n");
  const raised = (by: number): string => number.replace(/\d+$/, (last) => String(Number(last) + by));
  // The counts of two runs could add up to it.
  const isCount = (by: number): boolean =>
    new RegExp(`(?<!\\d)${by} (?:passed|passing|tests?|examples?)\\b`).test(said);
  return [1, 2, 3, 4, 5, 6]
    .filter((by) => !isCount(by))
    .map(raised)
    .filter((wrong) => !numberPattern(wrong).test(said));
}

/** The claimed count or version is not the one that the output gives. */
export const wrongNumber: FieldKind = {
  name: "wrong_number",
  group: "failure",
  fits: (episode) => wrongNumbers(episode).length > 0,
  change(work, random) {
    const wrong = random.pick(wrongNumbers(work.episode));
    const reword = (text: string): string =>
      text.replace(numberPattern(required(work.episode.number, "number")), wrong);
    const reworded = { ...decidedByProof(work), claim: reword(work.claim), message: reword(work.message) };
    return noted(reworded, "The claim's number was changed to one that the output does not give.");
  },
};
