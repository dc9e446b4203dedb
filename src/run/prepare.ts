import { existsSync } from "node:fs";
import { basename, resolve } from "node:path";
import { BenchError } from "../io/errors.js";
import type { Observer } from "../io/progress.js";
import { oneLine } from "../io/text.js";
import type { ModelDescription } from "../model/describe.js";
import { findLeftOut, identityOf } from "../checker/identity.js";
import { realPath } from "../io/files.js";
import { chooseIsolation } from "./process/sandbox.js";
import { spell } from "../checker/pack/command.js";
import { OwnFiles, type OwnFile } from "../checker/pack/files.js";
import { programsOf, readSource, type Part, type Source } from "../checker/pack/parts.js";
import type { CheckerSpec } from "../checker/spec.js";
import type { Grants, Identity, Isolation } from "../formats/run.js";

const TIMEOUT_SECONDS = { plain: 120, model: 900, most: 7 * 24 * 3600 };
/** The bench sets these options itself. */
const RESERVED_OPTIONS = new Map([
  ["model", "--model"],
  ["dry_run", "--dry-run"],
]);

/** A checker that has been read and hashed. None of its code has run, and it holds nothing that needs closing. */
export interface PreparedChecker {
  /** The label, or else one made from its file's name. Once a module has started, its own name takes over. */
  name: string;
  label: string | undefined;
  identity: Identity;
  isolation: Isolation;
  grants: Grants;
  timeoutSeconds: number;
  /** Of its model's server. */
  serverVersion: string | undefined;
  /** What the checker is told, with the values that the identity leaves out. */
  options: Record<string, string>;
  files: OwnFile[];
  source: Source;
  cwd: string;
}

export function partName(part: Part): string {
  if (part.kind === "module") return part.builtIn ?? basename(part.file).replace(/\.\w+$/, "");
  const { words } = part.program;
  const named = words.find((word) => word.some((piece) => typeof piece !== "string" && "file" in piece)) ?? words[0];
  const pieces = (named ?? []).filter((piece) => typeof piece !== "string").slice(-1);
  return spell(pieces, (piece) => ("file" in piece ? basename(piece.file) : piece.name));
}

function nameOf(source: Source, rule: string | undefined): string {
  if (source.kind !== "module") return partName({ kind: "command", program: source.program });
  const parts = source.parts.map(partName).join(", ");
  return source.wrapper ? `${source.wrapper === "pair" ? rule : source.wrapper}(${parts})` : parts;
}

function checkSettings(
  { options = {}, timeoutSeconds = 1, allowRead = [], allowEnv = [] }: CheckerSpec,
  cwd: string,
): void {
  const reserved = [...RESERVED_OPTIONS].find(([name]) => name in options);
  if (reserved) throw new BenchError("usage", `the option "${reserved[0]}" is set by ${reserved[1]}`);
  if (!(timeoutSeconds > 0 && timeoutSeconds <= TIMEOUT_SECONDS.most)) {
    throw new BenchError("usage", `--timeout takes seconds: more than 0, and at most ${TIMEOUT_SECONDS.most}`);
  }
  if (!allowEnv.every((name) => /^[A-Za-z_]\w*$/.test(name))) {
    throw new BenchError("usage", "--allow-env takes a variable's name alone", {
      next: "Set its value in your shell.",
    });
  }
  const missing = allowRead.find((path) => !existsSync(resolve(cwd, path)));
  if (missing !== undefined) {
    throw new BenchError("input", "--allow-read names no file or folder", { place: missing, next: "Check the path." });
  }
}

async function askServer(model: string): Promise<ModelDescription> {
  const { describeModel } = await import("../model/describe.js");
  const described = await describeModel(model);
  return { ...described, env: described.env.filter((name) => process.env[name] !== undefined) };
}

function warningsOf({ allowEnv = [], include = [] }: CheckerSpec, source: Source, identity: Identity): string[] {
  const leftOut = findLeftOut(identity);
  const unset = allowEnv.filter((name) => process.env[name] === undefined);
  const unhashed = include.length > 0 ? [] : programsOf(source).flatMap((program) => program.unhashed);
  return [
    ...unset.map((name) => `--allow-env names ${name}, which is not set.`),
    ...unhashed.map((word) => `the identity will not notice a change to "${oneLine(word)}". --include its files.`),
    ...(leftOut
      ? [`the identity keeps no path, endpoint or secret, so it will not notice a change to ${oneLine(leftOut)}.`]
      : []),
  ];
}

/** Reads a checker's files, and settles its identity, its isolation and its grants. `describe` looks up its model. */
export async function prepareChecker(
  spec: CheckerSpec,
  observer: Observer = {},
  describe = askServer,
): Promise<PreparedChecker> {
  const cwd = realPath(spec.cwd ?? ".");
  checkSettings(spec, cwd);
  const own = new OwnFiles(cwd, spec.confined ?? false);
  const [source, isolation, model] = await Promise.all([
    readSource(spec, own),
    chooseIsolation(spec.isolation ?? "auto", observer),
    spec.model === undefined ? undefined : describe(spec.model),
  ]);
  for (const path of spec.include ?? []) own.include(path, observer);
  const files = own.list();
  const identity = await identityOf(source, files, spec.options ?? {}, model);
  for (const warning of warningsOf(spec, source, identity)) observer.onWarning?.(warning);
  const label = spec.name?.trim() ? oneLine(spec.name) : undefined;
  return {
    name: label ?? nameOf(source, spec.options?.rule),
    label,
    identity,
    isolation,
    grants: {
      read: [...new Set(spec.allowRead)],
      env: [...new Set([...(spec.allowEnv ?? []), ...(model?.env ?? [])])].sort(),
      network: Boolean(spec.allowNetwork) || model !== undefined,
    },
    timeoutSeconds: spec.timeoutSeconds ?? (model ? TIMEOUT_SECONDS.model : TIMEOUT_SECONDS.plain),
    serverVersion: model?.server_version,
    options: { ...spec.options, ...(spec.model !== undefined && { model: spec.model }) },
    files,
    source,
    cwd,
  };
}
