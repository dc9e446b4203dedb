import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { BenchError, explain, required } from "../../io/errors.js";
import { foldersUp, isFile, isFolder, portablePath, realPath } from "../../io/files.js";
import { isWithin } from "../../io/paths.js";
import type { Observer } from "../../io/progress.js";
import { compareText } from "../../io/text.js";
import { LIBRARY_PREFIX } from "../library.js";
import { whyFileStays, whyFolderStays, whyForbidden } from "./off-limits.js";

const MAX_FILES = 2000;
const MAX_BYTES = 256 * 2 ** 20;
/** What tools leave in a folder. It differs between machines, and is no part of a checker. */
const LITTER = /^(\.git|\.DS_Store|__pycache__|node_modules|\.\w+_cache|\..+\.(lock|partial-.*))$/;

export interface OwnFile {
  /** As in the identity. */
  path: string;
  /** Where it was read from. */
  origin: string;
  bytes: Buffer;
  /** Set if the checker only imports it, so that it counts by the code that it compiles to. */
  compiled?: true;
}

/** Gathers a checker's own files. Each is read once, so the bytes that are hashed are the bytes that run. */
export class OwnFiles {
  private readonly held = new Map<string, Buffer>();
  private readonly compiled = new Set<string>();
  private readonly anchors: string[] = [];
  private size = 0;

  constructor(
    readonly cwd: string,
    readonly confined: boolean,
  ) {}

  /** Takes a file in, and gives its bytes. */
  add(origin: string, use: "compiled" | "as it is" = "as it is"): Buffer {
    if (use === "as it is") this.compiled.delete(origin);
    else if (!this.held.has(origin)) this.compiled.add(origin);
    return this.hold(origin, this.readAllowed(origin));
  }

  /** A file's bytes, unless no checker may have it. */
  readAllowed(origin: string): Buffer {
    const bytes = this.held.get(origin) ?? this.read(origin);
    const reason = whyForbidden(origin, bytes);
    if (reason) {
      const next = "Leave it out of the checker's command, imports and --include.";
      throw new BenchError("usage", `no checker may have this file: ${reason}`, { place: origin, next });
    }
    return bytes;
  }

  has(origin: string): boolean {
    return this.held.has(origin);
  }

  /** Takes in a file, or what a folder holds apart from keys, banks, exams, results and litter. */
  include(given: string, { onWarning }: Observer): void {
    const full = resolve(this.cwd, given);
    if (isFile(full)) return void this.add(join(realPath(dirname(full)), basename(full)));
    if (!isFolder(full)) {
      throw new BenchError("input", "--include names no file or folder", { place: given, next: "Check the path." });
    }
    const leave = (path: string, why: string): void => onWarning?.(`--include leaves out ${path}: ${why}.`);
    this.includeFolder(realPath(full), [], leave);
  }

  /** Makes the paths start no lower than `folder`. */
  anchor(folder: string): void {
    this.anchors.push(folder);
  }

  /** The lowest folder that holds all of the files. */
  root(): string {
    const folders = [...[...this.held.keys()].map((origin) => dirname(origin)), ...this.anchors];
    const root = foldersUp(folders[0] ?? this.cwd).find((above) => folders.every((inner) => isWithin(inner, above)));
    return required(root, "folder that holds all of the files");
  }

  /** The files, named from that folder. */
  list(): OwnFile[] {
    const root = this.root();
    const files = [...this.held].map(([origin, bytes]) => {
      const path = portablePath(root, origin);
      return { path, origin, bytes, ...(this.compiled.has(origin) && { compiled: true as const }) };
    });
    const prefix = files.some(({ path }) => path.startsWith(LIBRARY_PREFIX)) ? "own/" : "";
    return files.map((file) => ({ ...file, path: prefix + file.path })).sort((a, b) => compareText(a.path, b.path));
  }

  private includeFolder(folder: string, above: string[], leave: (path: string, why: string) => void): void {
    const why = existsSync(join(folder, "pyvenv.cfg")) ? "it is a virtual environment" : whyFolderStays(folder);
    if (why) return leave(folder, why);
    if (above.includes(realPath(folder))) return;
    for (const name of readdirSync(folder).filter((entry) => !LITTER.test(entry))) {
      const path = join(folder, name);
      if (isFolder(path)) this.includeFolder(path, [...above, realPath(folder)], leave);
      this.compiled.delete(path);
      if (!isFile(path) || this.held.has(path)) continue;
      const bytes = this.read(path);
      const reason = whyForbidden(path, bytes) ?? whyFileStays(path, bytes);
      if (reason) leave(path, reason);
      else this.hold(path, bytes);
    }
  }

  private read(origin: string): Buffer {
    if (this.confined && !isWithin(realPath(origin), this.cwd)) {
      throw new BenchError("input", "the checker reaches for a file outside its own folder", { place: origin });
    }
    try {
      if (this.held.size < MAX_FILES && this.size + statSync(origin).size <= MAX_BYTES) return readFileSync(origin);
    } catch (error) {
      throw explain(error, origin) ?? error;
    }
    throw new BenchError("limit", `a checker may have ${MAX_FILES} files and ${MAX_BYTES / 2 ** 20} MiB in all`, {
      place: origin,
      next: "Open large data with --allow-read, which neither hashes nor copies it.",
    });
  }

  private hold(origin: string, bytes: Buffer): Buffer {
    if (!this.held.has(origin)) this.size += bytes.length;
    this.held.set(origin, bytes);
    return bytes;
  }
}
