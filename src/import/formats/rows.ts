import { BenchError } from "../../io/errors.js";
import { fieldReader, SPELLINGS } from "../columns.js";
import { agentOfFile, lookUp } from "../field-map.js";
import { MAPPED_FIELDS, type Convert, type FieldMap, type Format, type Log } from "../format.js";
import { convertRows, draftOf } from "../row.js";
import { fieldsOf, type Fields } from "../values.js";

const OWN_KEYS = new Set<string>([...MAPPED_FIELDS, "type"]);

function isRow(value: unknown, map: FieldMap | undefined): boolean {
  // Every line of every transcript's sample comes here, so the usual answer must be quick.
  if (!map && !Object.keys(fieldsOf(value)).some((key) => /agent\s*$/i.test(key))) return false;
  const has = (field: keyof FieldMap): boolean =>
    (map?.[field] ? [map[field]] : field === "agent" ? [field] : SPELLINGS[field]).some(
      (name) => lookUp(value, name) !== undefined,
    );
  return (map !== undefined || has("agent")) && (has("command") || has("text"));
}

function hasOnlyOwnKeys(row: Fields): boolean {
  for (const key in row) if (!OWN_KEYS.has(key)) return false;
  return true;
}

function ownRows(log: Log): Convert {
  const [times, fieldsIn] = [{ dateOrder: log.options.dateOrder }, fieldReader(log, "field")];
  return (row, source) => draftOf(hasOnlyOwnKeys(row) ? row : fieldsIn(row), source, times);
}

/** Our own turns and messages as JSON Lines, or any others through a field map. */
export const rows: Format = {
  name: "rows",
  version: 2,
  detect: ({ values }, { map }) => values.some((value) => isRow(value, map)),
  lineConverter: async (log) => ownRows(log),
  async *read(log) {
    const { map, dateOrder } = log.options;
    const agent = await agentOfFile(log);
    const times = { dateOrder };
    const [convertOwn, fieldsIn] = [ownRows(log), fieldReader(log, "field")];
    const unmet = new Map(Object.entries(map ?? {}));
    for await (const entries of log.entries()) {
      yield convertRows(entries, log, (row, source) => {
        if (!map) return convertOwn(row, source);
        const mapped = fieldsIn(row);
        for (const field of unmet.keys()) if (mapped[field] !== undefined) unmet.delete(field);
        return draftOf({ ...mapped, agent: mapped.agent ?? agent }, source, times);
      });
    }
    for (const [field, path] of unmet) {
      const problem = `no row has "${path}", which --map gives for ${field}`;
      if (log.options.strict) throw new BenchError("input", problem, { place: log.path });
      log.options.onWarning?.(`${log.path}: ${problem}.`);
    }
  },
};
