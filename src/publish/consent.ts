import { BenchError } from "../io/errors.js";
import type { Observer } from "../io/progress.js";
import { oneLine } from "../io/text.js";
import { listCheckers } from "../checker/builtins.js";
import { ownFilesOf, restoreChecker } from "../checker/restore.js";
import type { CheckerSpec } from "../checker/spec.js";
import type { RunHeader } from "../formats/run.js";

export interface Consent extends Observer {
  /** The referee's own word: a checker to use in place of the result's, a model, and any grants. */
  checker?: CheckerSpec;
  /** Run the result's own copy of its checker. */
  trust?: boolean;
}

function isBuiltIn({ checker }: RunHeader): boolean {
  const names = listCheckers().map(({ name }) => name);
  return (
    checker.kind === "module" && checker.entry.every((word) => names.includes(word)) && ownFilesOf(checker).length === 0
  );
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
  const { entry, model } = header.checker;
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
  if ([given.checker, given.command, given.batch].some((named) => named !== undefined)) return given;

  if (!trust && !isBuiltIn(header)) {
    const files = ownFilesOf(header.checker).map(({ path }) => path);
    throw new BenchError(
      "usage",
      `a rerun would execute code that came with the result: ${oneLine(entry.join(" "), 300)}`,
      {
        next:
          `Read it first (in result/checker: ${oneLine(files.join(", "), 300) || "no files"}), then add --trust. ` +
          "Or name your own copy with --checker or --command.",
      },
    );
  }
  const restored = restoreChecker(header.checker, copies);
  const { allowRead, allowEnv, allowNetwork, isolation, timeoutSeconds = header.timeout_seconds } = given;
  // A result's options may name a model too, and naming one is a grant.
  const options = Object.fromEntries(Object.entries(restored.options ?? {}).filter(([name]) => name !== "model"));
  return { ...restored, options, model: given.model, allowRead, allowEnv, allowNetwork, isolation, timeoutSeconds };
}
