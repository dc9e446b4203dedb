import { figure } from "../../io/text.js";
import type { RecordReader } from "../../record/index.js";
import {
  caution,
  html,
  htmlTable,
  intervalPlotHtml,
  opening,
  renderPage,
  section,
  type Html,
  type HtmlPart,
  type LinkedTable,
  type Opening,
} from "../../report/index.js";
import { certifiedWords } from "../admit.js";
import type { Review } from "../review/stored.js";
import { WORDS } from "./cells.js";
import type { StoredAudit } from "./open.js";
import { auditPageData } from "./page-data.js";
import { sectionsOf } from "./sections.js";
import { AUDIT_FILES, VERDICTS, type Audit } from "./stored.js";
import { cautionsIn, headline, judgedIn, NOT_SHOWN_NOTE, summaryWords } from "./wording.js";

/** Of a longer table, the other rows are folded. */
const UNFOLDED = 25;
const STYLE = "src/claims/browser/claims.css";
export const BROWSER_STYLES = ["src/report/styles/browser.css", "src/report/styles/case.css", STYLE];

function factsOf({ checker, certificate, record_sha256 }: Audit): Opening["facts"] {
  const terms: Opening["facts"] = certificate
    ? [
        ["Exam profile", certificate.profile],
        ["Exam isolation", certificate.isolation],
        ["Bank", certificate.public_bank === null ? "private" : `public (${certificate.public_bank})`],
        ["Exam seal", certificate.seal],
      ]
    : [["Certificate", "none"]];
  return [["Checker", checker.name], ...terms, ["Record sha256", record_sha256]];
}

function top(audit: Audit, link: HtmlPart, review?: Review): Html {
  const cautions = [...(audit.certified ? [] : [certifiedWords(audit)]), ...cautionsIn(audit, review)];
  const { covers } = audit.certificate ?? {};
  const lead = html`${summaryWords(audit, review).join(" ")} ${link}`;
  return opening({
    headline: headline(audit),
    lead,
    facts: factsOf(audit),
    more: [covers && html`<p class="note">${covers}</p>`, cautions.map(caution)],
  });
}

function plot(audit: Audit): Html {
  const tallies = [audit, ...audit.by_operation];
  return intervalPlotHtml({
    title: "Verdicts by operation",
    labels: ["all", ...audit.by_operation.map(({ operation }) => operation)],
    panels: VERDICTS.map((verdict) => ({
      title: WORDS[verdict],
      counts: tallies.map((tally) => {
        const { interval, clustered_interval } = tally.rates[verdict];
        return { k: tally.answers[verdict], n: judgedIn(tally), interval: clustered_interval ?? interval };
      }),
    })),
  });
}

function tableCard(table: LinkedTable): Html {
  const part = (from: number, to?: number): LinkedTable => ({
    ...table,
    rows: table.rows.slice(from, to),
    links: table.links?.slice(from, to),
  });
  const more = table.rows.length - UNFOLDED;
  const rest = html`<details>
    <summary>${figure(more)} more rows</summary>
    ${more > 1 && htmlTable({ ...part(UNFOLDED), note: undefined }, { titled: false })}
  </details>`;
  return html`<div class="card counts">${more > 1 ? [htmlTable(part(0, UNFOLDED)), rest] : htmlTable(part(0))}</div>`;
}

export function countsPage(audit: Audit, review?: Review): Promise<string> {
  const sections = sectionsOf(audit, review);
  const drawn = sections.map(({ id, title, lead, tables }) => {
    const cards = tables.map(tableCard);
    return section(id, title, lead, html`<div class="stack">${id === "operations" && plot(audit)}${cards}</div>`);
  });
  return renderPage({
    title: headline(audit),
    kind: "Audit",
    body: [top(audit, html`<a href="${AUDIT_FILES.claims.html}">Read each claim.</a>`, review), drawn],
    nav: sections.map(({ id, title }) => ({ id, label: title })),
    styles: [STYLE],
  });
}

/** Without a record, as for a redacted audit, the page holds no turns. */
export async function claimsPage(stored: StoredAudit, record?: RecordReader): Promise<string> {
  const { audit, review } = stored;
  const browser = html`<div class="card browser">
    <noscript>This list needs JavaScript. ${AUDIT_FILES.claims.csv} holds the same claims.</noscript>
  </div>`;
  const lead = `Contradicted claims come first. Open one for its message and its turns. ${NOT_SHOWN_NOTE}`;
  return renderPage({
    title: headline(audit),
    kind: "Audited claims",
    body: [
      top(audit, html`<a href="${AUDIT_FILES.counts.html}">See the counts.</a>`, review),
      section("claims", "Claims", lead, browser),
    ],
    styles: BROWSER_STYLES,
    script: "src/claims/browser/audit.ts",
    data: await auditPageData(stored, record),
  });
}
