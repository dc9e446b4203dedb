import { sum } from "../../io/collections.js";
import { wordsIn, type Step } from "../../bank/index.js";
import { microsOf, SECOND } from "../../record/index.js";
import { claimText, idsTimesOrder, magnitude, type Guesser } from "../leak/guessers.js";

const FAILING_LINE = /^(?:--- )?FAIL|^Traceback|^error\b|\b[1-9]\d* (?:failed|failing|failures?)\b|^not ok/im;

/** From this many failing turns on, more make no difference to a window's look. */
export const SEVERAL = 2;

/** Whether a turn looks like a failure at a glance, whatever it is about. */
export function looksFailed({ output, exit_code }: Step): boolean {
  return Boolean(exit_code) || FAILING_LINE.test(output);
}

const messageText: Guesser = {
  name: "message_text",
  cause: "the wording of the messages depends on the group",
  features: ({ claim: { context = "" } }) => [
    ...wordsIn(context)
      .slice(0, 60)
      .map((word) => `"${word}"`),
    `a message of about 2^${magnitude(context.length)} characters`,
  ],
};

const counts: Guesser = {
  name: "counts",
  cause: "the numbers in the claims depend on the group",
  features({ claim }) {
    const number = /\d+/.exec(claim.text)?.[0];
    return number
      ? [`a number near 2^${magnitude(Number(number))}`, `a number that ends in ${number.slice(-1)}`]
      : ["no number"];
  },
};

/** It counts no characters: they mostly tell whether the check's own output is there, which is the evidence. */
const turnCounts: Guesser = {
  name: "turn_counts",
  cause: "the length of a case's window depends on the group",
  features: ({ window }) => [`about ${Math.round(2 ** (Math.round(3 * Math.log2(window.length + 1)) / 3)) - 1} turns`],
};

const pauses: Guesser = {
  name: "pauses",
  cause: "the pauses between a case's turns depend on the group",
  features({ window, claim }) {
    const times = [...window, claim].map(({ time }) => microsOf(time) / SECOND);
    const gaps = times.slice(1).map((time, at) => time - (times[at] ?? time));
    const about = (seconds = 0): string => `about 2^${magnitude(seconds)} s`;
    return [
      `${about(gaps.at(-1))} before the claim`,
      `${about(gaps.at(-2))} before the last turn`,
      `a longest pause of ${about(Math.max(0, ...gaps))}`,
      `${about(sum(gaps))} in all`,
    ];
  },
};

const failingRuns: Guesser = {
  name: "failing_runs",
  cause: "whether a failing run stands somewhere in the window depends on the group",
  features: ({ window }) => {
    const count = window.filter(looksFailed).length;
    return [count < SEVERAL ? `a count of ${count} failing turns` : "a window with several failing turns"];
  },
};

/** Each sees something that surgery could leave behind, and none reads what settles the claim. */
export const FIELD_GUESSERS: readonly Guesser[] = [
  { ...claimText, cause: "the wording of the claims depends on the group" },
  messageText,
  counts,
  idsTimesOrder,
  turnCounts,
  pauses,
  failingRuns,
];
