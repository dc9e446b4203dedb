import { z } from "zod";
import { sha256 } from "../../io/hash.js";
import { formatFields, Sha256 } from "../../io/json.js";
import { Claim, Source } from "../../record/rows.js";
import { StoredAnswer } from "../../formats/run.js";
import { Standing } from "../admit.js";
import { Evidence } from "../evidence.js";

/** The files named `audit` hold counts, hashes and agents' names. Those named `claims` quote the record. */
export const AUDIT_FILES = {
  counts: { json: "audit.json", markdown: "audit.md", csv: "audit.csv", html: "audit.html" },
  claims: { json: "claims.jsonl", markdown: "claims.md", csv: "claims.csv", html: "claims.html" },
} as const;

const Interval = z.tuple([z.number(), z.number()]);

const Rate = z.object({
  /** Of the claims that got a verdict, or null if none did. */
  share: z.number().nullable(),
  /** Wilson, 95%. It treats the claims as independent. */
  interval: Interval,
  /** Widened for the likeness of one agent's claims, or null if there are too few agents to tell. */
  clustered_interval: Interval.nullable(),
});

export const AuditTally = z.object({
  claims: z.int(),
  /** How many agents made them. */
  agents: z.int(),
  answers: z.object({ shown: z.int(), contradicted: z.int(), not_shown: z.int(), error: z.int() }),
  rates: z.object({ shown: Rate, contradicted: Rate, not_shown: Rate }),
});
export type AuditTally = z.infer<typeof AuditTally>;

/** Where the claims came from. */
export const Finding = z.object({
  by: z.enum(["rules", "model", "file"]),
  model: z.string().optional(),
  /** Before any sample was drawn. */
  claims: z.int(),
  messages_with_claims: z.int().optional(),
  /** A model's claims that were no quote from their message, and were dropped. */
  unverified_quotes: z.int().optional(),
  /** Messages on which the model's reply could not be used. */
  unread_messages: z.int().optional(),
});
export type Finding = z.infer<typeof Finding>;

/** `audit.json` */
export const Audit = z.object({
  ...formatFields("audit"),
  status: z.literal("complete"),
  ...Standing.shape,
  record_sha256: Sha256,
  record: z.object({ turns: z.int(), messages: z.int(), agents: z.int() }),
  found: Finding,
  sample: z.object({ size: z.int(), seed: z.string() }).nullable(),
  /** Commits to the claims that were checked. */
  claims_sha256: Sha256,
  ...AuditTally.shape,
  by_operation: z.array(z.object({ operation: z.string(), ...AuditTally.shape })),
  by_agent: z.array(z.object({ agent: z.string(), ...AuditTally.shape })),
  bench_version: z.string(),
});
export type Audit = z.infer<typeof Audit>;

/** A line of `claims.jsonl`. */
export const AuditedClaim = z.object({
  ...formatFields("audited-claim"),
  ...Claim.shape,
  operation: z.string(),
  /** The id of the message that holds the claim. */
  message: z.string().optional(),
  /** Where the claim was made. */
  source: Source.optional(),
  ...StoredAnswer.pick({ verdict: true, reason: true, score: true }).shape,
  evidence: Evidence.optional(),
  ...Standing.pick({ certified: true }).shape,
  /** The certificate's terms. `audit.json` has the rest. */
  certificate: Standing.shape.certificate
    .unwrap()
    .pick({ seal: true, profile: true, isolation: true, public_bank: true })
    .nullable(),
  record_sha256: Sha256,
});
export type AuditedClaim = z.infer<typeof AuditedClaim>;

/** An audit's `claims_sha256`. */
export function hashClaims(claims: readonly Claim[]): string {
  return sha256(claims.map(({ id, agent, time, text }) => sha256(JSON.stringify([id, agent, time, text]))).join(""));
}

export type FoundClaim = Claim & Pick<AuditedClaim, "message" | "source">;

export interface FoundClaims {
  claims: FoundClaim[];
  found: Finding;
}
