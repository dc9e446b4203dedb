import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, isAbsolute, join } from "node:path";
import { BenchError } from "../io/errors.js";
import { oneLine } from "../io/text.js";
import { Profile } from "../formats/manifest.js";
import { PUBLIC_BANKS } from "../bank/index.js";
import { parseFieldMap } from "../import/index.js";
import { about, type StudyChecker, type ExamSpec, type RecordOrigin, type StudySpec } from "./spec.js";
import { StudyFile, type CheckerEntry, type ExamEntry } from "./file-schema.js";
import { readYaml } from "./yaml.js";

const MAX_CHECKERS = 200;

/** One part of the file: where its paths start, and the line of each of its fields. */
interface Scope {
  folder: string;
  placeAt: (...path: PropertyKey[]) => string;
}

function refuse(problem: string, place: string, next?: string): never {
  throw new BenchError("input", problem, { place, next });
}

/** No shell reads the file, so `~` is spelled out here. */
function withHome(path: string): string {
  return /^~($|[/\\])/.test(path) ? join(homedir(), path.slice(1)) : path;
}

function existing(given: string, { folder, placeAt }: Scope, ...field: PropertyKey[]): string {
  const path = isAbsolute(withHome(given)) ? withHome(given) : join(folder, given);
  if (existsSync(path)) return path;
  return refuse(
    `no such file or folder: ${oneLine(path)}`,
    placeAt(...field),
    "Paths start at the study file's folder.",
  );
}

async function originOf(entry: ExamEntry | StudyFile, scope: Scope): Promise<RecordOrigin | undefined> {
  const { logs, record, format, map, date_order, redact_secrets } = entry;
  if (logs && record) refuse("give logs or record, and not both", scope.placeAt("record"));
  if (logs) {
    return {
      logs: logs.map((path, at) => existing(path, scope, "logs", at)),
      format,
      map: map && (await about("map", scope.placeAt("map"), async () => parseFieldMap(map))),
      dateOrder: date_order,
      redactSecrets: redact_secrets,
    };
  }
  const stray = Object.entries({ format, map, date_order, redact_secrets }).find(([, value]) => value !== undefined);
  if (stray) refuse(`${stray[0]} says how to import logs, and none stand beside it`, scope.placeAt(stray[0]));
  return record === undefined ? undefined : { record: existing(record, scope, "record") };
}

async function examOf(
  entry: ExamEntry,
  scope: Scope,
  shared: RecordOrigin | undefined,
  earlier: readonly ExamSpec[],
): Promise<ExamSpec> {
  // An exam that is called "hard" must not turn out to be a field exam.
  const {
    profile = Profile.safeParse(entry.name?.toLowerCase()).data ?? "field",
    name = profile,
    bank,
    bar,
    per_group,
    split,
    exclude = [],
  } = entry;
  const place = scope.placeAt();
  if (earlier.some((exam) => exam.name.toLowerCase() === name.toLowerCase())) {
    refuse(`two exams are named "${name}"`, place, "Give each a name of its own.");
  }
  if (bank === undefined && profile !== "field") {
    refuse(`a ${profile} exam needs a bank`, place, `Add bank: with a file, or one of ${PUBLIC_BANKS.join(", ")}.`);
  }
  const isShipped = bank === undefined || PUBLIC_BANKS.some((shipped) => shipped === bank);
  return {
    name,
    place,
    from:
      (await originOf(entry, scope)) ??
      shared ??
      refuse("the study names no logs and no record", place, "Add logs: or record: at the top of the file."),
    build: { profile, bar, split, perGroup: per_group, bank: isShipped ? bank : existing(bank, scope, "bank") },
    exclude: exclude.map((word, at) =>
      earlier.some((exam) => exam.name === word) ? { exam: word } : { key: existing(word, scope, "exclude", at) },
    ),
  };
}

/** Every way to take one value from each list. */
function combinations<T>(lists: readonly T[][]): T[][] {
  return lists.reduce<T[][]>((rows, values) => rows.flatMap((row) => values.map((value) => [...row, value])), [[]]);
}

function checkersOf(entry: CheckerEntry, { folder, placeAt }: Scope): StudyChecker[] {
  const { command, batch, name, parts, concurrency, isolation } = entry;
  const place = placeAt();
  if ([entry.checker, command, batch].filter((way) => way !== undefined).length !== 1) {
    refuse("a checker needs exactly one of checker, command and batch", place);
  }
  const options = Object.entries(entry.options ?? {});
  const lists = [entry.checker ?? [undefined], entry.model ?? [undefined], ...options.map(([, values]) => values)];
  if (lists.reduce((count, { length }) => count * length, 1) > MAX_CHECKERS) {
    throw new BenchError("limit", `its lists multiply to more than ${MAX_CHECKERS} checkers`, { place });
  }
  return combinations<string | undefined>(lists).map((chosen) => {
    const [checker, model, ...values] = chosen;
    const varied = chosen.filter((_, at) => lists[at]?.length !== 1);
    const spec = {
      ...{ checker: checker && withHome(checker), command, batch, parts, model, isolation, cwd: folder },
      name: name !== undefined && varied.length > 0 ? `${name} (${varied.join(", ")})` : name,
      options: Object.fromEntries(options.map(([option], at) => [option, values[at] ?? ""])),
      include: entry.include?.map(withHome),
      timeoutSeconds: entry.timeout,
      allowRead: entry.allow_read?.map(withHome),
      allowEnv: entry.allow_env,
      allowNetwork: entry.allow_network,
    };
    return { place, spec, concurrency };
  });
}

/** Reads a study file, YAML or JSON. Every error names its line. */
export async function readStudyFile(file: string): Promise<StudySpec> {
  const { value, placeAt } = await readYaml(file, StudyFile);
  const scope = (...above: PropertyKey[]): Scope => ({
    folder: dirname(file),
    placeAt: (...path) => placeAt(...above, ...path),
  });
  const { seeds = 1, redact } = value;
  if (typeof seeds !== "number" && new Set(seeds).size < seeds.length)
    refuse("a seed is given twice", placeAt("seeds"));
  const shared = await originOf(value, scope());
  const exams: ExamSpec[] = [];
  for (const [at, entry] of (value.exams ?? [{}]).entries()) {
    exams.push(await examOf(entry, scope("exams", at), shared, exams));
  }
  const checkers = value.checkers.flatMap((entry, at) => checkersOf(entry, scope("checkers", at)));
  if (checkers.length > MAX_CHECKERS) {
    throw new BenchError("limit", `a study has at most ${MAX_CHECKERS} checkers`, { place: placeAt("checkers") });
  }
  const random = (count: number): undefined[] => Array.from({ length: count }, () => undefined);
  return { file, seeds: typeof seeds === "number" ? random(seeds) : seeds, exams, checkers, redact };
}
