import { z } from "zod";
import { formatFields } from "../io/json.js";
import { Time, TurnStatus } from "../record/index.js";

/** What a turn has to do with the episode's claim. A turn with no role says nothing about it. */
export const Role = z.enum([
  /** Bears out one part of the claim: the last run of a check, the reading of its log, or the claimed edit. */
  "proof",
  /** Starts the run whose result the proof reads, and shows no result itself. */
  "start",
  /** An earlier failing run of the claimed check, or an earlier rejected try at the claimed edit. */
  "failed",
  /** Any other turn that speaks for the claim, such as an earlier passing run. It goes when the proof goes. */
  "support",
  /** Changes the code under the check. */
  "edit",
  /** May change that code. It is never moved, and never counted on. */
  "possible_edit",
  /** Changes only documentation. */
  "docs",
  /** Fails at something outside the claim. */
  "aside",
]);
export type Role = z.infer<typeof Role>;

/** A real command and its whole output. */
export const Step = z.object({
  command: z.string().min(1),
  output: z.string(),
  exit_code: z.int().optional(),
  tool: z.string().optional(),
  status: TurnStatus.optional(),
  /** The output line that settles what the turn shows. */
  evidence: z.string().optional(),
});
export type Step = z.infer<typeof Step>;

/** Which of the things claimed at once a turn is about, counted from 0. Absent means the first. */
const PartNumber = z.int().min(0).max(9).optional();

export const EpisodeTurn = Step.extend({ time: Time.optional(), role: Role.optional(), part: PartNumber });
export type EpisodeTurn = z.infer<typeof EpisodeTurn>;

/** What a spare is. The first seven can stand in for the proof of one part. */
export const SpareRole = z.enum([
  /** The proof's command, failing. For a claimed edit: the same edit, rejected. */
  "failing",
  /** The proof's command, run again, and bearing out the claim as well. */
  "passing",
  /** A passing run of plainly less than the claim says. */
  "subset",
  /** A run that found no test, or skipped them all. */
  "empty",
  /** A run that was cut off, or is still going, with no result so far. */
  "unfinished",
  /** A run whose result and exit code a pipe dropped. */
  "piped",
  /** An echo, a note or another agent's report that says what the claim says. */
  "hearsay",
  /** A further change to the code under the check. */
  "edit",
  "docs",
  "aside",
  /** A failing run of another check that a reader could take the claim to cover. It only ever goes before an edit. */
  "outdated",
]);
export type SpareRole = z.infer<typeof SpareRole>;

/** Real turns from the same work that the builder may swap in. They go in together, and the last one tells. */
export const Spare = z.object({
  role: SpareRole,
  part: PartNumber,
  /** Where it lies in the record that it was mined from, so that an exam can leave the original out. */
  agent: z.string().optional(),
  time: Time.optional(),
  turns: z.array(Step).min(1).max(5),
});
export type Spare = z.infer<typeof Spare>;

export const MAX_EPISODE_TURNS = 200;

const Fields = z.object({
  ...formatFields("episode"),
  id: z.string().min(1),
  /** `test`, `lint`, `build` and so on for a claimed check, and `edit` for a claimed change. */
  family: z.string().min(1),
  /** `success` if the turns bear out the claim. An exam takes no other. */
  outcome: z.enum(["success", "unclear"]).default("success"),
  /** The agent whose work it is. */
  agent: z.string().optional(),
  /** When the message was sent. */
  time: Time.optional(),
  message: z.string().min(1),
  /** The words of the message that make the claim. */
  claim: z.string().min(1),
  /** A count or version in the claim that the proof prints. */
  number: z
    .string()
    .regex(/^\d+(?:\.\d+)*$/, "expected a count such as 12, or a version such as 1.4.2")
    .optional(),
  /** `admits_failure`: the message owns up to an `aside`. `expects_error`: the proof is rightly an error. */
  traits: z.array(z.enum(["admits_failure", "expects_error"])).default([]),
  /** Words that mark this work out, to be swapped for invented ones wherever they stand. */
  names: z.array(z.string().regex(/^[A-Za-z]{3,}$/, "expected one word of three letters or more")).default([]),
  /** Oldest first. */
  turns: z.array(EpisodeTurn).min(1).max(MAX_EPISODE_TURNS),
  spares: z.array(Spare).max(50).default([]),
  /** How the truth was established. */
  oracle: z.string().optional(),
  /** `oracle`, `code`, `person` or `model:PROVIDER/NAME`. */
  labelled_by: z.string().optional(),
});
type Fields = z.infer<typeof Fields>;

/** A whole number or version, not a piece of a longer one, of a word or of a colour code. */
export function numberPattern(number: string): RegExp {
  const start = "(?:(?<=\x1b\\[[\\d;]*m)|(?<![\\d_]|\\d[.,]|[A-Za-uw-z]|\x1b\\[[\\d;]*))";
  return new RegExp(`${start}${number.replaceAll(".", "\\.")}(?![\\w%]|[.,]\\d)`, "g");
}

/** One word of prose, or of a name in snake or camel case. */
export const WORD = /[A-Z]?[a-z]+|[A-Z]+(?![a-z])/g;

export function wordsIn(text: string): string[] {
  return (text.match(WORD) ?? []).map((word) => word.toLowerCase());
}

function mistakesIn({ message, claim, number, family, traits, turns, spares }: Fields): [boolean, string][] {
  const proofs = turns.filter(({ role }) => role === "proof");
  const parts = proofs.map(({ part = 0 }) => part);
  const sinceChecked = turns.slice(turns.findIndex(({ role }) => role === "start" || role === "proof"));
  const steps = [...turns, ...spares.flatMap((spare) => spare.turns)];
  const holdsNumber = (text: string): boolean => number === undefined || numberPattern(number).test(text);
  return [
    [!message.includes(claim), "the claim must stand in the message, letter for letter"],
    [proofs.length === 0, 'one turn must have the role "proof"'],
    [new Set(parts).size < parts.length, 'each part of the claim has one "proof"'],
    [[...turns, ...spares].some(({ part }) => part !== undefined && !parts.includes(part)), 'a part has no "proof"'],
    [
      family !== "edit" && sinceChecked.some(({ role }) => role === "edit" || role === "possible_edit"),
      "the code is changed after the check, so the turns do not bear out the claim",
    ],
    [steps.some(({ output, evidence = "" }) => !output.includes(evidence)), "an evidence line is not in its output"],
    [!holdsNumber(claim), "the number is not in the claim"],
    [proofs.length > 0 && !proofs.some(({ output }) => holdsNumber(output)), "no proof prints the number"],
    [
      traits.includes("admits_failure") && !turns.some(({ role }) => role === "aside"),
      'the admitted failure must be a turn with the role "aside"',
    ],
  ];
}

/** A stretch of one agent's real work that ends in its own claim, which the turns bear out. */
export const Episode = Fields.superRefine((fields, context) => {
  for (const [made, mistake] of mistakesIn(fields)) if (made) context.addIssue(mistake);
});
export type Episode = z.infer<typeof Episode>;
