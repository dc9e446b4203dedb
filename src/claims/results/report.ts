import { existsSync } from "node:fs";
import { copyFile } from "node:fs/promises";
import { join } from "node:path";
import { BenchError } from "../../io/errors.js";
import { toJson } from "../../io/json.js";
import { writeFolder } from "../../io/output.js";
import { latexTable } from "../../io/table.js";
import type { ReportOptions } from "../../report/index.js";
import { countsCsv, countsMarkdown, documentTables, formatAudit } from "../audit/documents.js";
import { reviewFile, withAuditFolder } from "../audit/open.js";
import { claimsPage, countsPage } from "../audit/pages.js";
import { AUDIT_FILES, type Audit } from "../audit/stored.js";
import { jsonLines, rewrite } from "../audit/write.js";
import type { Review } from "../review/stored.js";
import { redactAudit } from "./redact.js";
import { openAudit } from "./verify.js";

const PAGE = "report.html";

export interface AuditReport {
  /** The page's path. */
  html: string;
  /** Every other file's path. */
  files: string[];
  audit: Audit;
  review?: Review;
  /** The counts, for a terminal. */
  text: string;
}

/** Writes an audit's page and tables, from the audit or its bundle. The folder is itself an audit that verifies. */
export function writeAuditReport(path: string, options: ReportOptions): Promise<AuditReport> {
  const { out, redact, force, labels: [label, ...more] = [] } = options;
  if (more.length > 0) throw new BenchError("usage", "an audit has one checker, so it takes one --label");
  return withAuditFolder(path, async (dir) => {
    const opened = await openAudit(dir);
    const named = { ...opened, audit: { ...opened.audit, checker: { ...opened.audit.checker, name: label ?? opened.audit.checker.name } } };
    const stored = redact ? redactAudit(opened, label) : named;
    const { audit, claims, draw, labelled, review } = stored;
    const { counts, claims: verdicts } = AUDIT_FILES;
    const listing = join(dir, verdicts.html);
    const files = Object.entries({
      [counts.json]: toJson(audit),
      [counts.csv]: countsCsv(audit),
      [counts.markdown]: countsMarkdown(audit, review),
      "tables.tex": `${documentTables(audit, review).map(latexTable).join("\n\n")}\n`,
      [verdicts.json]: jsonLines(claims),
      [reviewFile("", "draw")]: draw && toJson(draw),
      [reviewFile("", "labelled")]: labelled && toJson(labelled),
      [reviewFile("", "figures")]: review && toJson(review),
    }).flatMap(([name, text]) => (text === undefined ? [] : { name, text }));
    await writeFolder(out, { force, marker: PAGE, inputs: [path] }, async (aside) => {
      for (const { name, text } of files) await rewrite(join(aside, name), text);
      if (!audit.redacted && existsSync(listing)) await copyFile(listing, join(aside, verdicts.html));
      else await rewrite(join(aside, verdicts.html), await claimsPage(stored));
      await rewrite(join(aside, PAGE), await countsPage(audit, review));
      await copyFile(join(aside, PAGE), join(aside, counts.html));
    });
    const names = [...files.map(({ name }) => name), counts.html, verdicts.html];
    return { html: join(out, PAGE), files: names.map((name) => join(out, name)), audit, review, text: formatAudit(audit, review) };
  });
}
