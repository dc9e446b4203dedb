import { join } from "node:path";
import type { Observer } from "../../io/progress.js";
import type { Claim, RecordReader, Reply, SideTable } from "../../record/index.js";
import {
  AUDIT_FILES,
  each,
  REPLY_CLASSES,
  VERDICTS,
  type Audit,
  type AuditedClaim,
  type ReplyRow,
} from "../audit/stored.js";
import { rateOf } from "../audit/tally.js";
import { replyFinder } from "./find.js";
import { classReply } from "./rules.js";

const LONGEST_KEPT = 2000;
const LINK = /\bhttps?:\/\/\S|\bwww\.\S/i;

export interface ReplyOptions extends Observer {
  /** The audit's folder. */
  out: string;
  /** A model to class the replies, in place of the rules. */
  replyModel?: string;
  concurrency?: number;
  signal?: AbortSignal;
}

/** The classed reply to each claim that drew one, by the claim's id. */
export async function repliesTo(
  claims: readonly Claim[],
  record: RecordReader,
  side: SideTable,
  options: ReplyOptions,
): Promise<Map<string, AuditedClaim["reply"]>> {
  const replyTo = replyFinder(record, side);
  const byMoment = new Map<string, Reply | undefined>();
  const found: { id: string; message: string; reply: Reply }[] = [];
  for (const claim of side.replies.length + side.handoffs.length > 0 ? claims : []) {
    const moment = `${claim.time} ${claim.agent}`;
    if (!byMoment.has(moment)) byMoment.set(moment, await replyTo(claim));
    const reply = byMoment.get(moment);
    if (reply) found.push({ id: claim.id, message: claim.context ?? claim.text, reply });
  }
  const { replyModel: model, out } = options;
  const exchanges = found.map(({ message, reply }) => ({ message, reply: reply.text }));
  const classes =
    model === undefined
      ? exchanges.map(({ reply }) => classReply(reply))
      : await (
          await import("./by-model.js")
        ).classByModel(exchanges, { ...options, model, journal: join(out, AUDIT_FILES.replies) });
  return new Map(
    found.map(({ id, message, reply: { by, speaker, time, text } }, at) => [
      id,
      { by, speaker, time, text: text.slice(0, LONGEST_KEPT), class: classes[at], link: LINK.test(message) },
    ]),
  );
}

/** The claims that drew a reply, by who replied and by verdict, and then also by whether they showed a link. */
export function tallyReplies(claims: readonly AuditedClaim[], classed_by: string): Audit["replies"] {
  const replied = claims.flatMap(({ agent, verdict, reply }) => (reply ? { ...reply, agent, verdict } : []));
  const rowOf = (by: ReplyRow["by"], verdict: ReplyRow["verdict"], link: boolean | null): ReplyRow => {
    const own = replied.filter(
      (one) => one.class && one.by === by && one.verdict === verdict && (link ?? one.link) === one.link,
    );
    const classes = each(REPLY_CLASSES, (name) => ({
      claims: own.filter((one) => one.class === name).length,
      ...rateOf(own, (one) => one.class === name),
    }));
    return {
      by,
      verdict,
      link,
      claims: own.length,
      replies: new Set(own.map(({ agent, time }) => time + agent)).size,
      classes,
    };
  };
  const rows = (["user", "agent"] as const).flatMap((by) =>
    VERDICTS.flatMap((verdict) => [null, true, false].map((link) => rowOf(by, verdict, link))),
  );
  const unclassed = replied.filter((one) => !one.class).length;
  return replied.length === 0 ? undefined : { classed_by, unclassed, rows: rows.filter((row) => row.claims > 0) };
}
