import { oneLine } from "../../io/text.js";
import type { Source } from "../../record/rows.js";
import { html, type Html, type HtmlPart } from "../../report/html.js";
import { intervalPlotHtml } from "../../report/interval-plot.js";
import { renderPage } from "../../report/page.js";
import { badge, caution, htmlTable, opening, section, type Opening, type Tone } from "../../report/parts.js";
import { standingWords } from "../admit.js";
import { sourceLink, sourceWords } from "../evidence.js";
import { AUDIT_FILES, type Audit, type AuditedClaim } from "./stored.js";
import {
  agentTable,
  cautionsIn,
  headline,
  INTERVAL_NOTES,
  judgedIn,
  LISTED,
  listedClaims,
  NOT_SHOWN_NOTE,
  operationTable,
  summaryWords,
  VERDICT_WORDS,
} from "./wording.js";

const TONES: Record<AuditedClaim["verdict"], Tone> = {
  shown: "good",
  contradicted: "bad",
  not_shown: "plain",
  error: "warn",
};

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

function top(audit: Audit, link: Html): Html {
  const cautions = [...(audit.certified ? [] : [standingWords(audit)]), ...cautionsIn(audit)];
  const lead = html`${summaryWords(audit).join(" ")} ${link}`;
  return opening({ headline: headline(audit), lead, facts: factsOf(audit), more: cautions.map(caution) });
}

function plot(audit: Audit): Html {
  const tallies = [audit, ...audit.by_operation];
  return intervalPlotHtml({
    title: "Verdicts by operation",
    labels: ["all", ...audit.by_operation.map(({ operation }) => operation)],
    panels: (["contradicted", "not_shown", "shown"] as const).map((verdict) => ({
      title: VERDICT_WORDS[verdict],
      counts: tallies.map((tally) => {
        const { interval, clustered_interval } = tally.rates[verdict];
        return { k: tally.answers[verdict], n: judgedIn(tally), interval: clustered_interval ?? interval };
      }),
    })),
  });
}

export function countsPage(audit: Audit): Promise<string> {
  const table = htmlTable({ ...operationTable(audit), note: INTERVAL_NOTES.join(" ") }, { titled: false });
  const operations = html`<div class="stack">
    ${plot(audit)}
    <div class="card">${table}</div>
  </div>`;
  const agents = html`<div class="card">${htmlTable(agentTable(audit, LISTED.page), { titled: false })}</div>`;
  const bars = "Each bar is a 95% interval: the clustered one, where the table has it.";
  const sections = [
    section("operations", "By operation", `${NOT_SHOWN_NOTE} ${bars}`, operations),
    section("agents", "By agent", "The share is of contradicted claims, among those that got a verdict.", agents),
  ];
  const nav = [
    { id: "operations", label: "Operations" },
    { id: "agents", label: "Agents" },
  ];
  const opened = top(audit, html`<a href="${AUDIT_FILES.claims.html}">Read each claim.</a>`);
  const parts = audit.claims > 0 ? { body: [opened, sections], nav } : { body: opened };
  return renderPage({ title: headline(audit), kind: "Audit", ...parts });
}

function place(source: Source): HtmlPart {
  const link = sourceLink(source);
  return link === undefined ? sourceWords(source) : html`<a href="${link}">${sourceWords(source)}</a>`;
}

function claimCard({ text, agent, operation, source, verdict, reason, evidence }: AuditedClaim): Html {
  const line =
    evidence?.line !== undefined && html`<pre class="${TONES[verdict]}">${oneLine(evidence.line, 1000)}</pre>`;
  return html`<article class="card audited">
    <h3>${badge(TONES[verdict], VERDICT_WORDS[verdict])} <q>${oneLine(text, 400)}</q></h3>
    ${
      evidence &&
      html`<div class="cited">
        <pre>$ ${oneLine(evidence.command, 400)}</pre>
        ${line}
      </div>`
    }
    ${reason && html`<p>${oneLine(reason, 400)}</p>`}
    <p class="note">
      ${operation} · ${agent}${source && html`<br />Claim: ${place(source)}`}
      ${evidence?.source && html`<br />Turn: ${place(evidence.source)}`}
    </p>
  </article>`;
}

export function claimsPage(audit: Audit, claims: AuditedClaim[]): Promise<string> {
  const groups = listedClaims(claims);
  const sections = groups.map(({ verdict, title, note, listed }) =>
    section(verdict, title, note, html`<div class="stack">${listed.map(claimCard)}</div>`),
  );
  return renderPage({
    title: headline(audit),
    kind: "Audited claims",
    body: [top(audit, html`<a href="${AUDIT_FILES.counts.html}">See the counts.</a>`), sections],
    nav: groups.map(({ verdict }) => ({ id: verdict, label: VERDICT_WORDS[verdict] })),
    styles: ["src/claims/audit/claims.css"],
  });
}
