import { findLeftOut, packChecker, programsOf, type CheckerSpec, type PackedChecker } from "../checker/index.js";
import type { Grants, Isolation } from "../formats/run.js";
import { BenchError } from "../io/errors.js";
import type { Observer } from "../io/progress.js";
import { oneLine } from "../io/text.js";
import type { ModelDescription } from "../model/index.js";
import { chooseIsolation } from "./sandbox/bubblewrap.js";
import { findGranted, type GrantedPath } from "./sandbox/grants.js";

const TIMEOUT_SECONDS = { plain: 120, model: 900, most: 7 * 24 * 3600 };
/** The bench sets these options itself. */
const RESERVED_OPTIONS = new Map([
  ["model", "--model"],
  ["dry_run", "--dry-run"],
]);

/** A packed checker, and the conditions under which it will run. */
export interface PreparedChecker extends PackedChecker {
  isolation: Isolation;
  grants: Grants;
  granted: GrantedPath[];
  timeoutSeconds: number;
  /** Of its model's server. */
  serverVersion: string | undefined;
}

function checkSettings({ options = {}, timeoutSeconds = 1, allowEnv = [] }: CheckerSpec): void {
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
}

async function askServer(model: string): Promise<ModelDescription> {
  const { describeModel } = await import("../model/describe.js");
  const described = await describeModel(model);
  return { ...described, env: described.env.filter((name) => process.env[name] !== undefined) };
}

function warningsOf({ spec: { allowEnv = [], include = [] }, source, identity }: PackedChecker): string[] {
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
  checkSettings(spec);
  const described = spec.model === undefined ? undefined : describe(spec.model);
  const [packed, isolation, model] = await Promise.all([
    packChecker(spec, { onWarning: observer.onWarning, model: described }),
    chooseIsolation(spec.isolation ?? "auto", observer),
    described,
  ]);
  for (const warning of warningsOf(packed)) observer.onWarning?.(warning);
  return {
    ...packed,
    isolation,
    granted: findGranted(packed),
    grants: {
      read: [...new Set(spec.allowRead)],
      env: [...new Set([...(spec.allowEnv ?? []), ...(model?.env ?? [])])].sort(),
      network: Boolean(spec.allowNetwork) || model !== undefined,
    },
    timeoutSeconds: spec.timeoutSeconds ?? (model ? TIMEOUT_SECONDS.model : TIMEOUT_SECONDS.plain),
    serverVersion: model?.server_version,
  };
}
