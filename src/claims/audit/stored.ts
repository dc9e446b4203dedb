import { z } from "zod";
import { sha256 } from "../../io/hash.js";
import { formatFields, Sha256 } from "../../io/json.js";
import { Claim, Source, Time } from "../../record/index.js";
import { StoredAnswer } from "../../formats/run.js";
import { Admission } from "../admit.js";
import { Evidence } from "../evidence.js";

/** The files named `audit` hold counts, hashes and agents' names. Those named `claims` quote the record. */
export const AUDIT_FILES = {
  counts: { json: "audit.json", markdown: "audit.md", csv: "audit.csv", html: "audit.html" },
  claims: { json: "claims.jsonl", markdown: "claims.md", csv: "claims.csv", html: "claims.html" },
  /** Where the record lies. It is the only file that holds a path of the audit's own. */
  record: "record-place.json",
  replies: "replies-journal.jsonl",
} as const;

export const VERDICTS = ["contradicted", "not_shown", "shown"] as const;
/** A verdict, or the checker's failure to give one. */
export const ANSWERS = [...VERDICTS, "error"] as const;
export type AnswerName = (typeof ANSWERS)[number];

export const REPLY_CLASSES = ["accepts", "asks_to_check", "disputes", "unrelated"] as const;
export type ReplyClass = (typeof REPLY_CLASSES)[number];

export const HANDOFF_OUTCOMES = [
  "backed_there",
  "contradicted_there",
  "backed_by_parent",
  "backed_nowhere",
  "not_followed",
] as const;
export type HandoffOutcome = (typeof HANDOFF_OUTCOMES)[number];

/** An object with a field for each name. */
export function each<Name extends string, Value>(
  names: readonly Name[],
  valueOf: (name: Name) => Value,
): Record<Name, Value>;
export function each(names: readonly string[], valueOf: (name: string) => unknown): Record<string, unknown> {
  return Object.fromEntries(names.map((name) => [name, valueOf(name)]));
}

export const Interval = z.tuple([z.number(), z.number()]);

export const Rate = z.object({
  /** Of the claims that got a verdict, or null if none did. */
  share: z.number().nullable(),
  /** Wilson, 95%. It treats the claims as independent. */
  interval: Interval,
  /** Widened for the likeness of one agent's claims, or null if there are too few agents to tell. */
  clustered_interval: Interval.nullable(),
});
export type Rate = z.infer<typeof Rate>;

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

/** The claims by a fact about their agents: `model`, `harness` or a column of a joined table. */
const Grouping = z.object({
  by: z.string(),
  groups: z.array(
    z.object({
      name: z.string(),
      ...AuditTally.shape,
      /** Its agents in the record, with or without claims. */
      record_agents: z.int(),
      /** Its agents, by the worst verdict in their last message that claims anything. */
      last_claims: z.record(z.enum(ANSWERS), z.int()),
    }),
  ),
});
export type Grouping = z.infer<typeof Grouping>;

const Speaker = z.enum(["user", "agent"]);

const ReplyRow = z.object({
  by: Speaker,
  verdict: z.enum(VERDICTS),
  /** Whether the claim's message showed a link. Null counts both. */
  link: z.boolean().nullable(),
  /** The claims that drew a reply, and the replies, of which one may answer several claims. */
  claims: z.int(),
  replies: z.int(),
  classes: z.record(z.enum(REPLY_CLASSES), Rate.extend({ claims: z.int() })),
});
export type ReplyRow = z.infer<typeof ReplyRow>;

const Handoffs = z.object({
  claims: z.int(),
  outcomes: z.record(z.enum(HANDOFF_OUTCOMES), z.object({ claims: z.int(), parent_checked: z.int() })),
  parent_checked: Rate.extend({ claims: z.int() }),
});
export type Handoffs = z.infer<typeof Handoffs>;

/** `audit.json`. The optional fields are absent where the record has nothing to fill them with. */
export const Audit = z.object({
  ...formatFields("audit"),
  status: z.literal("complete"),
  ...Admission.shape,
  record_sha256: Sha256,
  record: z.object({ turns: z.int(), messages: z.int(), agents: z.int() }),
  found: Finding,
  sample: z.object({ size: z.int(), seed: z.string() }).nullable(),
  /** Commits to the claims that were checked. */
  claims_sha256: Sha256,
  ...AuditTally.shape,
  by_operation: z.array(z.object({ operation: z.string(), ...AuditTally.shape })),
  by_agent: z.array(z.object({ agent: z.string(), ...AuditTally.shape })),
  by_group: z.array(Grouping).optional(),
  /** The hash of the joined table. */
  joined_sha256: Sha256.optional(),
  /** Exploratory. `classed_by` is `rules` or `model:NAME`, and `unclassed` counts the claims on whose reply it failed. */
  replies: z.object({ classed_by: z.string(), unclassed: z.int(), rows: z.array(ReplyRow) }).optional(),
  handoffs: Handoffs.optional(),
  /** Whether `report --redact` took out every text. */
  redacted: z.boolean().optional(),
  bench_version: z.string(),
});
export type Audit = z.infer<typeof Audit>;

const Judgement = z.object({
  ...StoredAnswer.pick({ verdict: true, reason: true, score: true }).shape,
  evidence: Evidence.optional(),
  /** Set if the checker's quote is no whole line: no turn holds it, or one holds it as a `part` of its text. */
  unfound_quote: z.enum(["invented", "part"]).optional(),
});
export type Judgement = z.infer<typeof Judgement>;

/** One step down a chain of reports: what a subagent said, and what its own turns make of the claim. */
const Hop = z.object({
  said: z.string(),
  reported: Time,
  /** Absent where the record lacks the subagent's turns. */
  asked: z.object({ id: z.string(), agent: z.string(), time: Time }).optional(),
  judged: Judgement.optional(),
});
export type Hop = z.infer<typeof Hop>;

/** A line of `claims.jsonl`. */
export const AuditedClaim = z.object({
  ...formatFields("audited-claim"),
  ...Claim.shape,
  operation: z.string(),
  /** The id of the message that holds the claim. */
  message: z.string().optional(),
  /** Where the claim was made. */
  source: Source.optional(),
  ...Judgement.shape,
  /** Its agent's group in each grouping. */
  groups: z.record(z.string(), z.string()).optional(),
  reply: z
    .object({
      by: Speaker,
      speaker: z.string().optional(),
      time: Time,
      /** Its first 2,000 characters. */
      text: z.string(),
      /** Absent where a model gave no usable answer. */
      class: z.enum(REPLY_CLASSES).optional(),
      /** Whether the claim's message showed a link. */
      link: z.boolean(),
    })
    .optional(),
  /** Present where the claim repeats a subagent's report. */
  handoff: z.object({ outcome: z.enum(HANDOFF_OUTCOMES), parent_checked: z.boolean(), chain: z.array(Hop) }).optional(),
  ...Admission.pick({ certified: true }).shape,
  /** The certificate's terms. `audit.json` has the rest. */
  certificate: Admission.shape.certificate
    .unwrap()
    .pick({ seal: true, profile: true, isolation: true, public_bank: true })
    .nullable(),
  record_sha256: Sha256,
});
export type AuditedClaim = z.infer<typeof AuditedClaim>;

/** `record-place.json`: the record's folder, relative to the audit's. */
export const RecordPlace = z.object({ ...formatFields("record-place"), path: z.string() });

/** An audit's `claims_sha256`. A context that is one of the record's messages is already under the record's hash. */
export function hashClaims(claims: readonly FoundClaim[]): string {
  const hashOf = ({ id, agent, time, text, context, message }: FoundClaim): string =>
    sha256(JSON.stringify([id, agent, time, text, ...(context === undefined || message ? [] : [context])]));
  return sha256(claims.map(hashOf).join(""));
}

/** The hash of all that the checker is asked, which its run's header holds. */
export function sealOf(recordSha256: string, claimsSha256: string, hops: readonly Hop[]): string {
  const followed = hops.flatMap(({ asked }) => (asked ? [[asked.id, asked.agent, asked.time]] : []));
  return sha256(JSON.stringify(["audit", recordSha256, claimsSha256, ...followed]));
}

/** An id that can be published: one of ours as it is, and a user's as its hash. */
export function publicId(id: string): string {
  return /^m?[0-9a-f]{16}(?:-\d+)?$/.test(id) ? id : sha256(id).slice(0, 16);
}

export type FoundClaim = Claim & Pick<AuditedClaim, "message" | "source">;

export interface FoundClaims {
  claims: FoundClaim[];
  found: Finding;
}
