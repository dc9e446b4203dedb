import { isBuiltin } from "node:module";
import { join, parse, posix, resolve, sep } from "node:path";
import { pathToFileURL } from "node:url";
import type { BuildOptions, Message, OnLoadResult, OnResolveArgs, OnResolveResult, PluginBuild } from "esbuild";
import { BenchError, required } from "../../io/errors.js";
import { realPath } from "../../io/files.js";
import { sha256 } from "../../io/hash.js";
import { packageFile } from "../../io/package.js";
import { ENTRY_POINTS, frozenLibrary, LIBRARY_PREFIX, type Library } from "../library.js";
import type { OwnFile, OwnFiles } from "./files.js";

const PACKAGE = realPath(packageFile(""));
const DISK = parse(PACKAGE).root;
/** These only pass code on, and no identity lists them. */
const UNLISTED = ["src/checker/contract.ts", "src/kit.ts", "src/model/index.ts"];
const SCRIPT = /\.[cm]?[jt]sx?$/;
const ASKS_ITS_PLACE = /import\.meta|__dirname|__filename/;
/** esbuild makes names from a file's path. Library files share this one and differ by a suffix, so they can move. */
const IN_LIBRARY = { namespace: "library", path: "receipt-bench", sideEffects: false };

const SETTINGS = {
  bundle: true,
  write: false,
  metafile: true,
  platform: "node",
  format: "esm",
  target: "node20",
  charset: "utf8",
  // Packages resolve as Node would, and nothing but the checker's files shapes the code.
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

/** A checker's modules and the library code that they use, as one script. */
export interface CompiledModules {
  code: string;
  /** The library files that gave it code, by identity path. */
  library: { path: string; bytes: Buffer }[];
  /** Every file that was read from its library: enough to build it again. */
  loaded: Map<string, string>;
  /** The node_modules folders from which it loads packages. */
  packages: string[];
  /** The file of each package that it imports. */
  imported: string[];
  /** The paths of this machine that stand in the code, and what each is on any machine. */
  localPaths: Map<string, string>;
}

/** What an entry module imports for a library's file. With `version`, it comes from that frozen library. */
export function libraryImport(path: string, version?: number): string {
  return `library:${version === undefined ? "" : `@${version}/`}${path}`;
}

/** Lets a compiled file find its staged self, through a function that the host defines. No line moves. */
function withPlace(source: string, path: string): string {
  if (!ASKS_ITS_PLACE.test(source)) return source;
  return `var __place = /* @__PURE__ */ receiptBenchPlace(${JSON.stringify(path)});${source.replace(/^\ufeff?#!/, "//")}`;
}

function explainFailure(error: unknown): never {
  const messages: Message[] =
    error instanceof Error && "errors" in error && Array.isArray(error.errors) ? error.errors : [];
  const [first] = messages;
  if (!first) throw error;
  if (first.detail instanceof BenchError) throw first.detail;
  const place = first.location ? `${resolve(DISK, first.location.file)}:${first.location.line}` : undefined;
  const next = first.text.startsWith("Could not resolve")
    ? "Check the path, or install the package beside it."
    : undefined;
  throw new BenchError("usage", `the checker cannot be loaded: ${first.text}`, { place, next });
}

class Loader {
  /** By address: a path in the library, after `@N/` if that is not the checker's own library. */
  readonly sources = new Map<string, string>();
  readonly packages = new Map<string, { file: string; name: string; folder: string }>();
  private readonly frozen = new Map<string, Promise<Library>>();

  constructor(
    private readonly own: OwnFiles,
    private readonly library: Library,
  ) {}

  readonly setup = (build: PluginBuild): void => {
    build.onResolve({ filter: /^library:/ }, ({ path }) => this.inLibrary("", path.slice("library:".length)));
    build.onResolve({ filter: /^\./, namespace: IN_LIBRARY.namespace }, ({ path, pluginData }) =>
      this.inLibrary("", posix.join(pluginData, "..", path).replace(/\.js$/, ".ts")),
    );
    build.onResolve({ filter: /^[^./]/ }, (args) => this.resolveName(build, args));
    build.onLoad({ filter: /^/, namespace: IN_LIBRARY.namespace }, ({ suffix }) => this.load(suffix.slice(1)));
    build.onLoad({ filter: /^/, namespace: "file" }, ({ path }) => {
      const bytes = this.own.add(path, SCRIPT.test(path) ? "compiled" : "as it is");
      return { contents: SCRIPT.test(path) ? withPlace(bytes.toString(), path) : bytes, loader: "default" };
    });
  };

  /** A file of the same library as the one at `neighbour`. */
  private inLibrary(neighbour: string, path: string): OnResolveResult {
    return { ...IN_LIBRARY, suffix: `?${/^@\d+\//.exec(neighbour)?.[0] ?? ""}${path}` };
  }

  private async load(address: string): Promise<OnLoadResult> {
    const [, version, path = address] = /^@(\d+)\/(.*)$/.exec(address) ?? [];
    if (version && !this.frozen.has(version)) this.frozen.set(version, frozenLibrary(Number(version)));
    const source = ((await this.frozen.get(version ?? "")) ?? this.library).read(path);
    if (source === undefined) return { errors: [{ text: `this version of receipt-bench has no ${path}` }] };
    this.sources.set(address, source);
    if (path.endsWith(".json")) return { contents: source, loader: "json" };
    return { contents: withPlace(source, ""), loader: "ts", resolveDir: PACKAGE, pluginData: address };
  }

  /** Installed packages stay outside the code, where their native parts and data files still work. */
  private async resolveName(build: PluginBuild, args: OnResolveArgs): Promise<OnResolveResult | undefined> {
    if (args.pluginData === this) return undefined;
    const sideEffects = args.namespace !== IN_LIBRARY.namespace;
    const entryPoint = ENTRY_POINTS.get(args.path);
    if (entryPoint) return this.inLibrary(sideEffects ? "" : args.pluginData, entryPoint);
    if (isBuiltin(args.path)) return { external: true, sideEffects };
    const { kind, resolveDir } = args;
    const { path: file } = await build.resolve(args.path, { kind, resolveDir, pluginData: this });
    const at = file.indexOf(`${sep}node_modules${sep}`);
    if (at < 0) return undefined;
    const path = kind.startsWith("require") ? file : pathToFileURL(file).href;
    this.packages.set(path, { file, name: args.path, folder: join(file.slice(0, at + 1), "node_modules") });
    return { path, external: true, sideEffects };
  }
}

/** Compiles the module `entry`. The files that it imports go into `own`, but for the library's. */
export async function compileModules(entry: string, own: OwnFiles, library: Library): Promise<CompiledModules> {
  const { build } = await import("esbuild");
  const { setup, sources, packages } = new Loader(own, library);
  const stdin = { contents: entry, resolveDir: DISK };
  const { metafile, outputFiles } = await build({ ...SETTINGS, stdin, plugins: [{ name: "loader", setup }] }).catch(
    explainFailure,
  );
  const { inputs, imports } = required(Object.values(metafile.outputs)[0], "output");
  const gaveCode = (address: string): boolean =>
    Boolean(inputs[`${IN_LIBRARY.namespace}:${IN_LIBRARY.path}?${address}`]?.bytesInOutput);
  return {
    code: required(outputFiles[0], "output").text,
    library: [...sources]
      .filter(([address]) => gaveCode(address) && !UNLISTED.includes(address))
      .map(([address, source]) => ({ path: LIBRARY_PREFIX + address, bytes: Buffer.from(source) })),
    loaded: new Map([...sources].filter(([address]) => !address.startsWith("@"))),
    packages: [...new Set([...packages.values()].map(({ folder }) => folder))],
    imported: imports.flatMap(({ path }) => packages.get(path)?.file ?? []),
    localPaths: new Map([
      ...Object.keys(inputs).map((label): [string, string] => [label, ""]),
      ...[...packages].map(([path, { name }]): [string, string] => [path, name]),
    ]),
  };
}

/** The hash of the code that runs, without comments, layout, types or any path of this machine. */
export async function hashCode({ code, localPaths }: CompiledModules, files: readonly OwnFile[]): Promise<string> {
  const { transform } = await import("esbuild");
  const paths = [...localPaths, ...files.map(({ origin, path }) => [origin, path])];
  const portable = paths.reduce(
    (text, [local, anywhere]) => text.replaceAll(JSON.stringify(local), () => JSON.stringify(anywhere)),
    code.slice(0, code.lastIndexOf("//# sourceMappingURL=")),
  );
  return sha256((await transform(portable, { minifyWhitespace: true, legalComments: "none" })).code);
}

/** Takes in the local files that a program imports, and gives the names of its packages. The program runs as it is. */
export async function followScriptImports(script: string, own: OwnFiles): Promise<string[]> {
  const { build } = await import("esbuild");
  const setup = (inner: PluginBuild): void =>
    inner.onLoad({ filter: /^/, namespace: "file" }, ({ path }) => {
      return { contents: own.add(path), loader: SCRIPT.test(path) || path === script ? "default" : "empty" };
    });
  const settings = { ...SETTINGS, target: "esnext", entryPoints: [script], plugins: [{ name: "imports", setup }] };
  const { metafile } = await build({ ...settings, packages: "external" }).catch(explainFailure);
  const names = Object.values(metafile.outputs).flatMap(({ imports }) => imports.map(({ path }) => path));
  return names.filter((name) => !isBuiltin(name));
}

export function isScript(path: string): boolean {
  return SCRIPT.test(path);
}
