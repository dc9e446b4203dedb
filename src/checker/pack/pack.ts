import type { Identity } from "../../formats/run.js";
import { realPath } from "../../io/files.js";
import type { Observer } from "../../io/progress.js";
import { oneLine } from "../../io/text.js";
import { identityOf, type NamedModel } from "../identity.js";
import { frozenLibrary, frozenVersions, LIVE_LIBRARY, type Library } from "../library.js";
import type { CheckerSpec } from "../spec.js";
import { hashCode } from "./compile.js";
import { OwnFiles, type OwnFile } from "./files.js";
import { nameOf, readCode, type CheckerCode } from "./parts.js";
import { readPrompts, type PromptFile } from "./prompts.js";

/** A checker that has been read and hashed. None of its code has run, and it holds nothing that needs closing. */
export interface PackedChecker {
  spec: CheckerSpec;
  /** The label, or else one made from its file's name. Once a module has started, its own name takes over. */
  name: string;
  label: string | undefined;
  identity: Identity;
  /** What the checker is told, with the values that the identity leaves out. */
  options: Record<string, string>;
  files: OwnFile[];
  prompts: PromptFile[];
  source: CheckerCode;
  cwd: string;
  /** The lowest folder that holds all of `files`. */
  root: string;
}

export interface PackOptions extends Observer {
  model?: NamedModel | Promise<NamedModel | undefined>;
  library?: Library;
}

export async function packChecker(spec: CheckerSpec, settings: PackOptions): Promise<PackedChecker> {
  const { library = LIVE_LIBRARY } = settings;
  const own = new OwnFiles(realPath(spec.cwd ?? "."), spec.confined ?? false);
  const [source, model] = await Promise.all([readCode(spec, own, library), settings.model]);
  for (const path of spec.include ?? []) own.include(path, settings);
  // Version 1 passed every option on as it was typed.
  const prompts = library.version === 1 ? [] : readPrompts(spec, own);
  const files = own.list();
  const name = nameOf(source, spec.options?.rule);
  const frozen = source.kind === "module" && source.parts.some((part) => part.kind === "built-in" && part.version);
  const label = spec.name?.trim() ? oneLine(spec.name) : frozen ? name : undefined;
  const options = {
    ...spec.options,
    ...Object.fromEntries(prompts.map(({ option, text }) => [option, text])),
    ...(spec.model !== undefined && { model: spec.model }),
  };
  const identity = await identityOf({ source, files, prompts, options: spec.options ?? {}, model });
  return {
    spec,
    name: label ?? name,
    label,
    identity,
    options,
    files,
    prompts,
    source,
    cwd: own.cwd,
    root: own.root(),
  };
}

/** The checker built on another library, or nothing if that lacks what it imports. */
export async function repack<T extends PackedChecker>(checker: T, library: Library): Promise<T | undefined> {
  const packed = await packChecker(checker.spec, { model: checker.identity.model, library }).catch(() => undefined);
  return packed && { ...checker, ...packed };
}

/**
 * The same checker as an earlier release built it, if that gives the `recorded` identity. Otherwise it is the checker
 * as it is. Only code that ships with this release, or that the user named, can come of it.
 */
export async function asRecorded<T extends PackedChecker>(
  checker: T,
  recorded: Pick<Identity, "version" | "sha256">,
  { onWarning }: Observer = {},
): Promise<T> {
  if (checker.identity.sha256 === recorded.sha256) return checker;
  for (const version of frozenVersions().filter((frozen) => (frozen === 1) === (recorded.version === 1))) {
    const earlier = await repack(checker, await frozenLibrary(version));
    if (earlier?.identity.sha256 !== recorded.sha256) continue;
    const { source } = earlier;
    if (source.kind === "module" && source.compiled.library.length > 0) {
      const name = nameOf(source, checker.options.rule);
      const what = name.includes(`@${version}`) ? name : `${name} on version ${version} of receipt-bench's kit`;
      onWarning?.(`running ${what}, the version that sat the exam, and not the latest.`);
    }
    return earlier;
  }
  return checker;
}

/**
 * The checker under the identity that version 1 gave it, if `known` holds that and its code is still the same. An
 * exam's ledger then goes on counting its attempts, and marking the predictions about it.
 */
export async function asKnown<T extends PackedChecker>(checker: T, known: ReadonlySet<string>): Promise<T> {
  const { code, sha256 } = checker.identity;
  if (code === undefined || known.size === 0 || known.has(sha256)) return checker;
  const first = await repack(checker, await frozenLibrary(1));
  if (first?.source.kind !== "module" || !known.has(first.identity.sha256)) return checker;
  return (await hashCode(first.source.compiled, first.files)) === code ? first : checker;
}
