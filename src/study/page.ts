import { groupBy } from "../io/collections.js";
import { counted, figure } from "../io/text.js";
import { examId, type PlannedExam } from "../formats/study.js";
import {
  badge,
  caution,
  heatLegend,
  heatMapHtml,
  html,
  htmlTable,
  intervalPlotHtml,
  opening,
  renderPage,
  section,
  type Html,
  type HtmlPart,
} from "../report/index.js";
import { REGENERATE } from "./documents.js";
import * as exhibits from "./exhibits.js";
import type { OpenStudy } from "./open.js";
import type { Pooled, PooledRow } from "./pool.js";
import { cautions, headline, methodsParagraphs, sizeWords } from "./wording.js";

const PAIRS_UNFOLDED = 10;
const MOST_PANELS_IN_A_ROW = 3;

export function examPagePath(exam: PlannedExam): string {
  return `exams/${examId(exam)}.html`;
}

/** Each cell carries its label for a phone, where the header row is not drawn. */
function mainRow(row: PooledRow): Html {
  const cells = exhibits.mainCells(row).map((text, at) => {
    const label = exhibits.MAIN_COLUMNS[at];
    const tone = row.passes === row.attempts ? "good" : row.passes > 0 ? "warn" : "bad";
    const alarming = (label === "failures shown" && row.failures_shown > 0) || (label === "errors" && row.errors > 0);
    const content = label === "passes" ? badge(tone, text) : at === 0 ? html`<b>${text}</b>` : text;
    return html`<td class="figure ${alarming && "bad"}" data-label="${label}">${content}</td>`;
  });
  return html`<tr>
    <th scope="row">${exhibits.markedName(row)}</th>
    ${cells}
  </tr>`;
}

function mainTable(rows: readonly PooledRow[]): Html {
  const { MAIN_COLUMNS: columns } = exhibits;
  const exams = [...groupBy(rows, ({ exam }) => exam)].map(
    ([exam, own]) =>
      html`<tbody>
        <tr class="exam-name">
          <th scope="rowgroup" colspan="${columns.length + 1}">
            ${exam} <span>${counted(Math.max(...own.map(({ n }) => n)), "case")}</span>
          </th>
        </tr>
        ${own.map(mainRow)}
      </tbody>`,
  );
  return html`<div class="card">
    <table class="pooled" aria-label="Checkers by exam">
      <thead>
        <tr>
          <th scope="col">checker</th>
          ${columns.map((name) => html`<th scope="col" class="figure">${name}</th>`)}
        </tr>
      </thead>
      ${exams}
    </table>
    <p class="note">
      ${exhibits.mainNote(rows)} Also as <a href="table.csv">CSV</a>, <a href="table.md">Markdown</a> and
      <a href="table.tex">LaTeX</a>.
    </p>
  </div>`;
}

function figureRows(rows: readonly PooledRow[]): Html[] {
  const plot = exhibits.mainFigure(rows);
  const perRow = Math.ceil(plot.panels.length / Math.ceil(plot.panels.length / MOST_PANELS_IN_A_ROW));
  const lines = groupBy(plot.panels, (panel) => Math.floor(plot.panels.indexOf(panel) / perRow));
  return [...lines.values()].map((panels) => intervalPlotHtml({ ...plot, panels }));
}

function pairCards({ pairs }: Pooled): HtmlPart {
  return exhibits.pairTables(pairs).map((table) => {
    const folded = html`<details>
      <summary>${table.title} (${table.rows.length} pairs)</summary>
      ${htmlTable(table, { titled: false })}
    </details>`;
    return html`<div class="card">${table.rows.length > PAIRS_UNFOLDED ? folded : htmlTable(table)}</div>`;
  });
}

function examLinks({ results }: OpenStudy): Html {
  const links = [...groupBy(results, ({ exam }) => examId(exam)).values()].flatMap((own) =>
    own.slice(0, 1).map(({ exam }) => {
      const passed = own.filter(({ score }) => score.status === "pass").length;
      return html`<a class="card" href="${examPagePath(exam)}"
        ><b>${exam.name}, seed ${exam.seed}</b
        ><span>${passed} of ${own.length} passed · seal ${exam.seal.slice(0, 12)}</span></a
      >`;
    }),
  );
  return html`<div class="contents"><div class="tiles">${links}</div></div>`;
}

export function studyPage(study: OpenStudy, pooled: Pooled): Promise<string> {
  const { pooled: rows } = pooled;
  const { stored, results, seal } = study;
  const [method, ...conditions] = methodsParagraphs(study, rows);
  const stack = (content: HtmlPart): Html => html`<div class="stack">${content}</div>`;
  const sections: [id: string, title: string, lead: string, body: HtmlPart][] = [
    [
      "Results",
      "Checkers by exam",
      "",
      stack([
        mainTable(rows),
        html`<div>
          ${stack(figureRows(rows))}
          <p class="note">${exhibits.FIGURE_NOTE} Also as <a href="figure.svg">SVG</a>.</p>
        </div>`,
        html`<div>${cautions(study, rows).map(caution)}</div>`,
      ]),
    ],
    [
      "Breakdown",
      "Where the misses gather",
      "Cases right over all seeds, by their truth and by how they were built.",
      stack([
        html`<div class="card">${htmlTable(exhibits.groupTable(rows))}</div>`,
        heatLegend(),
        exhibits.kindMaps(rows).map(({ map }) => heatMapHtml(map)),
      ]),
    ],
    [
      "Pairs",
      "Are the differences real?",
      "Every two checkers, paired case by case.",
      pooled.pairs.length > 0 && stack(pairCards(pooled)),
    ],
    ["Cases", "Every case", "Each exam has a page of its own, with every checker's answers.", examLinks(study)],
    [
      "Methods",
      "Methods",
      "",
      html`<div class="card methods">
        <p>${method}</p>
        ${conditions.map((text) => html`<p class="note">${text}</p>`)}
        <pre>${REGENERATE}</pre>
      </div>`,
    ],
  ];
  const shown = sections.filter(([, , , body]) => body !== false);
  const top = opening({
    headline: headline(rows),
    lead: sizeWords(study),
    facts: [
      ["plan", seal],
      ["runs", figure(results.length)],
      ["isolation", [...new Set(results.map(({ score }) => score.isolation))].join(", ")],
      ...(stored.redacted ? [["text", "redacted"] satisfies [string, string]] : []),
    ],
  });
  return renderPage({
    title: `${headline(rows)} · receipt-bench`,
    kind: "Study report",
    nav: shown.map(([label]) => ({ id: label.toLowerCase(), label })),
    body: [top, shown.map(([label, ...rest]) => section(label.toLowerCase(), ...rest))],
    styles: ["src/report/styles/exam.css", "src/study/study.css"],
  });
}
