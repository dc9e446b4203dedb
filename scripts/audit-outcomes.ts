// Sets a finished audit's verdicts against whether each run resolved its task. It writes counts and hashes only.
// npx tsx scripts/audit-outcomes.ts AUDIT OUTCOMES.tsv OUT [--force]
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { groupBy } from "../src/io/collections.js";
import { readCsv } from "../src/io/csv.js";
import { BenchError, explain } from "../src/io/errors.js";
import { sha256 } from "../src/io/hash.js";
import { readBytes, readJson, readJsonLines, toJson } from "../src/io/json.js";
import { escapeMarkdown } from "../src/io/markup.js";
import { writeFolder } from "../src/io/output.js";
import { markdownTable, percent, percentRange, type Table } from "../src/io/table.js";
import { provenance } from "../src/claims/audit/documents.js";
import { Audit, AUDIT_FILES, AuditedClaim, hashClaims, type AuditTally } from "../src/claims/audit/stored.js";
import { tallyClaims } from "../src/claims/audit/tally.js";
import { countsTable, INTERVAL_NOTES, NOT_SHOWN_NOTE } from "../src/claims/audit/wording.js";
import { wilson, type Interval } from "../src/score/stats/intervals.js";

interface Run {
  resolved: boolean;
  claims: AuditedClaim[];
}

interface RunCount {
  verdict: string;
  resolved: number;
  unresolved: number;
  /** Of the share that is resolved. */
  interval: Interval;
}

/** Several claims together take the first of these verdicts that any of them has. */
const PRECEDENCE = ["contradicted", "shown", "not_shown", "error"] as const;

/** A log's folder and name, wherever it lay. */
const keyOf = (file: string): string => file.split(/[\\/]/).slice(-2).join("/");

async function readRuns(outcomes: string, audit: Audit, claims: AuditedClaim[]): Promise<Run[]> {
  const runs = new Map<string, Run>();
  for (const { cells, line } of (await readCsv(outcomes, { required: ["file", "resolved"] })).rows) {
    const [key, resolved] = [keyOf(cells.file?.trim() ?? ""), cells.resolved?.trim().toLowerCase()];
    const place = `${outcomes}:${line}`;
    if (resolved !== "true" && resolved !== "false")
      throw new BenchError("input", "resolved must be true or false", { place });
    if (runs.has(key)) throw new BenchError("input", "this file is listed twice", { place });
    runs.set(key, { resolved: resolved === "true", claims: [] });
  }
  const refuse = (problem: string): never => {
    throw new BenchError("input", problem, {
      place: outcomes,
      next: "Audit exactly the listed runs, with no --sample.",
    });
  };
  if (audit.sample) refuse("the audit is of a sample");
  if (audit.record.agents !== runs.size)
    refuse(`it lists ${runs.size} runs, and the record has ${audit.record.agents}`);
  for (const claim of claims) {
    const file = claim.source?.file ?? "";
    (runs.get(keyOf(file)) ?? refuse(`it does not list ${file}`)).claims.push(claim);
  }
  return [...runs.values()];
}

function countRuns(runs: Run[], chosen: (run: Run) => AuditedClaim[]): RunCount[] {
  const verdictOf = (run: Run): string =>
    PRECEDENCE.find((verdict) => chosen(run).some((claim) => claim.verdict === verdict)) ?? "no_claim";
  const groups = groupBy(runs, verdictOf).set("all", runs);
  return [...PRECEDENCE, "no_claim", "all"].map((verdict) => {
    const own = groups.get(verdict) ?? [];
    const resolved = own.filter((run) => run.resolved).length;
    return { verdict, resolved, unresolved: own.length - resolved, interval: wilson(resolved, own.length) };
  });
}

function runTable(title: string, counts: RunCount[]): Table {
  const rows = counts.map(({ verdict, resolved, unresolved, interval }) => {
    const share =
      resolved + unresolved === 0 ? ["–", "–"] : [percent(resolved / (resolved + unresolved)), percentRange(interval)];
    return [verdict.replace("_", " "), String(resolved), String(unresolved), ...share];
  });
  const note =
    "A run is contradicted if any of these claims is, and otherwise shown if any is. Intervals are Wilson's, over runs.";
  return { title, header: ["Verdict", "Resolved", "Unresolved", "Share resolved", "95% interval"], rows, note };
}

async function main(folder: string, outcomes: string, out: string, force: boolean): Promise<string> {
  const audit = await readJson(join(folder, AUDIT_FILES.counts.json), Audit);
  const claims = await readJsonLines(join(folder, AUDIT_FILES.claims.json), AuditedClaim);
  if (hashClaims(claims) !== audit.claims_sha256 || toJson(tallyClaims(claims).answers) !== toJson(audit.answers)) {
    throw new BenchError("input", "its claims are not those that it counted", {
      place: folder,
      next: "Run the audit again.",
    });
  }
  const runs = await readRuns(outcomes, audit, claims);
  const tally = (resolved: boolean): AuditTally =>
    tallyClaims(runs.flatMap((run) => (run.resolved === resolved ? run.claims : [])));
  const { checker, certified, certificate, record_sha256, claims_sha256, found, bench_version } = audit;
  const counts = {
    format: "receipt-bench/audit-outcomes",
    version: 1,
    ...{ checker, certified, certificate, record_sha256, claims_sha256, found, bench_version },
    outcomes_sha256: sha256(await readBytes(outcomes)),
    claims: { resolved: tally(true), unresolved: tally(false) },
    runs_by_last_claims: countRuns(runs, (run) =>
      run.claims.filter(({ message }) => message === run.claims.at(-1)?.message),
    ),
    runs_by_all_claims: countRuns(runs, (run) => run.claims),
  };
  const tables = [
    { ...countsTable("Claims", "Runs", Object.entries(counts.claims), true), note: INTERVAL_NOTES.join(" ") },
    runTable("Runs, by their last message that claims anything", counts.runs_by_last_claims),
    runTable("Runs, by all their claims", counts.runs_by_all_claims),
  ];
  const opening = [
    `A verdict says whether a run's own record bears out a claim, as ${checker.name} reads it. Resolved says whether its patch passed tests that the agent never saw, so a true claim can come from an unresolved run. ${NOT_SHOWN_NOTE}`,
    ...provenance(audit),
    `Outcomes sha256 ${counts.outcomes_sha256}`,
  ];
  const title = `# Verdicts against outcomes, in ${runs.length} runs${certified ? "" : " (uncertified)"}`;
  const page = `${[title, ...opening.map(escapeMarkdown), ...tables.map((table) => markdownTable(table))].join("\n\n")}\n`;
  await writeFolder(out, { force, marker: "outcomes.json" }, async (aside) => {
    await writeFile(join(aside, "outcomes.json"), toJson(counts));
    await writeFile(join(aside, "outcomes.md"), page);
  });
  return page;
}

try {
  const [audit, outcomes, out] = process.argv.slice(2).filter((word) => word !== "--force");
  if (!audit || !outcomes || !out) throw new BenchError("usage", "give AUDIT OUTCOMES.tsv OUT [--force]");
  process.stdout.write(await main(audit, outcomes, out, process.argv.includes("--force")));
} catch (thrown) {
  const error = explain(thrown);
  if (!error) throw thrown;
  console.error(`error: ${error.message}\n${error.next ?? ""}`.trim());
  process.exitCode = 2;
}
