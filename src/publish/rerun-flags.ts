import type { RunHeader } from "../formats/run.js";
import { BenchError } from "../io/errors.js";
import { consentedChecker } from "./consent.js";

function needsTrust(header: RunHeader, model: string | undefined): boolean {
  try {
    consentedChecker(header, ".", { checker: { model } });
    return false;
  } catch (error) {
    if (error instanceof BenchError) return true;
    throw error;
  }
}

/** What a referee must add to `rerun`, to let the checker run as it first did. */
export function rerunFlags(header: RunHeader): string[] {
  const { grants, checker } = header;
  const model = checker.model?.name;
  // Naming a model grants the network and its provider's variables.
  const reach = model
    ? ["--model", model]
    : [...(grants.network ? ["--allow-network"] : []), ...grants.env.flatMap((name) => ["--allow-env", name])];
  return [
    ...(needsTrust(header, model) ? ["--trust"] : []),
    ...reach,
    ...grants.read.flatMap((path) => ["--allow-read", path]),
  ];
}
