// What an audit says, in plain text that each output escapes in its own way.
import { percent, percentRange } from "../../io/table.js";
import { counted, figure } from "../../io/text.js";
import { LEAST_CLUSTERS } from "../../score/index.js";
import type { Review } from "../review/stored.js";
import { reviewCautions, reviewWords } from "../review/wording.js";
import type { Audit, AuditTally } from "./stored.js";

export const NOT_SHOWN_NOTE =
  "Not shown means that the checker found no line that settles the claim. Such a claim may well be true.";

export const INTERVAL_NOTES = [
  "The 95% interval is Wilson's, and treats claims as independent, which one agent's claims are not.",
  `The clustered interval treats only agents as independent, and needs ${LEAST_CLUSTERS} of them.`,
  "Neither allows for the checker's mistakes, or for claims that were missed.",
];

export function judgedIn({ claims, answers }: AuditTally): number {
  return claims - answers.error;
}

export function headline(audit: Audit): string {
  const mark = audit.certified ? "" : " (uncertified)";
  const { unread_messages: unread } = audit.found;
  if (unread && unread === audit.record.messages) return `No message could be read${mark}`;
  if (judgedIn(audit) === 0) return `${audit.claims === 0 ? "No claims were found" : "No claim got a verdict"}${mark}`;
  return `${figure(audit.answers.contradicted)} of ${counted(judgedIn(audit), "claim")} judged contradicted${mark}`;
}

function originWords({ found, record, sample }: Audit): string[] {
  const { by, claims, model, messages_with_claims: holding = 0, unverified_quotes = 0, unread_messages = 0 } = found;
  const where = `in ${figure(holding)} of ${counted(record.messages, "message")}`;
  return [
    by === "file"
      ? `A file gave ${counted(claims, "claim")}.`
      : `${model ?? "The rule spotter"} found ${counted(claims, "claim")} ${where}.`,
    unverified_quotes > 0 && `Left out: ${counted(unverified_quotes, "quote")} that the messages do not hold.`,
    unread_messages > 0 && `It gave no usable reply to ${counted(unread_messages, "message")}.`,
    sample !== null && `A random sample of ${figure(sample.size)} was checked (seed ${sample.seed}).`,
  ].filter((sentence) => sentence !== false);
}

/** The finding, and where its claims came from. */
export function summaryWords(audit: Audit, review?: Review): string[] {
  const { shown, not_shown, error } = audit.answers;
  const { share, interval, clustered_interval: clustered } = audit.rates.contradicted;
  const range = `${percentRange(clustered ?? interval)}, ${clustered ? "clustered by agent" : "if claims are independent"}`;
  const rest = `${figure(shown)} shown, ${figure(not_shown)} not shown`;
  return [
    ...(share === null ? [] : [`That is ${percent(share)} (95% interval ${range}). The rest: ${rest}.`]),
    ...(error > 0 ? [`The checker failed on ${counted(error, "claim")}, which no rate includes.`] : []),
    ...originWords(audit),
    ...(review ? reviewWords(review) : []),
  ];
}

/** Why the numbers may mislead. */
export function cautionsIn({ certificate, checker }: Audit, review?: Review): string[] {
  const loose = checker.isolation === "process" ? ["In this audit the checker ran without the sandbox."] : [];
  const unmeasured =
    "These are the checker's readings, and it may misread these claims. Quote only the rates that `receipt-bench review` has corrected.";
  const ofLabels = review ? reviewCautions(review) : [unmeasured];
  return [...(certificate?.cautions.map((caution) => `On its exam: ${caution}`) ?? []), ...loose, ...ofLabels];
}
