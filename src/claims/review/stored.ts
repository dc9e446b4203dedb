import { z } from "zod";
import { formatFields, Sha256 } from "../../io/json.js";
import { ANSWERS, Audit, AuditTally, Interval, VERDICTS } from "../audit/stored.js";

/** In the audit's `review` folder. Only the first three may be shown to a labeller. */
export const REVIEW_FILES = {
  page: "review.html",
  sheet: "sheet.csv",
  sample: "sample.jsonl",
  draw: "draw.json",
  labelled: "labelled.json",
  figures: "figures.json",
} as const;
export const REVIEW_FOLDER = "review";

export const LABELS = [...VERDICTS, "not_a_claim"] as const;
export type LabelName = (typeof LABELS)[number];

/** `draw.json`. It is written before any label exists. */
export const Draw = z.object({
  ...formatFields("review-draw"),
  /** Commits to each claim's id and verdict, which make the strata. */
  verdicts_sha256: Sha256,
  /** Absent from a redacted copy. The draw follows from its hash. */
  seed: z.string().optional(),
  seed_sha256: Sha256,
  /** The first size, and each that it was enlarged to. */
  steps: z.array(z.object({ size: z.int().positive(), time: z.string() })).min(1),
  /** How many other draws from this audit were set aside for it. */
  earlier_draws: z.int(),
  strata: z.record(z.enum(ANSWERS), z.object({ claims: z.int(), drawn: z.int() })),
  /** In the order in which they are labelled. */
  ids: z.array(z.string()),
});
export type Draw = z.infer<typeof Draw>;

const LabelSet = z.object({
  by: z.string(),
  labels: z.array(z.object({ id: z.string(), label: z.enum(LABELS), note: z.string().optional() })),
});
export type LabelSet = z.infer<typeof LabelSet>;

const OtherChecker = z.object({
  name: z.string(),
  sha256: Sha256,
  answers: z.array(z.object({ id: z.string(), verdict: z.enum(ANSWERS) })),
});
export type OtherChecker = z.infer<typeof OtherChecker>;

/** `labelled.json`: the labels of drawn claims, and other checkers' verdicts on them. The figures follow from it. */
export const Labelled = z.object({
  ...formatFields("review-labels"),
  /** Where two label one claim, the earlier counts. */
  sets: z.array(LabelSet),
  /** How many labels were of claims outside the draw. */
  outside: z.int(),
  others: z.array(OtherChecker),
});
export type Labelled = z.infer<typeof Labelled>;

const Estimate = z.object({ rate: z.number().nullable(), interval: Interval });
const ByVerdict = z.record(z.enum(VERDICTS), Estimate);

/** How a checker's verdicts fare against the labels. Every estimate is of the claims that are claims. */
const CheckerFigures = z.object({
  /** Counts in the sample, by the checker's answer and then by label. They are not weighted. */
  confusion: z.record(z.enum(ANSWERS), z.record(z.enum(LABELS), z.int())),
  accuracy: Estimate,
  precision: ByVerdict,
  recall: ByVerdict,
});
export type CheckerFigures = z.infer<typeof CheckerFigures>;

/** `figures.json`, and what `review --labels --json` prints. */
export const Review = z.object({
  ...formatFields("review"),
  ...Audit.pick({ certified: true, record_sha256: true, claims_sha256: true }).shape,
  claims: z.int(),
  drawn: z.int(),
  earlier_draws: z.int(),
  labelled: z.int(),
  /** Drawn claims with no label: passed over before the last labelled one, or after it. */
  skipped: z.int(),
  not_reached: z.int(),
  outside: z.int(),
  /** `used` counts the labels that no earlier set overrides. */
  labellers: z.array(z.object({ by: z.string(), labels: z.int(), used: z.int() })),
  /** Whether there are enough agents for the intervals to allow for the likeness of one agent's claims. */
  clustered: z.boolean(),
  raw: AuditTally.shape.rates,
  /** `labels_to_halve` is how many more would halve the interval, or null if labelling every claim would not. */
  corrected: z.record(z.enum(VERDICTS), Estimate.extend({ labels_to_halve: z.int().nullable() })),
  not_a_claim: Estimate,
  ...CheckerFigures.shape,
  by_group: z.array(z.object({ by: z.string(), name: z.string(), labelled: z.int(), corrected: ByVerdict })),
  /** Each pair of labellers that share a claim. */
  agreement: z.array(
    z.object({
      a: z.string(),
      b: z.string(),
      n: z.int(),
      agreed: z.int(),
      kappa: z.number().nullable(),
      disagreements: z.array(z.object({ id: z.string(), a: z.enum(LABELS), b: z.enum(LABELS) })),
    }),
  ),
  others: z.array(z.object({ name: z.string(), sha256: Sha256, ...CheckerFigures.shape })),
});
export type Review = z.infer<typeof Review>;
