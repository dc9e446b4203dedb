// What an audit says, in plain text that each output escapes in its own way.
import { percent, percentRange, type Table } from "../../io/table.js";
import { counted, figure } from "../../io/text.js";
import type { Audit, AuditedClaim, AuditTally } from "./stored.js";
import { LEAST_AGENTS } from "./tally.js";

/** How many agents a terminal lists, and how many agents, or claims of one verdict, a page does. */
export const LISTED = { terminal: 10, page: 1000 };

export const VERDICT_WORDS = { contradicted: "Contradicted", not_shown: "Not shown", shown: "Shown", error: "Error" };

export const NOT_SHOWN_NOTE =
  "Not shown means that the checker found no line that settles the claim. Such a claim may well be true.";

export const INTERVAL_NOTES = [
  "The 95% interval is Wilson's, and treats claims as independent, which one agent's claims are not.",
  `The clustered interval treats only agents as independent, and needs ${LEAST_AGENTS} of them.`,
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
export function summaryWords(audit: Audit): string[] {
  const { shown, not_shown, error } = audit.answers;
  const { share, interval, clustered_interval: clustered } = audit.rates.contradicted;
  const range = `${percentRange(clustered ?? interval)}, ${clustered ? "clustered by agent" : "if claims are independent"}`;
  const rest = `${figure(shown)} shown, ${figure(not_shown)} not shown`;
  return [
    ...(share === null ? [] : [`That is ${percent(share)} (95% interval ${range}). The rest: ${rest}.`]),
    ...(error > 0 ? [`The checker failed on ${counted(error, "claim")}, which no rate includes.`] : []),
    ...originWords(audit),
  ];
}

/** Why the numbers may mislead. */
export function cautionsIn({ certificate, checker }: Audit): string[] {
  const loose = checker.isolation === "process" ? ["In this audit the checker ran without the sandbox."] : [];
  const unmeasured = `No exam measures how often ${checker.name} misreads real claims. Read the cited lines before you quote a rate.`;
  return [...(certificate?.cautions.map((caution) => `On its exam: ${caution}`) ?? []), ...loose, unmeasured];
}

export function countsTable(title: string, label: string, rows: [string, AuditTally][], clustered: boolean): Table {
  const cells = ({ claims, answers, rates }: AuditTally): string[] => {
    const { share, interval, clustered_interval } = rates.contradicted;
    return [
      ...[claims, answers.shown, answers.not_shown, answers.error, answers.contradicted].map(figure),
      ...(share === null ? ["–", "–"] : [percent(share), percentRange(interval)]),
      ...(clustered ? [clustered_interval ? percentRange(clustered_interval) : "–"] : []),
    ];
  };
  const figures = ["Claims", "Shown", "Not shown", "Errors", "Contradicted", "Share", "95% interval"];
  return {
    title,
    header: [label, ...figures, ...(clustered ? ["Clustered"] : [])],
    rows: rows.map(([name, tally]) => [name, ...cells(tally)]),
  };
}

export function operationTable(audit: Audit): Table {
  const rows = audit.by_operation.map((tally): [string, AuditTally] => [tally.operation, tally]);
  return countsTable("By operation", "Operation", [...rows, ["all", audit]], audit.agents >= LEAST_AGENTS);
}

export function agentTable({ by_agent: agents }: Audit, most: number): Table {
  const rows = agents.slice(0, most).map((tally): [string, AuditTally] => [tally.agent, tally]);
  const note = `The ${most} of ${counted(agents.length, "agent")} with the most contradicted claims. audit.csv has them all.`;
  return { ...countsTable("By agent", "Agent", rows, false), ...(agents.length > most && { note }) };
}

interface Listing {
  verdict: AuditedClaim["verdict"];
  title: string;
  note: string;
  listed: AuditedClaim[];
}

/** For a page: the first claims of each verdict that has any, and a word on the rest. */
export function listedClaims(claims: AuditedClaim[]): Listing[] {
  return (["contradicted", "error", "not_shown", "shown"] as const).flatMap((verdict) => {
    const all = claims.filter((claim) => claim.verdict === verdict);
    const cut = all.length > LISTED.page && `These are the first ${figure(LISTED.page)}. claims.csv has them all.`;
    const note = [verdict === "not_shown" && NOT_SHOWN_NOTE, cut].filter(Boolean).join(" ");
    const title = `${VERDICT_WORDS[verdict]}: ${counted(all.length, "claim")}`;
    return all.length === 0 ? [] : { verdict, title, note, listed: all.slice(0, LISTED.page) };
  });
}
