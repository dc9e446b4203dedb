import { z } from "zod";
import { formatFields, Sha256 } from "../io/json.js";
import { Origin, Scoring } from "./scoring.js";

export const Verdict = z.enum(["shown", "contradicted", "not_shown"]);

export const Identity = z.object({
  version: z.literal([1, 2]),
  /** The hash of the other fields. */
  sha256: Sha256,
  kind: z.enum(["module", "command", "batch", "answers"]),
  /** A built-in's name, a module's relative path, or a command's words with its files' paths made relative. */
  entry: z.array(z.string()),
  options: z.record(z.string(), z.string()),
  model: z.object({ name: z.string(), digest: z.string().optional(), prompt_sha256: Sha256.optional() }).optional(),
  /** From version 2: the hash of a module's compiled code. */
  code: Sha256.optional(),
  /** A `compiled` file counts through `code`. Its own hash only says which source ran. */
  files: z.array(z.object({ path: z.string(), sha256: Sha256, compiled: z.literal(true).optional() })),
});
export type Identity = z.infer<typeof Identity>;

/** What the checker was allowed beyond its own files. `env` holds names, never values. */
export const Grants = z.object({ read: z.array(z.string()), env: z.array(z.string()), network: z.boolean() });
export type Grants = z.infer<typeof Grants>;

export const Isolation = z.enum(["sandbox", "process"]);
export type Isolation = z.infer<typeof Isolation>;

const ByName = z.record(z.string(), z.string());

/** The versions of the programs and packages that the checker ran on. */
export const Versions = z.object({ runtimes: ByName, node_packages: ByName, python_packages: ByName });
export type Versions = z.infer<typeof Versions>;

/** A worker's own account of how it ran the checker. `record` says whether it had a copy of the record. */
export const WorkerReport = z.object({
  id: z.string(),
  isolation: Isolation,
  grants: Grants,
  record: z.boolean(),
  server_version: z.string().optional(),
  versions: Versions.optional(),
  bench_version: z.string(),
});
export type WorkerReport = z.infer<typeof WorkerReport>;

export const Attempt = z.object({
  /** Counted from 1, among all checkers' attempts on this exam. */
  on_exam: z.int(),
  /** Counted from 1, among the attempts of this identity on this exam. */
  by_checker: z.int(),
  score_seen: z.boolean(),
  key_revealed: z.boolean(),
  /** The hash of the attempt's entry in the ledger. */
  ledger_entry: Sha256,
});
export type Attempt = z.infer<typeof Attempt>;

/** `run.json`: who was asked what, and under which conditions. Written before the first case. */
export const RunHeader = z.object({
  ...formatFields("run"),
  /** Random. It ties the ledger's entries to this folder. */
  id: z.string(),
  /** The exam's seal, or the hash of whatever else was asked. */
  seal: Sha256,
  /** The exam's folder, relative to this one. */
  exam: z.string().optional(),
  name: z.string(),
  checker: Identity,
  /** The weakest isolation and every grant, over all commands and all workers. */
  isolation: Isolation,
  grants: Grants,
  /** The versions that the model's server reported. Verdicts can move with them, but they are no part of the identity. */
  server_versions: z.array(z.string()).optional(),
  /** As they were when the run began. Each worker reports its own. */
  versions: Versions.optional(),
  /** Present when cases went through a queue. */
  workers: z.array(WorkerReport).optional(),
  /** Absent when no ledger counts the run: an audit, a smoke test or a rerun. */
  attempt: Attempt.optional(),
  origin: Origin.optional(),
  scoring: Scoring.optional(),
  cases: z.int(),
  timeout_seconds: z.number(),
  started: z.string(),
  bench_version: z.string(),
});
export type RunHeader = z.infer<typeof RunHeader>;

/** One case's final answer. With `error`, `reason` says what went wrong. */
export const StoredAnswer = z.object({
  id: z.string(),
  verdict: z.enum([...Verdict.options, "error"]),
  turn: z.string().optional(),
  quote: z.string().optional(),
  reason: z.string().optional(),
  score: z.number().optional(),
  tokens: z.number().optional(),
  rescue: z.object({ from: Verdict, reason: z.string() }).optional(),
  ms: z.number(),
});
export type StoredAnswer = z.infer<typeof StoredAnswer>;

/** With what the checker printed during the case. Only the journal keeps that. */
export const PrintedAnswer = StoredAnswer.extend({ printed: z.string().optional() });

/** A run's folder, as read back by `readRun`. */
export interface StoredRun {
  header: RunHeader;
  /** The first answer to each case, by case id. */
  answers: Map<string, StoredAnswer>;
  /** How many times a case was asked again, after an outage or an interruption. */
  repeatedAsks: number;
}
