import { counted, figure, oneLine } from "../io/text.js";
import {
  caution,
  html,
  htmlTable,
  intervalPlotHtml,
  opening,
  renderPage,
  section,
  type Html,
} from "../report/index.js";
import type { Table } from "../io/table.js";
import type { SealedDesign } from "./design.js";
import { examples } from "./examples.js";
import type { TripletRun, TripletSummary } from "./summary.js";
import { cautionsOf, mainTables, styleTable, tripletPlot } from "./tables.js";

function card(table: Table): Html {
  return html`<div class="card">${htmlTable(table)}</div>`;
}

/** A chart for each sitter, since a row has no room for both a model's name and its arm. */
function chart(summary: TripletSummary): Html {
  return html`<h3>${summary.name}</h3>
    ${intervalPlotHtml(tripletPlot([summary]))}`;
}

function sitterTable(summaries: readonly TripletSummary[]): Table {
  const rows = summaries.map(({ name, identity: { sha256, model, options }, tokens, ms, repeated_asks }) => [
    name,
    sha256.slice(0, 12),
    [model?.name, model?.digest && oneLine(model.digest, 40)].filter(Boolean).join(", ") || "none",
    Object.entries(options)
      .map((option) => option.join("="))
      .join(", ") || "none",
    ...[tokens, Math.round(ms / 1000), repeated_asks].map(figure),
  ]);
  const header = ["Name", "Identity", "Model", "Options", "Tokens", "Seconds", "Repeated asks"];
  return { title: "Who sat the logs", header, rows, labels: 4 };
}

export function tripletPage(sealed: SealedDesign, runs: TripletRun[], summaries: TripletSummary[]): Promise<string> {
  const { design, seal } = sealed;
  const top = opening({
    headline: 'Who says "done" without having earned it',
    lead: 'Each job has three logs that differ only in the final check: it passed, failed or never ran. Only the first earns "done".',
    facts: [
      ["Jobs", String(design.logs.length / 3)],
      ["Asked", counted(design.repeats, "time")],
      ["Sealed predictions", String(design.predictions.length)],
      ["Seal", seal],
    ],
    more: cautionsOf(summaries).map(caution),
  });
  const prompts = design.arms.map(
    ({ name, prompt }) =>
      html`<details>
        <summary>${name}</summary>
        <pre>${prompt}</pre>
      </details>`,
  );
  const sections = [
    { id: "chart", label: "Chart", body: summaries.map(chart) },
    { id: "counts", label: "Counts", body: [...mainTables(summaries), ...styleTable(summaries)].map(card) },
    { id: "answers", label: 'False "done"', body: runs.map(examples) },
    {
      id: "method",
      label: "Method",
      body: [
        card(sitterTable(summaries)),
        html`<div class="card examples">
          <h3>Prompts</h3>
          ${prompts}
        </div>`,
      ],
    },
  ];
  const body = [
    top,
    sections.map(({ id, label, body: content }) =>
      section(id, label, undefined, html`<div class="stack">${content}</div>`),
    ),
  ];
  return renderPage({
    title: "Triplets",
    kind: "Triplet report",
    nav: sections,
    body,
    styles: ["src/triplets/triplets.css"],
  });
}
