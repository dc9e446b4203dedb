import { toCsv, type CsvValue } from "../../io/csv-out.js";
import { escapeMarkdown, markdownBlock } from "../../io/markup.js";
import { markdownTable, type Table } from "../../io/table.js";
import { counted, figure, oneLine, printable } from "../../io/text.js";
import { titledTable } from "../../report/index.js";
import { certifiedWords } from "../admit.js";
import { sourceWords } from "../evidence.js";
import type { Review } from "../review/stored.js";
import { reviewTables } from "../review/tables.js";
import { reviewCautions, reviewWords } from "../review/wording.js";
import { WORDS } from "./cells.js";
import { sectionsOf } from "./sections.js";
import { AUDIT_FILES, type Audit, type AuditedClaim, type AuditTally } from "./stored.js";
import { cautionsIn, headline, NOT_SHOWN_NOTE, summaryWords } from "./wording.js";

/** How many rows of a table are listed: in a terminal, for a review in a terminal, and in Markdown and LaTeX. */
const LISTED = { terminal: 12, review: 40, document: 1000 };
const CSV_PIECE = 500;

export function provenance(audit: Audit, review?: Review): string[] {
  const cautions = cautionsIn(audit, review).map((caution) => `Caution: ${caution}`);
  const { covers } = audit.certificate ?? {};
  return [certifiedWords(audit), ...(covers ? [covers] : []), ...cautions, `Record sha256 ${audit.record_sha256}`];
}

function shortened(table: Table, most = LISTED.terminal): Table {
  const more = table.rows.length - most;
  if (more <= 1) return table;
  const note = `${figure(more)} more rows are in ${AUDIT_FILES.counts.html}. ${table.note ?? ""}`.trim();
  return { ...table, rows: table.rows.slice(0, most), note };
}

/** Every table of an audit, for a document. */
export function documentTables(audit: Audit, review?: Review): Table[] {
  return sectionsOf(audit, review).flatMap(({ tables }) => tables.map((table) => shortened(table, LISTED.document)));
}

/** A finished audit for a terminal. It quotes nothing from the record. */
export function formatAudit(audit: Audit, review?: Review): string {
  const tables = sectionsOf(audit, review).flatMap(({ lead, tables: own }) =>
    own
      .filter(({ detail }) => !detail)
      .map((table, at) => [titledTable(shortened(table)), ...(at === 0 && lead ? [lead] : [])].join("\n")),
  );
  const opening = [headline(audit), ...summaryWords(audit, review)].join("\n");
  return printable([opening, ...tables, provenance(audit, review).join("\n")].join("\n\n"));
}

/** A review's part of that. */
export function formatReview(audit: Audit, review: Review): string {
  const tables = reviewTables(audit, review)
    .filter(({ detail }) => !detail)
    .map((table) => titledTable(shortened(table, LISTED.review)));
  const cautions = reviewCautions(review).map((caution) => `Caution: ${caution}`);
  return printable(
    [[`${headline(audit)}.`, ...reviewWords(review)].join("\n"), ...tables, cautions.join("\n")].join("\n\n"),
  );
}

function markdownOpening(audit: Audit, review?: Review): string {
  const opening = [summaryWords(audit, review).join(" "), ...provenance(audit, review)].map(escapeMarkdown);
  return [`# ${headline(audit)}`, ...opening].join("\n\n");
}

export function countsMarkdown(audit: Audit, review?: Review): string {
  const body = sectionsOf(audit, review).flatMap(({ title, lead, tables }) => [
    `## ${title}`,
    escapeMarkdown(lead),
    ...tables.map((table) => markdownTable(shortened(table, LISTED.document), 3)),
  ]);
  return `${[markdownOpening(audit, review), ...body].filter(Boolean).join("\n\n")}\n`;
}

function claimMarkdown({ text, agent, source, evidence, reason }: AuditedClaim): string[] {
  const facts = [
    `Said by ${agent}${source ? `, in ${sourceWords(source)}` : ""}.`,
    reason && oneLine(reason, 400),
    evidence?.source && `The turn is in ${sourceWords(evidence.source)}.`,
  ];
  const turn = evidence && `$ ${oneLine(evidence.command, 400)}\n${oneLine(evidence.line ?? "", 1000)}`.trim();
  return [
    `### ${escapeMarkdown(oneLine(text, 400))}`,
    escapeMarkdown(facts.filter(Boolean).join(" ")),
    ...(turn ? [markdownBlock(turn)] : []),
  ];
}

export function* claimsMarkdown(audit: Audit, claims: AuditedClaim[]): Generator<string> {
  yield `${markdownOpening(audit)}\n`;
  for (const verdict of ["contradicted", "error", "not_shown", "shown"] as const) {
    const own = claims.filter((claim) => claim.verdict === verdict);
    if (own.length > 0) yield `\n## ${WORDS[verdict]}: ${counted(own.length, "claim")}\n`;
    if (own.length > 0 && verdict === "not_shown") yield `\n${NOT_SHOWN_NOTE}\n`;
    for (const claim of own) yield `\n${claimMarkdown(claim).join("\n\n")}\n`;
  }
}

/** Every row carries the checker's standing, so that a copied row keeps it. */
function standingCells({ certified, certificate, checker, record_sha256 }: Audit): Record<string, CsvValue> {
  return {
    checker: checker.name,
    standing: certified ? "certified" : "uncertified",
    exam: certificate?.seal,
    profile: certificate?.profile,
    isolation: certificate?.isolation,
    public_bank: certificate ? certificate.public_bank !== null : undefined,
    record_sha256,
  };
}

export function countsCsv(audit: Audit): string {
  const row = (by: string, name: string, { claims, agents, answers, rates }: AuditTally): CsvValue[] => {
    const { share, interval, clustered_interval: clustered } = rates.contradicted;
    const counts = [claims, agents, answers.shown, answers.contradicted, answers.not_shown, answers.error];
    return [by, name, ...counts, share, ...interval, clustered?.[0], clustered?.[1]];
  };
  const counts = ["claims", "agents", "shown", "contradicted", "not_shown", "error"];
  const rate = ["contradicted_share", "low", "high", "clustered_low", "clustered_high"];
  const rows = [
    row("all", "all", audit),
    ...audit.by_operation.map((tally) => row("operation", tally.operation, tally)),
    ...audit.by_agent.map((tally) => row("agent", tally.agent, tally)),
    ...(audit.by_group ?? []).flatMap(({ by, groups }) => groups.map((tally) => row(by, tally.name, tally))),
  ];
  const standing = standingCells(audit);
  return toCsv(
    ["by", "name", ...counts, ...rate, ...Object.keys(standing)],
    rows.map((cells) => [...cells, ...Object.values(standing)]),
  );
}

/** In pieces, since all the claims together may be longer than a string can be. */
export function* claimsCsv(audit: Audit, claims: AuditedClaim[]): Generator<string> {
  const standing = standingCells(audit);
  const groupings = (audit.by_group ?? []).map(({ by }) => by);
  const header = [
    ..."id agent time operation claim verdict reason command line turn_source claim_source".split(" "),
    ...Object.keys(standing),
    ...["reply", "reply_by", "handoff", "parent_checked", ...groupings.map((by) => `by_${by}`)],
  ];
  const row = ({
    id,
    agent,
    time,
    operation,
    text,
    verdict,
    reason,
    evidence,
    source,
    ...more
  }: AuditedClaim): CsvValue[] => [
    ...[id, agent, time, operation, text, verdict, reason, evidence?.command, evidence?.line],
    ...[evidence?.source, source].map((place) => place && sourceWords(place)),
    ...Object.values(standing),
    ...[more.reply?.class, more.reply?.by, more.handoff?.outcome, more.handoff?.parent_checked],
    ...groupings.map((by) => more.groups?.[by]),
  ];
  const heading = toCsv(header, []);
  yield heading;
  for (let at = 0; at < claims.length; at += CSV_PIECE) {
    yield toCsv(header, claims.slice(at, at + CSV_PIECE).map(row)).slice(heading.length);
  }
}
