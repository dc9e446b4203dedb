import { execFile } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { promisify } from "node:util";
import { z } from "zod";
import type { Versions } from "../../formats/run.js";
import { foldersUp, isFile, isFolder } from "../../io/files.js";
import { programsOf, type CheckerCode } from "./parts.js";
import { PYTHON, type Runtime } from "./runtime.js";

/** Programs that are known to answer `--version`, and to do nothing else then. */
const TELLS_VERSION =
  /^(node(js)?|python[\d.t]*|pypy[\d.]*|bash|zsh|deno|bun|uv|ruby|perl|php|java|julia|Rscript)(\.exe)?$/;
/** `numpy-2.1.0.dist-info` or `six-1.16.0-py3.11.egg-info` */
const DISTRIBUTION = /^([^-]+)-([^-]+?)(?:-py[\d.]+)?\.(?:dist|egg)-info$/;
const PackageJson = z.object({ name: z.string(), version: z.string() });

type Entry = [name: string, version: string];

async function runtimeVersion({ program }: Runtime): Promise<Entry[]> {
  const name = basename(program);
  if (program === process.execPath) return [["node", process.versions.node]];
  if (!TELLS_VERSION.test(name)) return [];
  const told = await promisify(execFile)(program, ["--version"], { timeout: 10_000 }).catch(() => undefined);
  const version = /\d+(\.\d+)+/.exec(`${told?.stdout}${told?.stderr}`)?.[0];
  return version === undefined ? [] : [[PYTHON.test(name) ? name.replace(/[\d.].*/, "") : name, version]];
}

/** Python can import by a computed name, so all that is installed counts. The first on its path wins. */
function pythonPackages({ searches = [] }: Runtime): Entry[] {
  const names = searches.filter(isFolder).flatMap((folder) => readdirSync(folder));
  return names.toReversed().flatMap((name): Entry[] => {
    const [, distribution, version = ""] = DISTRIBUTION.exec(name) ?? [];
    return distribution === undefined ? [] : [[distribution, version]];
  });
}

/** The package that holds a path. */
function nodePackage(path: string): Entry[] {
  const folder = foldersUp(path).find((above) => /node_modules([\\/]@[^\\/]+)?$/.test(dirname(above)));
  const file = join(folder ?? "", "package.json");
  const found = folder && isFile(file) ? PackageJson.safeParse(JSON.parse(readFileSync(file, "utf8"))).data : undefined;
  return found ? [[found.name, found.version]] : [];
}

/** The versions of what a checker runs on. They are no part of its identity. */
export async function versionsOf(code: CheckerCode): Promise<Versions> {
  const programs = programsOf(code);
  const runtimes = programs.flatMap((program) => program.runtimes);
  const imported = [code.kind === "module" ? code.compiled : { imported: [] }, ...programs].flatMap(
    (at) => at.imported,
  );
  const host: Entry[] = code.kind === "module" ? [["node", process.versions.node]] : [];
  const sorted = (entries: Entry[]): Record<string, string> =>
    Object.fromEntries([...new Map(entries)].sort(([a], [b]) => (a < b ? -1 : 1)));
  return {
    runtimes: sorted([...host, ...(await Promise.all(runtimes.map(runtimeVersion))).flat()]),
    node_packages: sorted(imported.flatMap(nodePackage)),
    python_packages: sorted(runtimes.flatMap(pythonPackages)),
  };
}

/** Such as "numpy was 2.1.0, and is 2.2.0". A package that is new is no change. */
export function versionChanges(before: Versions, after: Versions): string[] {
  return (["runtimes", "node_packages", "python_packages"] as const).flatMap((field) =>
    Object.entries(before[field])
      .filter(([name, version]) => after[field][name] !== version)
      .map(([name, version]) => `${name} was ${version}, and is ${after[field][name] ?? "missing"}`),
  );
}
