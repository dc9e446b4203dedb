import type { InferredOptionTypes, Options } from "yargs";
import type { CheckerSpec } from "../checker/index.js";
import { BenchError } from "../io/errors.js";
import { shellWord } from "../io/text.js";
import { TEXT, wholeNumber } from "./command.js";

const list = { ...TEXT, array: true } as const;

/** The flags that name a checker. Add them with `parser.options(CHECKER_FLAGS)`, and read them with `checkerSpec`. */
export const CHECKER_FLAGS = {
  checker: { ...TEXT, group: "Checker:", describe: "A built-in's name, or a .ts, .js or .mjs file" },
  command: { ...TEXT, group: "Checker:", describe: "A program that reads cases and writes answers, a line each" },
  batch: { ...TEXT, group: "Checker:", describe: "A program that reads {data} and writes {out}/claims.csv" },
  part: { ...list, group: "Checker:", describe: "For pair and fail-closed: a name, a file or command:PROGRAM ARGS" },
  include: { ...list, group: "Checker:", describe: "A further file or folder of the checker's" },
  option: { ...list, group: "Checker:", describe: "NAME=VALUE, passed to the checker" },
  model: { ...TEXT, group: "Checker:", describe: "The model that it asks, such as ollama/gemma4:12b" },
  name: { ...TEXT, group: "Checker:", describe: "A label for it" },
  timeout: {
    type: "number",
    requiresArg: true,
    group: "Checker:",
    describe: "Seconds for each case",
    defaultDescription: "120; with --model, 900",
  },
  "allow-read": { ...list, group: "Sandbox:", describe: "Let it read this file or folder" },
  "allow-env": { ...list, group: "Sandbox:", describe: "Pass it this environment variable" },
  "allow-network": { type: "boolean", group: "Sandbox:", describe: "Let it use the network" },
  isolation: {
    choices: ["auto", "sandbox", "process"],
    requiresArg: true,
    group: "Sandbox:",
    describe: "auto is the sandbox wherever it works",
    defaultDescription: "auto",
  },
} as const satisfies Record<string, Options>;

export const CONCURRENCY = {
  type: "number",
  requiresArg: true,
  coerce: wholeNumber("--concurrency"),
  describe: "How many cases to ask at once",
  defaultDescription: "1",
} as const;

export const QUEUE_CONCURRENCY = { ...CONCURRENCY, defaultDescription: "1; through a queue, 32" } as const;
export const QUEUE = { ...TEXT, describe: "redis://HOST:PORT, where `worker` answers the cases" } as const;

export type CheckerArgs = Partial<InferredOptionTypes<typeof CHECKER_FLAGS>>;

export function namesChecker({ checker, command, batch }: CheckerArgs): boolean {
  return [checker, command, batch].some((given) => given !== undefined);
}

function readOptions(pairs: string[]): Record<string, string> {
  const options = new Map<string, string>();
  for (const pair of pairs) {
    const [, name, value = ""] = /^([A-Za-z][\w.-]*)=(.*)$/s.exec(pair) ?? [];
    if (name === undefined) throw new BenchError("usage", "--option takes NAME=VALUE, such as rule=either");
    if (options.has(name)) throw new BenchError("usage", `--option ${name} was given more than once`);
    options.set(name, value);
  }
  return Object.fromEntries(options);
}

export function checkerSpec(args: CheckerArgs): CheckerSpec {
  return {
    checker: args.checker,
    command: args.command,
    batch: args.batch,
    parts: args.part,
    include: args.include,
    options: readOptions(args.option ?? []),
    model: args.model,
    name: args.name,
    timeoutSeconds: args.timeout,
    allowRead: args["allow-read"],
    allowEnv: args["allow-env"],
    allowNetwork: args["allow-network"],
    isolation: args.isolation,
  };
}

/** The flags that `checkerSpec` reads as this checker, when they are typed in its working folder. */
export function checkerWords(spec: CheckerSpec): string[] {
  const line = (command?: string | string[]): string | undefined =>
    Array.isArray(command) ? command.map(shellWord).join(" ") : command;
  const values: Record<Exclude<keyof CheckerArgs, "allow-network">, string | string[] | undefined> = {
    checker: spec.checker,
    command: line(spec.command),
    batch: line(spec.batch),
    part: spec.parts,
    include: spec.include,
    option: Object.entries(spec.options ?? {}).map(([name, value]) => `${name}=${value}`),
    model: spec.model,
    name: spec.name,
    timeout: spec.timeoutSeconds?.toString(),
    "allow-read": spec.allowRead,
    "allow-env": spec.allowEnv,
    isolation: spec.isolation,
  };
  const words = Object.entries(values).flatMap(([flag, given = []]) =>
    [given].flat().flatMap((value) => [`--${flag}`, value]),
  );
  return spec.allowNetwork ? [...words, "--allow-network"] : words;
}
