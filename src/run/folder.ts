import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, writeFile } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { asRecorded, type KeptFile } from "../checker/index.js";
import { identityChanges } from "../formats/identity-hash.js";
import { RUN_MARKER, runFiles } from "../formats/result-layout.js";
import { readRun } from "../formats/run-journal.js";
import { RunHeader, type Identity, type StoredRun, type WorkerReport } from "../formats/run.js";
import { LATEST_SCORING } from "../formats/scoring.js";
import { BenchError } from "../io/errors.js";
import { portablePath, realPath } from "../io/files.js";
import { readJson, toJson } from "../io/json.js";
import { keepLineEnds } from "../io/line-ends.js";
import { withLock } from "../io/lock.js";
import { checkFolderIsFree, writeFolder, writeWhole, type OutputOptions, type Overwrite } from "../io/output.js";
import { packageVersion } from "../io/package.js";
import type { Observer } from "../io/progress.js";
import { oneLine } from "../io/text.js";
import type { PreparedChecker } from "./prepare.js";

/** The lock lies beside the folder, so that it also covers the folder's making and replacing. */
export async function withRunLock<T>(out: string, work: (folder: string) => Promise<T>): Promise<T> {
  const folder = realPath(out);
  await mkdir(dirname(folder), { recursive: true });
  return withLock(join(dirname(folder), `.${basename(folder)}.lock`), () => work(folder));
}

/** The checker in the version that began the run in `out`, so that an upgrade does not strand a run. */
export async function asBegun(
  checker: PreparedChecker,
  out: string,
  options: Overwrite & Observer,
): Promise<PreparedChecker> {
  const { header } = runFiles(out);
  if (options.force || !existsSync(header)) return checker;
  return asRecorded(checker, (await readJson(header, RunHeader)).checker, options);
}

/** The run that `out` holds, if it is to be resumed. A run of another checker or on other cases is refused. */
export async function findResumable(
  out: string,
  {
    seal,
    identity,
    origin,
    force,
    inputs,
  }: OutputOptions & Pick<RunHeader, "seal" | "origin"> & { identity: Identity },
): Promise<StoredRun | undefined> {
  if (force || !existsSync(runFiles(out).header)) {
    await checkFolderIsFree(out, { force, inputs, marker: RUN_MARKER });
    return undefined;
  }
  const run = await readRun(out);
  const next = "Choose another --out, or add --force to discard that run and start a new one.";
  if (run.header.seal !== seal) {
    throw new BenchError("exists", "it holds a run on another exam, or on other claims", { place: out, next });
  }
  if (run.header.origin !== origin) {
    throw new BenchError(
      "exists",
      `it holds ${run.header.origin ?? "an attempt"}, and this is ${origin ?? "an attempt"}`,
      { place: out, next },
    );
  }
  if (run.header.checker.sha256 !== identity.sha256) {
    const changes = oneLine(identityChanges(run.header.checker, identity).join(", "), 300);
    throw new BenchError("exists", `it holds a run of another checker (${changes})`, { place: out, next });
  }
  return run;
}

interface RunPlan extends Pick<RunHeader, "seal" | "exam" | "origin"> {
  checker: Pick<PreparedChecker, "name" | "identity" | "timeoutSeconds">;
  claims: readonly unknown[];
  out: string;
}

export function newHeader({ checker, claims, seal, exam, out, origin }: RunPlan): RunHeader {
  return {
    format: "receipt-bench/run",
    version: 1,
    id: randomUUID(),
    seal,
    exam: exam === undefined ? undefined : portablePath(out, realPath(exam)),
    name: checker.name,
    checker: checker.identity,
    // Each command and each worker widens these.
    isolation: "sandbox",
    grants: { read: [], env: [], network: false },
    origin,
    scoring: LATEST_SCORING,
    cases: claims.length,
    timeout_seconds: checker.timeoutSeconds,
    started: new Date().toISOString(),
    bench_version: packageVersion(),
  };
}

export async function createRun(
  out: string,
  header: RunHeader,
  files: KeptFile[],
  { force, inputs }: OutputOptions,
): Promise<void> {
  await writeFolder(out, { force, inputs, marker: RUN_MARKER }, async (aside) => {
    const places = runFiles(aside);
    await writeFile(places.header, toJson(header));
    await writeFile(places.journal, "");
    await keepLineEnds(aside);
    for (const { path, bytes } of files) {
      await mkdir(dirname(join(places.checker, path)), { recursive: true });
      await writeFile(join(places.checker, path), bytes);
    }
  });
}

export async function rewriteHeader(out: string, header: RunHeader): Promise<void> {
  await writeWhole(runFiles(out).header, toJson(header), { force: true });
}

export type Conditions = Pick<WorkerReport, "isolation" | "grants" | "server_version">;

/** The header after a further command or worker: it keeps the weakest isolation and every grant. */
export function widened(header: RunHeader, { isolation, grants, server_version: server }: Conditions): RunHeader {
  return {
    ...header,
    ...(server !== undefined && { server_versions: [...new Set([...(header.server_versions ?? []), server])] }),
    isolation: isolation === "process" ? isolation : header.isolation,
    grants: {
      read: [...new Set([...header.grants.read, ...grants.read])],
      env: [...new Set([...header.grants.env, ...grants.env])].sort(),
      network: header.grants.network || grants.network,
    },
  };
}
