import type { Table } from "../io/table.js";
import { listed, counted, figure } from "../io/text.js";
import { barWords, examCautions, marginWords, rightWords } from "../score/index.js";
import { browserData } from "./browser-data.js";
import { checkerCard } from "./checker-card.js";
import { pairTable, repeatWords } from "./comparison.js";
import { examTitle, headline, RANKING, rankOf, type ExamReport } from "./exams.js";
import { detectionTables, errataTables, heatMaps, intervalPlot, predictionTables } from "./exhibits.js";
import { heatLegend, heatMapHtml } from "./heat-map.js";
import { html, type Html, type HtmlPart } from "./html.js";
import { intervalPlotHtml } from "./interval-plot.js";
import { leaderboard } from "./leaderboard.js";
import { methodsParagraphs, rerunCommands } from "./methods.js";
import { renderPage } from "./page.js";
import { caution, htmlTable, opening, section } from "./parts.js";

const PAIRS_UNFOLDED = 10;

interface PageSection {
  name: string;
  /** In the masthead. */
  label?: string;
  title: string;
  lead: HtmlPart;
  body: HtmlPart;
}

function cards(tables: Table[], titled = true): HtmlPart {
  return (
    tables.length > 0 &&
    html`<div class="stack">
      ${tables.map((table) => html`<div class="card">${htmlTable(table, { titled })}</div>`)}
    </div>`
  );
}

function verdict(exam: ExamReport): Html {
  const { manifest, entrants } = exam;
  const [best] = entrants;
  const first = entrants.filter((entrant) => rankOf(entrant, exam) === 1).map(({ name }) => name);
  const leaders =
    first.length > 1
      ? `${listed(first)} tie for first of ${entrants.length}, each`
      : `First of ${entrants.length} is ${first[0]},`;
  const found =
    best &&
    (entrants.length === 1
      ? `${rightWords(best)}. ${marginWords(best, manifest.bar)}`
      : `${leaders} with ${rightWords(best)}.`);
  const errata = best?.errata.length ?? 0;
  const cautions = [
    ...examCautions(manifest),
    ...(errata > 0
      ? [
          `The exam has ${counted(errata, "erratum", "errata")}. Scores are as sealed, with the corrected ones beside them.`,
        ]
      : []),
  ];
  return opening({
    headline: headline(exam),
    lead: found,
    more: [html`<p class="terms">The bar is ${barWords(manifest.bar)}.</p>`, cautions.map(caution)],
    facts: [
      ["seal", exam.seal],
      ["profile", manifest.profile],
      ["bar", manifest.bar.name],
      ["cases", `3 × ${figure(manifest.per_group)}`],
      ["record", counted(manifest.record.turns, "turn")],
      ["bank", manifest.bank.public === null ? "custom" : `${manifest.bank.public} (public)`],
      ["isolation", [...new Set(entrants.map(({ isolation }) => isolation))].join(", ")],
    ],
  });
}

function pairs({ comparison }: ExamReport): HtmlPart {
  const count = comparison.pairs.length;
  const table = htmlTable(pairTable(comparison), { titled: false });
  return (
    count > 0 &&
    html`<div class="card">
      ${
        count > PAIRS_UNFOLDED
          ? html`<details>
              <summary>All ${count} pairs</summary>
              ${table}
            </details>`
          : table
      }
    </div>`
  );
}

function sectionsOf(exam: ExamReport): PageSection[] {
  const wide = exam.entrants.length > 6 ? "stack" : "columns";
  const size = exam.manifest.per_group;
  const hasText = exam.entrants.some(({ details }) => details);
  const [method, ...conditions] = methodsParagraphs(exam);
  const parts: PageSection[] = [
    {
      name: "leaderboard",
      label: "Leaderboard",
      title: "Leaderboard",
      lead: `${exam.entrants.length > 1 ? "Each" : "The"} checker judged ${3 * size} claims of finished work against the record: ${size} that the record contradicts, ${size} that it bears out, and ${size} that it does not settle.`,
      body: [
        leaderboard(exam),
        html`<p class="note">
          ✕ marks what breaks the bar. ≤ is the exact one-sided 95% upper bound on the true rate. ${RANKING}
        </p>`,
      ],
    },
    {
      name: "errata",
      title: "Errata",
      lead: "The seal stays. The same answers are scored again with these cases corrected.",
      body: cards(errataTables(exam)),
    },
    {
      name: "intervals",
      title: "Against the bar",
      lead: "The share right in each group, with its 95% Wilson interval. The dashed line is the bar. A hollow point falls short of it, or breaks it with cases called shown. An interval that crosses the line could land on either side in another exam.",
      body: intervalPlotHtml(intervalPlot(exam)),
    },
    {
      name: "checkers",
      label: "Checkers",
      title: "Hits and misses",
      lead: "Rows are the truth, and columns are what the checker answered. ✓ is the right verdict, ✕ is a miss, and ! is a miss that fails the bar by itself. A count opens its cases.",
      body: html`<div class="tiles">${exam.entrants.map((score, index) => checkerCard(exam, score, index))}</div>`,
    },
    {
      name: "breakdown",
      label: "Breakdown",
      title: "Where the misses gather",
      lead: "Cases right, by how the case was built and by its operation. Many cells hold only a few cases, so take them as leads.",
      body: html`<div class="stack">
        ${heatLegend()}
        <div class="${wide}">${heatMaps(exam).map(({ map }) => heatMapHtml(map))}</div>
      </div>`,
    },
    {
      name: "pairs",
      label: "Pairs",
      title: "Are the differences real?",
      lead: ["Every two checkers, paired case by case. ", repeatWords(exam.comparison).join(" ")],
      body: pairs(exam),
    },
    {
      name: "detection",
      title: "Suspicion scores",
      lead: "How well a checker's score ranks false claims above true ones, whatever its verdicts.",
      body: cards(detectionTables(exam), false),
    },
    {
      name: "predictions",
      title: "Sealed predictions",
      lead: "Statements that were written into the exam's ledger, marked against the sealed score.",
      body: cards(predictionTables(exam), false),
    },
    {
      name: "cases",
      label: "Cases",
      title: "Cases",
      lead: hasText
        ? "The most missed come first. Open one for its claim, its planted turns and every answer."
        : "The most missed come first. This report holds no text of the record or the bank.",
      body: html`<div class="card browser" data-exam="${exam.short}">
        <noscript>The case browser needs JavaScript. cases.csv holds the same rows.</noscript>
      </div>`,
    },
    {
      name: "methods",
      label: "Methods",
      title: "Methods",
      lead: "",
      body: html`<div class="card methods">
        <p>${method}</p>
        ${conditions.map((text) => html`<p class="note">${text}</p>`)}
        <pre>${rerunCommands(exam)}</pre>
      </div>`,
    },
  ];
  return parts.filter(({ body }) => body !== false);
}

function examBody(exam: ExamReport, parts: PageSection[]): Html {
  const sections = parts.map(({ name, title, lead, body }) => section(`${name}-${exam.short}`, title, lead, body));
  return html`<div class="exam" id="exam-${exam.short}">${verdict(exam)}${sections}</div>`;
}

function contents(exams: ExamReport[]): Html {
  const links = exams.map(
    (exam) =>
      html`<a class="card" href="#exam-${exam.short}"
        ><b>${headline(exam)}</b><span>${examTitle(exam)}, ${exam.manifest.bar.name} bar</span></a
      >`,
  );
  return html`<nav class="contents" aria-label="Exams">
    <p class="note">
      This report covers ${exams.length} exams. Their cases differ, so their results are never ranked together.
    </p>
    <div class="tiles">${links}</div>
  </nav>`;
}

export function examPage(exams: ExamReport[]): Promise<string> {
  const laid = exams.map((exam) => ({ exam, parts: sectionsOf(exam) }));
  const several = exams.length > 1;
  const nav = laid.flatMap(({ exam, parts }) =>
    several
      ? { id: `exam-${exam.short}`, label: `${exam.manifest.profile} ${exam.short.slice(0, 6)}` }
      : parts.flatMap(({ name, label }) => (label ? { id: `${name}-${exam.short}`, label } : [])),
  );
  return renderPage({
    title: `${several ? `${exams.length} exams` : exams.map(headline).join()} · receipt-bench`,
    kind: "Exam report",
    nav,
    body: [several && contents(exams), laid.map(({ exam, parts }) => examBody(exam, parts))],
    styles: ["exam", "browser", "case"].map((name) => `src/report/styles/${name}.css`),
    script: "src/report/browser/main.ts",
    data: browserData(exams),
  });
}
