import { existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import {
  findAnswers,
  nodeRuntime,
  partName,
  programsOf,
  shippedBanks,
  spell,
  type CheckerCode,
  type Program,
  type Runtime,
} from "../../checker/index.js";
import { BenchError, explain, required } from "../../io/errors.js";
import { findOnPath, foldersUp, packageFolders, realPath } from "../../io/files.js";
import { packageFile } from "../../io/package.js";
import { isWithin } from "../../io/paths.js";
import { makeScratch } from "../../io/scratch.js";
import type { StartOptions } from "../asker.js";
import type { PreparedChecker } from "../prepare.js";
import type { Launch } from "../process/child.js";
import type { HostPlan } from "../process/host-plan.js";
import { sandboxArguments, type View } from "./bubblewrap.js";
import { environmentOf } from "./environment.js";
import { linkAround, type GrantedPath } from "./grants.js";

/** A private folder with copies of the bytes that were hashed. The checker runs from here, not from its own folder. */
export class Stage {
  readonly folder: string;
  /** The copy of the folder at which the identity's paths start. */
  readonly root: string;
  /** The granted paths that are linked in among the copies, so that a script finds them beside itself. */
  private readonly beside: GrantedPath[];
  /** The lowest folder that holds the checker's files and those paths. */
  private readonly top: string;
  private readonly places: Map<string, string>;
  private readonly runtimes: Runtime[];
  private readonly hidden: string[];

  constructor(
    private readonly checker: PreparedChecker,
    private readonly options: StartOptions,
  ) {
    const { source, files } = checker;
    this.hidden = this.findHidden();
    this.folder = realPath(makeScratch("stage"));
    const home = checker.root;
    const outermost = checker.granted.filter(
      ({ seenAt }, _, all) => !all.some((other) => other.seenAt !== seenAt && isWithin(seenAt, other.seenAt)),
    );
    this.beside = files.length > 0 ? outermost : [];
    this.top = foldersUp(home).find((above) => this.beside.every(({ seenAt }) => isWithin(seenAt, above))) ?? home;
    this.root = this.copyOf(home);
    this.places = new Map(files.map(({ origin, path }) => [origin, join(this.root, path)]));
    const named = programsOf(source).flatMap(({ runtimes }) => runtimes);
    this.runtimes = source.kind === "module" ? [...named, nodeRuntime()] : named;
    try {
      this.fill();
    } catch (error) {
      this.remove();
      throw explain(error, this.folder) ?? error;
    }
  }

  /** The checker's own process: its command, or the host of its module. */
  main(): Launch {
    const { source } = this.checker;
    if (source.kind !== "module") return { ...this.launch(this.argv(source.program)), channel: 1 };
    const host = realPath(packageFile("dist/run/process/host.js"));
    const launch = this.launch([process.execPath, host, join(this.folder, "plan.json")]);
    // An option may be a secret, so they go into no file.
    return {
      ...launch,
      env: { ...launch.env, RECEIPT_BENCH_OPTIONS: JSON.stringify(this.checker.options) },
      channel: 3,
    };
  }

  argv({ words }: Program): string[] {
    return words.map((word) =>
      spell(word, (piece) =>
        "file" in piece ? required(this.places.get(piece.file), piece.file) : piece.runtime.program,
      ),
    );
  }

  launch(argv: string[], writes: string[] = []): Launch {
    const { cwd, isolation } = this.checker;
    const scratch = isolation === "sandbox" ? "/tmp" : join(this.folder, "scratch");
    const env = environmentOf(this.checker, this.runtimes, { scratch, record: this.recordPath() });
    if (isolation === "process") return { argv, env, cwd: existsSync(cwd) ? cwd : scratch, sandboxed: false };
    const bwrap = required(findOnPath("bwrap"), "bwrap");
    return { argv: [bwrap, ...sandboxArguments(this.view(writes)), ...argv], env, cwd: "/", sandboxed: true };
  }

  remove(): void {
    rmSync(this.folder, { recursive: true, force: true, maxRetries: 3 });
  }

  private copyOf(path: string): string {
    return join(this.folder, "checker", relative(this.top, path));
  }

  private findHidden(): string[] {
    const granted = this.checker.granted.map(({ path }) => realPath(path));
    const hidden = [...(this.options.hidden ?? []), shippedBanks(), ...granted.flatMap(findAnswers)].map(realPath);
    const refused = granted.find((path) => path.endsWith(".key.json") || hidden.some((at) => isWithin(path, at)));
    if (refused === undefined) return hidden;
    throw new BenchError("usage", "--allow-read cannot open an exam, a key, a result or a shipped bank", {
      place: refused,
      next: "A checker gets the exam's record as `record`, or in the folder $RECEIPT_BENCH_RECORD.",
    });
  }

  private recordPath(): string | undefined {
    const { record } = this.options;
    if (typeof record !== "object") return undefined;
    return this.checker.isolation === "sandbox" ? join(this.folder, "record") : resolve(record.path);
  }

  private packages(): string[] {
    const { source, files } = this.checker;
    const bundled = source.kind === "module" ? source.compiled.packages : [];
    // Only a checker that loads packages is shown the ones beside it.
    const nearby = files.flatMap(({ origin }) => packageFolders(dirname(origin)));
    const beside = nearby.filter((folder) => bundled.includes(realPath(folder)));
    return [...new Set([...programsOf(source).flatMap(({ packages }) => packages), ...beside, ...bundled])];
  }

  private view(writes: string[]): View {
    const { source, cwd, grants, granted } = this.checker;
    const { record } = this.options;
    const bench = realPath(packageFile(""));
    const host =
      source.kind === "module" ? [join(bench, "dist"), join(bench, "package.json"), ...packageFolders(bench)] : [];
    const installed = [...this.runtimes.flatMap(({ reads }) => reads), ...host, ...this.packages()];
    const otherCopies = ["/usr/lib", "/usr/local/lib", ...installed].flatMap((folder) =>
      ["", "node_modules"].map((inner) => join(folder, inner, "receipt-bench", "exams")),
    );
    return {
      reads: [
        this.folder,
        ...[...installed, ...granted.map(({ path }) => path)].flatMap((path) => [path, realPath(path)]),
      ],
      writes,
      hidden: [...this.hidden, ...otherCopies],
      moved: typeof record === "object" ? [{ from: realPath(record.path), to: join(this.folder, "record") }] : [],
      links: [...this.places].map(([at, target]) => ({ at, target })),
      network: grants.network,
      cwd,
    };
  }

  private plan({ parts }: CheckerCode & { kind: "module" }): HostPlan {
    const path = this.recordPath();
    return {
      bundle: join(this.folder, "bundle.mjs"),
      parts: parts.map((part) => ({
        name: partName(part),
        argv: part.kind === "command" ? this.argv(part.program) : undefined,
      })),
      sharesTurns: parts.every(({ kind }) => kind === "built-in"),
      places: Object.fromEntries(this.places),
      record: path === undefined ? this.options.record : { path },
    };
  }

  private fill(): void {
    const { source, files } = this.checker;
    for (const name of ["checker", "record", "scratch"]) mkdirSync(join(this.folder, name));
    writeFileSync(join(this.folder, "package.json"), "{}");
    for (const { path, bytes } of files) {
      mkdirSync(dirname(join(this.root, path)), { recursive: true });
      writeFileSync(join(this.root, path), bytes, { mode: 0o755 });
    }
    const links = [join(this.folder, "checker", "node_modules"), join(this.folder, "node_modules")];
    for (const [index, packages] of this.packages().slice(0, links.length).entries()) {
      linkAround(realPath(packages), required(links[index], "link"));
    }
    for (const { path, seenAt } of this.beside) linkAround(realPath(path), this.copyOf(seenAt));
    if (source.kind !== "module") return;
    writeFileSync(join(this.folder, "bundle.mjs"), source.compiled.code);
    writeFileSync(join(this.folder, "plan.json"), JSON.stringify(this.plan(source)));
  }
}
