// Loading modules one by one takes most of a short command's time. So the command line and the worker threads are also
// bundled, over the files that were compiled from them. The library stays as it was compiled.
import { chmodSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { relative, resolve } from "node:path";
import { build } from "esbuild";

/** As deep as dist/io, so that `packageFile` finds the package from here too. */
const PIECES = "bundle";
/** Optional, or loaded by few commands. These stay in node_modules. */
const EXTERNAL =
  "@modelcontextprotocol/* @secretlint/* asn1js bullmq esbuild fzstd hyparquet hyparquet-compressors ioredis pkijs tar undici yauzl".split(
    " ",
  );

/** yargs lays out its help on every run, measuring each word for emoji. Ours has none, so a length will do. */
const plainHelp = {
  name: "plain-help",
  setup(inner) {
    inner.onResolve({ filter: /^string-width$/ }, ({ path, importer }) =>
      /node_modules.(yargs|cliui|wrap-ansi)\b/.test(importer) ? { path, namespace: "plain" } : undefined,
    );
    inner.onLoad({ filter: /^/, namespace: "plain" }, () => ({ contents: "export default (text) => text.length;" }));
  },
};

/** In a list of imports or exports. */
const VALUE_NAME = /(?<!type )\b(?!(?:type|as)\b)\w+/g;

/** An index.ts would put its whole folder into every command that uses one name, so each file gets only its own lines. */
const narrowIndex = {
  name: "narrow-index",
  setup(inner) {
    inner.onResolve(
      { filter: /^(\.\.\/)+(\w+|checker\/reading|report\/browser)\/index\.js$/ },
      ({ path, importer, resolveDir, kind }) =>
        importer.endsWith(".ts") && kind === "import-statement"
          ? {
              path: resolve(resolveDir, path.replace(/js$/, "ts")),
              suffix: `?${relative(".", importer)}`,
              sideEffects: false,
            }
          : undefined,
    );
    inner.onLoad({ filter: /index\.ts$/ }, ({ path, suffix }) => {
      if (!suffix) return undefined;
      const lists = readFileSync(suffix.slice(1), "utf8").match(/\{[^{}]*\}(?= from ")/g) ?? [];
      const wanted = new Set(lists.join().match(VALUE_NAME));
      const keep = (line, names) => (names.match(VALUE_NAME)?.some((name) => wanted.has(name)) ? line : "");
      return { contents: readFileSync(path, "utf8").replace(/^export (\{[^}]*\}) from .*/gm, keep), loader: "ts" };
    });
  },
};

function licenceOf(folder) {
  const file = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
  const { name, version, license, author } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));
  const text = file ? readFileSync(`${folder}/${file}`, "utf8") : `By ${author?.name ?? author}. Licence: ${license}.`;
  return `${name} ${version}\n\n${text.trim()}\n`;
}

const { metafile } = await build({
  entryPoints: [
    "src/cli/main.ts",
    "src/import/parallel/worker.ts",
    "src/import/parallel/file-worker.ts",
    "src/record/sweep-worker.ts",
  ],
  outdir: "dist",
  outbase: "src",
  chunkNames: `${PIECES}/[name]-[hash]`,
  bundle: true,
  splitting: true,
  platform: "node",
  format: "esm",
  target: "node20",
  external: EXTERNAL,
  preserveSymlinks: true,
  banner: { js: 'import { createRequire as requireAt } from "node:module"; var require = requireAt(import.meta.url);' },
  plugins: [narrowIndex, plainHelp],
  metafile: true,
  logLevel: "error",
});
chmodSync("dist/cli/main.js", 0o755);

const earlier = readdirSync(`dist/${PIECES}`).map((name) => `dist/${PIECES}/${name}`);
for (const path of earlier) if (!(path in metafile.outputs)) rmSync(path, { force: true });

const packages = Object.keys(metafile.inputs).flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []);
writeFileSync(`dist/${PIECES}/LICENCES.txt`, [...new Set(packages)].sort().map(licenceOf).join("\n---\n\n"));
