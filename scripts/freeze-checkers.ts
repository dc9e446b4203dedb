// Freezes the built-in checkers and the kit as NAME@VERSION, in checkers/frozen/VERSION.json.gz.
//   npx tsx scripts/freeze-checkers.ts VERSION [CHECKOUT]
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { build } from "esbuild";
import { ENTRY_POINTS, frozenFile } from "../src/checker/library.js";
import { libraryBytes } from "../src/formats/library.js";

const [version = "", checkout = "."] = process.argv.slice(2);
if (!/^[1-9]\d*$/.test(version)) throw new Error("Usage: freeze-checkers.ts VERSION [CHECKOUT]");
const root = resolve(checkout);
const read = (path: string): string => readFileSync(join(root, path), "utf8");

const builtIns = readdirSync(join(root, "checkers")).map((name) =>
  name.endsWith(".ts") ? `checkers/${name}` : `checkers/${name}/index.ts`,
);
const { metafile } = await build({
  entryPoints: [...new Set([...ENTRY_POINTS.values(), ...builtIns])].filter((path) => existsSync(join(root, path))),
  absWorkingDir: root,
  bundle: true,
  packages: "external",
  platform: "node",
  format: "esm",
  tsconfigRaw: "{}",
  outdir: "unwritten",
  write: false,
  metafile: true,
});
const files = new Map(Object.keys(metafile.inputs).map((path) => [path, read(path)]));
const release: string = JSON.parse(read("package.json")).version;
// A released version never changes, so this refuses to replace one.
writeFileSync(frozenFile(Number(version)), libraryBytes(files, release), { flag: "wx" });
console.log(`Froze ${files.size} files of receipt-bench ${release} as version ${version}.`);
