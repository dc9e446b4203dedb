// Puts a finished study among the published results: its bundle, its figure, and its table in results/README.md.
//   npx tsx scripts/publish-study.ts NAME BUNDLE
import { existsSync } from "node:fs";
import { copyFile, readFile, writeFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { packageFile } from "../src/io/package.js";
import { intervalPlotSvg } from "../src/report/interval-plot.js";
import { mainMarkdown } from "../src/study/documents.js";
import { FIGURE_NOTE, mainFigure } from "../src/study/exhibits.js";
import { openStudyFolder, poolResults, type OpenStudy } from "../src/study/index.js";
import { withUnpacked } from "../src/verify/bundle.js";

/** What results/ shows of a study. All of it comes from the bundle. */
export function exhibitsOf(name: string, study: OpenStudy): { block: string; figure: string } {
  const { pooled } = poolResults(study.results);
  const parts = [mainMarkdown(study, pooled, 4), `![${FIGURE_NOTE}](studies/${name}.svg)`, `Plan: \`${study.seal}\``];
  return {
    block: [`<!-- study: ${name} -->`, ...parts, "<!-- end -->"].join("\n\n"),
    figure: intervalPlotSvg(mainFigure(pooled)),
  };
}

async function publish(name: string, bundle: string): Promise<void> {
  const [page, base] = [packageFile("results/README.md"), packageFile(`results/studies/${name}`)];
  const text = await readFile(page, "utf8");
  const start = text.indexOf(`<!-- study: ${name} -->`);
  const end = text.indexOf("<!-- end -->", start);
  if (start < 0 || end < 0 || !existsSync(`${base}.yaml`)) {
    throw new Error(`It needs results/studies/${name}.yaml, and "<!-- study: ${name} --> <!-- end -->" in ${page}`);
  }
  const { block, figure } = exhibitsOf(name, await withUnpacked(bundle, openStudyFolder));
  await copyFile(bundle, `${base}.tar.gz`);
  await writeFile(`${base}.svg`, figure);
  await writeFile(page, text.slice(0, start) + block + text.slice(end + "<!-- end -->".length));
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const [name, bundle] = process.argv.slice(2);
  if (name === undefined || bundle === undefined) throw new Error("Usage: publish-study.ts NAME BUNDLE");
  await publish(name, bundle);
}
