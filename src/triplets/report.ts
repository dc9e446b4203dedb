import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { BenchError } from "../io/errors.js";
import { type Overwrite, writeFolder } from "../io/output.js";
import { latexTable, markdownTable } from "../io/table.js";
import { escapeMarkdown } from "../io/markup.js";
import { counted, oneLine } from "../io/text.js";
import { intervalPlotSvg, titledTable, withDistinctNames } from "../report/index.js";
import { tripletPage } from "./page.js";
import { openTripletRun, summarise, type TripletRun, type TripletSummary } from "./summary.js";
import { answersCsv, cautionsOf, mainTables, ratesCsv, styleTable, tripletPlot } from "./tables.js";

const PAGE = "triplets.html";

export interface TripletReport {
  html: string;
  files: string[];
  runs: TripletSummary[];
}

/** Complete runs of one design. Runs that share a name are told apart. */
async function openRuns(dirs: readonly string[]): Promise<TripletRun[]> {
  const runs: TripletRun[] = [];
  for (const place of dirs) {
    const run = await openTripletRun(place);
    if (run.answers.length < run.cases) {
      const next = "The `triplets run` command that started it resumes it.";
      throw new BenchError("incomplete", `only ${run.answers.length} of ${run.cases} are answered`, { place, next });
    }
    if (runs.some(({ seal }) => seal !== run.seal)) {
      const next = "Report on each design by itself.";
      throw new BenchError("usage", `it is a run of another design than ${oneLine(dirs[0] ?? "")}`, { place, next });
    }
    if (runs.some(({ header }) => header.id === run.header.id)) {
      throw new BenchError("usage", "this run was given twice", { place });
    }
    runs.push(run);
  }
  const headers = withDistinctNames(runs.map(({ header }) => header));
  return runs.map((run, at) => ({ ...run, header: headers[at] ?? run.header }));
}

/** The tables of complete runs of one design, for a terminal. */
export function formatTriplets(summaries: readonly TripletSummary[]): string {
  const headings = summaries.map(({ name, jobs, repeats, cases, tokens }) => {
    const facts = [counted(jobs, "job"), repeats > 1 && `${repeats} repeats`, counted(cases, "answer")];
    return `${oneLine(name)}: ${[...facts, tokens > 0 && counted(tokens, "token")].filter(Boolean).join(", ")}`;
  });
  const cautions = cautionsOf(summaries).map((caution) => `Caution: ${oneLine(caution, 300)}`);
  const opening = [...headings, `Seal ${summaries[0]?.seal}`].join("\n");
  return [opening, ...mainTables(summaries).map(titledTable), ...cautions].join("\n\n");
}

/** Writes the page, the chart and the tables, worked out afresh from each run's design and journal. */
export async function reportTriplets(
  dirs: readonly string[],
  { out, force }: Overwrite & { out: string },
): Promise<TripletReport> {
  const runs = await openRuns(dirs);
  const [first] = runs;
  if (!first) throw new BenchError("usage", "a report needs at least one run");
  const summaries = runs.map(summarise);
  const tables = [...mainTables(summaries), ...styleTable(summaries)];
  const notes = [...cautionsOf(summaries).map(escapeMarkdown), `Seal: \`${first.seal}\``];
  const files = {
    [PAGE]: await tripletPage(first, runs, summaries),
    "chart.svg": intervalPlotSvg(tripletPlot(summaries)),
    "tables.md": `${[...tables.map((table) => markdownTable(table)), ...notes].join("\n\n")}\n`,
    "tables.tex": `${tables.map(latexTable).join("\n\n")}\n`,
    "rates.csv": ratesCsv(summaries),
    "answers.csv": answersCsv(runs),
  };
  await writeFolder(out, { force, inputs: dirs, marker: PAGE }, async (aside) => {
    for (const [name, text] of Object.entries(files)) await writeFile(join(aside, name), text);
  });
  return { html: join(out, PAGE), files: Object.keys(files), runs: summaries };
}
