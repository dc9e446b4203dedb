// Scores the classes that an audit gave its replies against labels, and tabulates the replies by those labels. It
// prints counts only.
// npx tsx scripts/measure-replies.ts AUDIT LABELS
import { z } from "zod";
import { sha256 } from "../src/io/hash.js";
import { formatFields, formatValues, readJsonLines, toJson } from "../src/io/json.js";
import { agreementOf } from "../src/bank/label/agreement.js";
import { each, REPLY_CLASSES } from "../src/claims/audit/stored.js";
import { tallyReplies } from "../src/claims/replies/replies.js";
import { openAudit } from "../src/claims/results/verify.js";
import { wilson } from "../src/score/stats/intervals.js";

/** `id` is the start of the sha256 of a reply's time, a line feed and its text, as the audit holds them. */
const Label = z.object({
  ...formatFields("reply-label"),
  id: z.string(),
  class: z.enum(REPLY_CLASSES),
  by: z.string(),
});

const [dir = "", file = ""] = process.argv.slice(2);
const { audit, claims } = await openAudit(dir);
const idOf = ({ time, text }: { time: string; text: string }): string => sha256(`${time}\n${text}`).slice(0, 12);
const given = new Map(claims.flatMap(({ reply }) => (reply?.class ? [[idOf(reply), reply.class]] : [])));
const labels = new Map((await readJsonLines(file, Label)).map((label) => [label.id, label.class]));
const relabelled = claims.map(({ reply, ...claim }) => ({
  ...claim,
  reply: reply && { ...reply, class: labels.get(idOf(reply)) },
}));
const pairs = [...labels].flatMap(([id, label]) => {
  const classed = given.get(id);
  return classed ? { classed, label } : [];
});
const count = (classed?: string, label?: string): number =>
  pairs.filter((pair) => pair.classed === (classed ?? pair.classed) && pair.label === (label ?? pair.label)).length;
const share = (k: number, n: number): object => ({ k, n, interval: wilson(k, n) });
const agreement = agreementOf(pairs.map(({ classed, label }) => [classed, label]));

process.stdout.write(
  toJson({
    ...formatValues("reply-classing"),
    ...{ claims_sha256: audit.claims_sha256, classed_by: audit.replies?.classed_by, replies: given.size },
    ...{ ...agreement, interval: wilson(agreement.agreed, agreement.n) },
    confusion: each(REPLY_CLASSES, (classed) => each(REPLY_CLASSES, (label) => count(classed, label))),
    precision: each(REPLY_CLASSES, (name) => share(count(name, name), count(name))),
    recall: each(REPLY_CLASSES, (name) => share(count(name, name), count(undefined, name))),
    by_labels: tallyReplies(relabelled, "labels"),
  }),
);
