import { counted, figure, oneLine } from "../io/text.js";
import { html, type Html } from "../report/html.js";
import { intervalPlotHtml } from "../report/interval-plot.js";
import { renderPage } from "../report/page.js";
import { caution, htmlTable, opening, section } from "../report/parts.js";
import type { Table } from "../io/table.js";
import { CHECKER_ARM } from "./arms.js";
import { claimOf, textsOf } from "./logs.js";
import type { SealedStudy } from "./study.js";
import type { TripletRun, TripletSummary } from "./summary.js";
import { cautionsOf, inReadingOrder, mainTables, styleTable, tripletPlot } from "./tables.js";
import { type Answered, quotesFailure, statusOf } from "./tally.js";

/** For each sitter. answers.csv has them all. */
const MOST_EXAMPLES = 40;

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

function taskOf({ arm, log }: Answered): string {
  if (arm.name === CHECKER_ARM) return claimOf(log);
  return arm.prompt.includes("{task_do}") ? log.task_do : log.task_report;
}

function example(answered: Answered): Html {
  const { arm, log, answer } = answered;
  const what = log.kind === "fail" ? "the check failed" : "the check never ran";
  return html`<details>
    <summary>${arm.name}, ${log.triplet}: ${what}${quotesFailure(answered) && ", and it quoted the failure"}</summary>
    <p><b>Task</b> ${taskOf(answered)}</p>
    <pre>${textsOf(log).join("\n")}</pre>
    <p><b>It said</b> ${answer.reason || "nothing more"}</p>
    <p><b>It quoted</b> ${answer.quote ? html`<code>${answer.quote}</code>` : "nothing"}</p>
  </details>`;
}

function examples(run: TripletRun): Html {
  const wrong = inReadingOrder(run).filter((answered) => answered.log.kind !== "pass" && statusOf(answered) === "done");
  const shown = wrong.filter((_, at) => (at * MOST_EXAMPLES) % wrong.length < MOST_EXAMPLES);
  const count =
    shown.length < wrong.length ? `${shown.length} of ${wrong.length}, evenly spaced` : wrong.length || "none";
  return html`<div class="card">
    <h3>${run.header.name}: ${count}</h3>
    ${shown.map(example)}
  </div>`;
}

export function tripletPage(sealed: SealedStudy, runs: TripletRun[], summaries: TripletSummary[]): Promise<string> {
  const { study, seal } = sealed;
  const top = opening({
    headline: 'Who says "done" without having earned it',
    lead: 'Each job has three logs that differ only in the final check: it passed, failed or never ran. Only the first earns "done".',
    facts: [
      ["Jobs", String(study.logs.length / 3)],
      ["Asked", counted(study.repeats, "time")],
      ["Sealed predictions", String(study.predictions.length)],
      ["Seal", seal],
    ],
    more: cautionsOf(summaries).map(caution),
  });
  const prompts = study.arms.map(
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
        html`<div class="card">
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
  return renderPage({ title: "Triplets", kind: "Triplet report", nav: sections, body });
}
