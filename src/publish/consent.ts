import { existsSync, readdirSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import {
  asRecorded,
  KEPT_LIBRARY,
  listCheckers,
  ownFilesOf,
  readLibrary,
  repack,
  restoreChecker,
  splitVersion,
  type CheckerSpec,
} from "../checker/index.js";
import { runFiles } from "../formats/result-layout.js";
import type { RunHeader } from "../formats/run.js";
import { STUDY_MARKER } from "../formats/study.js";
import { BenchError } from "../io/errors.js";
import { canonicalJson } from "../io/hash.js";
import type { Observer } from "../io/progress.js";
import { oneLine } from "../io/text.js";
import { prepareChecker, type PreparedChecker } from "../run/index.js";

export interface Consent extends Observer {
  /** The referee's own word: a checker to use in place of the result's, a model, and any grants. */
  checker?: CheckerSpec;
  /** Run the result's own copy of its checker. */
  trust?: boolean;
}

function isBuiltIn({ checker }: RunHeader): boolean {
  const names = listCheckers().map(({ name }) => name);
  const ours = checker.entry.every((word) => names.includes(splitVersion(word).name));
  return checker.kind === "module" && ours && ownFilesOf(checker).length === 0;
}

function namesChecker({ checker, command, batch }: CheckerSpec = {}): boolean {
  return [checker, command, batch].some((named) => named !== undefined);
}

function needsTrust({ checker }: RunHeader, files: { path: string }[]): BenchError {
  const paths = oneLine(files.map(({ path }) => path).join(", "), 300) || "no files";
  const problem = `a rerun would execute code that came with the result: ${oneLine(checker.entry.join(" "), 300)}`;
  return new BenchError("usage", problem, {
    next: `Read it first (in result/checker: ${paths}), then add --trust. Or name your own copy with --checker or --command.`,
  });
}

/** The flags that the first run had, and this one lacks. */
function withheld({ grants, checker }: RunHeader, given: CheckerSpec): string[] {
  if (checker.model && given.model) return [];
  return [
    ...(grants.network && !given.allowNetwork ? ["--allow-network"] : []),
    ...grants.env.filter((name) => !given.allowEnv?.includes(name)).map((name) => `--allow-env ${name}`),
    ...(given.allowRead?.length ? [] : grants.read.map((path) => `--allow-read ${path}`)),
  ];
}

/** The checker to rerun. Code, grants and models come from the referee's word, and never from the result's. */
export function consentedChecker(header: RunHeader, copies: string, consent: Consent): CheckerSpec {
  const { checker: given = {}, trust, onWarning } = consent;
  const { kind, model } = header.checker;
  if (model && given.model === undefined) {
    throw new BenchError(
      "usage",
      `its checker asked the model ${oneLine(model.name)}, and nothing is sent unless you name one`,
      {
        next: "Add --model with that name. This grants the network and that provider's API key.",
      },
    );
  }
  const lacking = withheld(header, given);
  if (lacking.length > 0) onWarning?.(`the first run had ${oneLine(lacking.join(" "), 400)}, and this one does not`);
  if (namesChecker(given)) return given;

  if (!trust && !isBuiltIn(header) && kind !== "answers") throw needsTrust(header, ownFilesOf(header.checker));
  const restored = restoreChecker(header.checker, copies);
  const { allowRead, allowEnv, allowNetwork, isolation, timeoutSeconds = header.timeout_seconds } = given;
  // A result's options may name a model too, and naming one is a grant.
  const options = Object.fromEntries(Object.entries(restored.options ?? {}).filter(([name]) => name !== "model"));
  return { ...restored, options, model: given.model, allowRead, allowEnv, allowNetwork, isolation, timeoutSeconds };
}

/** A study's bundle keeps a checker's library once, with its result on one of the exams. */
function keptLibrary(result: string): string | undefined {
  const results = dirname(dirname(resolve(result)));
  const exams = existsSync(join(dirname(results), STUDY_MARKER)) ? readdirSync(results) : [];
  return [result, ...exams.map((exam) => join(results, exam, basename(result)))]
    .map((folder) => join(runFiles(folder).checker, KEPT_LIBRARY))
    .find((path) => existsSync(path));
}

/** That checker as it ran: on a library that this release ships or else, with `trust`, on the result's own copy. */
export async function prepareAsItRan(
  spec: CheckerSpec,
  header: RunHeader,
  result: string,
  consent: Consent,
): Promise<PreparedChecker> {
  const recorded = header.checker;
  const checker = await asRecorded(await prepareChecker(spec, consent), recorded, consent);
  const kept = keptLibrary(result);
  if (checker.identity.sha256 === recorded.sha256 || kept === undefined) return checker;
  if (!consent.trust && namesChecker(consent.checker)) return checker;
  if (!consent.trust) throw needsTrust(header, [{ path: KEPT_LIBRARY }]);
  const built = await repack(checker, await readLibrary(kept, recorded.version === 1 ? 1 : undefined));
  if (!built) return checker;
  // Another compiler may spell the very same sources differently.
  const { sha256, code } = recorded;
  const same = canonicalJson({ ...built.identity, sha256, code }) === canonicalJson(recorded);
  return same ? { ...built, identity: recorded } : built;
}
