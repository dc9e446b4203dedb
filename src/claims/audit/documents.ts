import { toCsv, type CsvValue } from "../../io/csv-out.js";
import { escapeMarkdown, markdownBlock } from "../../io/markup.js";
import { markdownTable } from "../../io/table.js";
import { oneLine, printable } from "../../io/text.js";
import { titledTable } from "../../report/terminal-table.js";
import { standingWords } from "../admit.js";
import { sourceWords } from "../evidence.js";
import type { Audit, AuditedClaim, AuditTally } from "./stored.js";
import {
  agentTable,
  cautionsIn,
  headline,
  INTERVAL_NOTES,
  LISTED,
  listedClaims,
  NOT_SHOWN_NOTE,
  operationTable,
  summaryWords,
} from "./wording.js";

export function provenance(audit: Audit): string[] {
  const cautions = cautionsIn(audit).map((caution) => `Caution: ${caution}`);
  return [standingWords(audit), ...cautions, `Record sha256 ${audit.record_sha256}`];
}

/** A finished audit for a terminal. It quotes nothing from the record. */
export function formatAudit(audit: Audit): string {
  const tables = [operationTable(audit), agentTable(audit, LISTED.terminal)].map(titledTable);
  const sections = [
    [headline(audit), ...summaryWords(audit)].join("\n"),
    ...(audit.claims === 0 ? [] : [...tables, [NOT_SHOWN_NOTE, ...INTERVAL_NOTES].join("\n")]),
    provenance(audit).join("\n"),
  ];
  return printable(sections.join("\n\n"));
}

function markdown(audit: Audit, body: string[]): string {
  const opening = [summaryWords(audit).join(" "), ...provenance(audit)].map(escapeMarkdown);
  return `${[`# ${headline(audit)}`, ...opening, ...body].join("\n\n")}\n`;
}

export function countsMarkdown(audit: Audit): string {
  const tables = [operationTable(audit), agentTable(audit, LISTED.page)].map((table) => markdownTable(table));
  return markdown(audit, [...tables, NOT_SHOWN_NOTE, INTERVAL_NOTES.join(" ")]);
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

export function claimsMarkdown(audit: Audit, claims: AuditedClaim[]): string {
  const sections = listedClaims(claims).flatMap(({ title, note, listed }) =>
    [`## ${title}`, note, ...listed.flatMap(claimMarkdown)].filter(Boolean),
  );
  return markdown(audit, sections);
}

/** Every row carries the checker's standing, so that a copied row keeps it. */
function csvWithStanding(audit: Audit, header: string[], rows: CsvValue[][]): string {
  const { certified, certificate, checker, record_sha256 } = audit;
  const standing = {
    checker: checker.name,
    standing: certified ? "certified" : "uncertified",
    exam: certificate?.seal,
    profile: certificate?.profile,
    isolation: certificate?.isolation,
    public_bank: certificate ? certificate.public_bank !== null : undefined,
    record_sha256,
  };
  return toCsv(
    [...header, ...Object.keys(standing)],
    rows.map((row) => [...row, ...Object.values(standing)]),
  );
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
  ];
  return csvWithStanding(audit, ["by", "name", ...counts, ...rate], rows);
}

export function claimsCsv(audit: Audit, claims: AuditedClaim[]): string {
  const header = "id agent time operation claim verdict reason command line turn_source claim_source";
  const rows = claims.map(({ id, agent, time, operation, text, verdict, reason, evidence, source }) => [
    ...[id, agent, time, operation, text, verdict, reason, evidence?.command, evidence?.line],
    ...[evidence?.source, source].map((place) => place && sourceWords(place)),
  ]);
  return csvWithStanding(audit, header.split(" "), rows);
}
