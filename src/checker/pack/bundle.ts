import { readFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { join, parse, resolve, sep } from "node:path";
import { pathToFileURL } from "node:url";
import type { BuildOptions, Message, OnResolveArgs, OnResolveResult, Plugin, PluginBuild } from "esbuild";
import { BenchError, required } from "../../io/errors.js";
import { packageFile } from "../../io/package.js";
import { isWithin } from "../../io/paths.js";
import { portablePath, realPath } from "../../io/files.js";
import { LIBRARY_PREFIX, type OwnFiles } from "./files.js";

const PACKAGE = realPath(packageFile(""));
const DISK = parse(PACKAGE).root;
/** What a checker gets when it imports this package, wherever it lies. */
const DOORS = new Map([
  ["receipt-bench", "src/kit.ts"],
  ["receipt-bench/checker", "src/kit.ts"],
  ["receipt-bench/model", "src/model/index.ts"],
]);
/** These decide no answer, so a change to them voids no certificate. */
const NEUTRAL = ["src/checker/contract.ts", ...DOORS.values()];
const SCRIPT = /\.[cm]?[jt]sx?$/;
const ASKS_ITS_PLACE = /import\.meta|__dirname|__filename/;

const SETTINGS = {
  bundle: true,
  write: false,
  metafile: true,
  platform: "node",
  format: "esm",
  target: "node20",
  // Packages resolve as Node would, and nothing but the hashed files shapes the bundle.
  conditions: [],
  mainFields: ["main"],
  tsconfigRaw: "{}",
  absWorkingDir: DISK,
  outfile: join(DISK, "bundle.mjs"),
  sourcemap: "inline",
  sourceRoot: pathToFileURL(DISK).href,
  sourcesContent: false,
  logLevel: "silent",
  define: { "import.meta": "__place", __dirname: "__place.dirname", __filename: "__place.filename" },
  banner: { js: 'const require = (await import("node:module")).createRequire(import.meta.url);' },
} satisfies BuildOptions;

export interface Bundle {
  code: string;
  /** The files of this package that gave it code, by identity path. */
  library: { path: string; bytes: Buffer }[];
  /** The node_modules folders from which it loads packages. */
  packages: string[];
}

/** Lets a bundled file find its staged self, through a function that the host defines. No line moves. */
function withPlace(source: string, path: string): string {
  return `var __place = receiptBenchPlace(${JSON.stringify(path)});${source.replace(/^\ufeff?#!/, "//")}`;
}

function failureOf(error: unknown): unknown {
  const messages: Message[] =
    error instanceof Error && "errors" in error && Array.isArray(error.errors) ? error.errors : [];
  const [first] = messages;
  if (!first) return error;
  if (first.detail instanceof BenchError) return first.detail;
  const place = first.location ? `${resolve(DISK, first.location.file)}:${first.location.line}` : undefined;
  const next = first.text.startsWith("Could not resolve")
    ? "Check the path, or install the package beside it."
    : undefined;
  return new BenchError("usage", `the checker cannot be loaded: ${first.text}`, { place, next });
}

class Loader implements Plugin {
  readonly name = "receipt-bench";
  readonly library = new Map<string, Buffer>();
  readonly packages = new Set<string>();

  constructor(
    private readonly own: OwnFiles,
    private readonly libraryFolders: string[],
  ) {}

  readonly setup = (build: PluginBuild): void => {
    build.onResolve({ filter: /^[^./]/ }, (args) => this.resolvePackage(build, args));
    build.onLoad({ filter: /.*/, namespace: "file" }, ({ path }) => {
      const bytes = this.isLibrary(path) ? readFileSync(path) : this.own.add(path);
      if (this.isLibrary(path)) this.library.set(path, bytes);
      const asks = SCRIPT.test(path) && ASKS_ITS_PLACE.test(bytes.toString());
      return { contents: asks ? withPlace(bytes.toString(), path) : bytes, loader: "default" };
    });
  };

  private isLibrary(path: string): boolean {
    return !this.own.has(path) && this.libraryFolders.some((folder) => isWithin(path, folder));
  }

  /** Installed packages stay outside the bundle, where their native code and data files still work. */
  private async resolvePackage(build: PluginBuild, args: OnResolveArgs): Promise<OnResolveResult | undefined> {
    const door = DOORS.get(args.path);
    if (door) return { path: join(PACKAGE, door), sideEffects: false };
    if (args.pluginData === this.name) return undefined;
    const sideEffects = !this.isLibrary(args.importer);
    if (isBuiltin(args.path)) return { external: true, sideEffects };
    const { kind, importer, resolveDir } = args;
    const { path } = await build.resolve(args.path, { kind, importer, resolveDir, pluginData: this.name });
    const at = path.indexOf(`${sep}node_modules${sep}`);
    if (at < 0) return undefined;
    this.packages.add(join(path.slice(0, at + 1), "node_modules"));
    return { path: kind.startsWith("require") ? path : pathToFileURL(path).href, external: true, sideEffects };
  }
}

/** Bundles the module `entry`. The files that it imports go into `own`, but for this package's and `builtIns`. */
export async function bundleModules(entry: string, own: OwnFiles, builtIns: boolean): Promise<Bundle> {
  const { build } = await import("esbuild");
  const folders = ["src", ...(builtIns ? ["checkers"] : [])].map((folder) => join(PACKAGE, folder));
  const loader = new Loader(own, folders);
  const plugins = [{ name: loader.name, setup: loader.setup }];
  const built = await build({ ...SETTINGS, stdin: { contents: entry, resolveDir: DISK }, plugins }).catch((error) => {
    throw failureOf(error);
  });
  const inputs = Object.values(built.metafile.outputs).flatMap((output) => Object.entries(output.inputs));
  const used = new Set(inputs.filter(([, { bytesInOutput }]) => bytesInOutput > 0).map(([at]) => resolve(DISK, at)));
  const library = [...loader.library]
    .filter(([path]) => used.has(path) && !NEUTRAL.includes(portablePath(PACKAGE, path)))
    .map(([path, bytes]) => ({ path: LIBRARY_PREFIX + portablePath(PACKAGE, path), bytes }));
  return { code: required(built.outputFiles[0], "bundle").text, library, packages: [...loader.packages] };
}

/** Takes in the local files that a JavaScript or TypeScript program imports. The program itself runs unbundled. */
export async function followScriptImports(script: string, own: OwnFiles): Promise<void> {
  const { build } = await import("esbuild");
  const setup = (inner: PluginBuild): void =>
    inner.onLoad({ filter: /.*/, namespace: "file" }, ({ path }) => {
      return { contents: own.add(path), loader: SCRIPT.test(path) || path === script ? "default" : "empty" };
    });
  const plugins = [{ name: "imports", setup }];
  await build({ ...SETTINGS, target: "esnext", entryPoints: [script], packages: "external", plugins }).catch(
    (error) => {
      throw failureOf(error);
    },
  );
}

export function isScript(path: string): boolean {
  return SCRIPT.test(path);
}
