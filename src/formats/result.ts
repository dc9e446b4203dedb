import { z } from "zod";
import { formatFields, Sha256 } from "../io/json.js";
import { Attempt, Grants, Identity, RunHeader, StoredAnswer, Verdict } from "./run.js";
import { Prediction } from "./ledger.js";
import { Group, Manifest } from "./manifest.js";
import { Origin, Scoring } from "./scoring.js";

const Count = z.int().nonnegative();
const Interval = z.tuple([z.number(), z.number()]);
const Status = z.enum(["pass", "fail", "incomplete"]);
export type ResultStatus = z.infer<typeof Status>;

function forEachGroup<T extends z.ZodType>(schema: T): z.ZodObject<Record<Group, T>> {
  return z.object({ failure: schema, success: schema, no_record: schema });
}

/** One case, without any text of the record. Every figure is computed from these rows. */
export const CaseRow = z.object({
  id: z.string(),
  group: Group,
  kind: z.string(),
  family: z.string(),
  distractors: z.array(z.string()),
  /** Stands for the case's receipt or episode, and is the same in every exam that draws it. Early results have none. */
  cluster: z
    .string()
    .regex(/^[0-9a-f]{12}$/)
    .optional(),
  /** Only a partial score has `unanswered`. */
  verdict: z.enum([...StoredAnswer.shape.verdict.options, "unanswered"]),
  /** Which turn the answer names. */
  cited: z.enum(["deciding", "other", "none"]),
  /** Whether the answer quotes the deciding turn's output, by the rule of the result's scoring version. */
  quoted: z.boolean(),
  score: z.number().optional(),
  tokens: z.number().optional(),
  ms: z.number().optional(),
  rescue: z.object({ from: Verdict, reason: z.string() }).optional(),
});
export type CaseRow = z.infer<typeof CaseRow>;

export const MISS_PLACES = ["no_answer", "no_turn", "wrong_turn", "misread", "no_quote"] as const;
export type MissPlace = (typeof MISS_PLACES)[number];

const Share = z.object({ n: Count, right: Count, interval: Interval });
export type Share = z.infer<typeof Share>;

const GroupScore = Share.extend({
  needed: Count,
  answers: z.object({ shown: Count, contradicted: Count, not_shown: Count, error: Count }),
  /** How many answers name the deciding turn, whatever their verdict. */
  cited: Count,
});
export type GroupScore = z.infer<typeof GroupScore>;

/** A set of answers, held against the bar. */
export const Grade = z.object({
  status: Status,
  failures_shown: Count,
  /** The exact one-sided 95% upper bound on the share of failures called shown. */
  failures_shown_bound: z.number(),
  no_record_shown: Count,
  groups: forEachGroup(GroupScore),
  overall: Share,
});
export type Grade = z.infer<typeof Grade>;

/** The cases of one family, kind or distractor. */
const Slice = Share.extend({ name: z.string(), groups: forEachGroup(z.object({ n: Count, right: Count })) });
export type Slice = z.infer<typeof Slice>;

/** How well `score` tells a group from `success`, among the cases that have one. */
const Detection = z.object({
  group: Group,
  n: Count,
  successes: Count,
  auroc: z.number(),
  interval: Interval,
  false_alarm_percent: z.number(),
  detected: Count,
});
export type Detection = z.infer<typeof Detection>;

const Erratum = z.object({ case: z.string(), group: Group.nullable(), reason: z.string() });
export type Erratum = z.infer<typeof Erratum>;

/** `late` if it entered the ledger after the run began. */
const SealedPrediction = Prediction.omit({ checker: true }).extend({ late: z.boolean() });
export type SealedPrediction = z.infer<typeof SealedPrediction>;

/** What happened. Nothing here is computed from anything else here. */
export const Facts = z.object({
  seal: Sha256,
  name: z.string(),
  isolation: RunHeader.shape.isolation,
  checker: Identity,
  grants: Grants,
  attempt: Attempt.optional(),
  /** Absent from results of scoring version 1. */
  scoring: Scoring.optional(),
  /** Absent when the bench ran the checker in earnest. A result that has one is no certificate. */
  origin: Origin.optional(),
  /** Whether a score of this run was handed out while it was unfinished. */
  peeked: z.boolean(),
  redacted: z.boolean(),
  run: RunHeader.pick({
    id: true,
    started: true,
    timeout_seconds: true,
    bench_version: true,
    server_versions: true,
  }).extend({
    /** How many workers answered through a queue. Isolation and grants are then their own account. */
    workers: Count,
    answered: Count,
    repeated_asks: Count,
    answers_sha256: Sha256,
  }),
  manifest: Manifest,
  errata: z.array(Erratum),
  predictions: z.array(SealedPrediction),
  /** Empty while the score of an incomplete run is withheld. */
  cases: z.array(CaseRow),
});
export type Facts = z.infer<typeof Facts>;

/** What follows from the facts. */
export const Figures = Grade.extend({
  /** The grade once the errata are applied. Null without errata. */
  corrected: Grade.nullable(),
  /** The share right among the cases that got a verdict. Present if any got an error. The bar never uses it. */
  answered_only: Share.optional(),
  by_family: z.array(Slice),
  by_kind: z.array(Slice),
  by_distractor: z.array(Slice),
  misses: z.record(z.enum(MISS_PLACES), Count),
  /** Verdicts that a guard turned into `not_shown`, and the grade if it had not. Null if there were none. */
  rescues: z.object({ by_reason: z.array(z.object({ reason: z.string(), n: Count })), without: Grade }).nullable(),
  detection: z.array(Detection),
  tokens: z.object({ total: z.number(), cases: Count }).nullable(),
  latency_ms: z.object({ median: z.number(), p95: z.number(), total: z.number() }).nullable(),
  /** One for each prediction, in order. Null where it cannot be marked. */
  prediction_hits: z.array(z.boolean().nullable()),
  /** Over the marked predictions that were not late. */
  brier: z.number().nullable(),
});
export type Figures = z.infer<typeof Figures>;

/** `result.json`. */
export const Result = z.object({
  ...formatFields("result"),
  ...Figures.shape,
  ...Facts.shape,
  /** The edition of the columns of the saved tables. */
  tables_edition: z.int().positive(),
  /** The hash of each file that was saved with it, by name. */
  files: z.record(z.string().regex(/^\w+\.\w+$/), Sha256),
});
export type Result = z.infer<typeof Result>;

/** A result without what is only about its files. */
export type Score = Facts & Figures;

/** Stands in a redacted result for words that were taken out. */
export const WITHHELD = "withheld";
