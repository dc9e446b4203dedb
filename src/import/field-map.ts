import { columnKey } from "../io/csv.js";
import { BenchError } from "../io/errors.js";
import { oneLine } from "../io/text.js";
import { contentHash } from "./files.js";
import { MAPPED_FIELDS, type FieldMap, type Log } from "./format.js";
import { fromArgv } from "./tools.js";
import { fieldsOf, isFields, outputOf } from "./values.js";

/** Reads `command=cmd` and `output=result.stdout+result.stderr`, given one by one or with commas between. */
export function parseFieldMap(pairs: readonly string[]): FieldMap {
  const map: FieldMap = {};
  for (const pair of pairs.flatMap((text) => text.split(/,(?=\s*\w+=)/))) {
    const [, name = "", path] = /^([^=]*)=(.+)$/.exec(pair) ?? [];
    const field = MAPPED_FIELDS.find((known) => known === columnKey(name));
    if (!field || !path) {
      throw new BenchError("usage", `--map takes FIELD=NAME, not "${oneLine(pair)}"`, {
        next: `The fields are ${MAPPED_FIELDS.join(", ")}.`,
      });
    }
    map[field] = path.trim();
  }
  return map;
}

function child(value: unknown, key: string): unknown {
  if (Array.isArray(value)) return /^\d+$/.test(key) ? value[Number(key)] : undefined;
  const fields = fieldsOf(value);
  if (Object.hasOwn(fields, key)) return fields[key];
  const wanted = columnKey(key);
  return Object.entries(fields).find(([name]) => columnKey(name) === wanted)?.[1];
}

/** A key in any letter case, a path such as `calls[0].stdout`, or several of them joined by `+`. */
export function lookUp(row: unknown, path: string): unknown {
  const whole = child(row, path);
  if (whole !== undefined) return whole;
  if (!path.includes("+")) return (path.match(/[^.[\]]+/g) ?? [path]).reduce(child, row);
  const parts = path.split("+").map((part) => lookUp(row, part.trim()));
  return parts.every((part) => part === undefined) ? undefined : parts.map(outputOf).filter(Boolean).join("\n");
}

/** A map may point at data where a turn has text. */
export function shapeMapped(found: Record<string, unknown>, map: FieldMap): Record<string, unknown> {
  const { command, output } = found;
  if (map.output && output !== undefined) found.output = outputOf(output);
  if (map.command && Array.isArray(command)) found.command = fromArgv(command) ?? command.map(outputOf).join(" ");
  if (map.command && isFields(command)) found.command = outputOf(command);
  return found;
}

/** With a map that names no agent, each file is one agent's run. */
export async function agentOfFile({ path, bytes, options }: Log): Promise<string | undefined> {
  return options.map && !options.map.agent ? `rows#${(await contentHash([{ path, bytes }])).slice(0, 12)}` : undefined;
}
