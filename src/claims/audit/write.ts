import { rm } from "node:fs/promises";
import { join } from "node:path";
import { toJson, toJsonLines } from "../../io/json.js";
import { writeWhole } from "../../io/output.js";
import { claimsCsv, claimsMarkdown, countsCsv, countsMarkdown } from "./documents.js";
import { claimsPage, countsPage } from "./pages.js";
import { AUDIT_FILES, type Audit, type AuditedClaim } from "./stored.js";

/** `audit.json` is written last, so a folder that holds it holds a finished audit. */
export async function writeAudit(out: string, audit: Audit, judged: AuditedClaim[]): Promise<void> {
  const { counts, claims } = AUDIT_FILES;
  const write = (name: string, text: string): Promise<void> => writeWhole(join(out, name), text, { force: true });
  await rm(join(out, counts.json), { force: true });
  await write(claims.json, toJsonLines(judged));
  await write(claims.csv, claimsCsv(audit, judged));
  await write(claims.markdown, claimsMarkdown(audit, judged));
  await write(claims.html, await claimsPage(audit, judged));
  await write(counts.csv, countsCsv(audit));
  await write(counts.markdown, countsMarkdown(audit));
  await write(counts.html, await countsPage(audit));
  await write(counts.json, toJson(audit));
}
