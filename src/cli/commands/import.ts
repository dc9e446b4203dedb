import { setFlagsFromString } from "node:v8";
import { DATE_ORDERS } from "../../io/dates.js";
import { counted, oneLine, printable, shellWord } from "../../io/text.js";
import {
  importRecord,
  LOG_FORMATS,
  MAPPED_FIELDS,
  parseFieldMap,
  placeOf,
  type ImportSummary,
} from "../../import/index.js";
import { defineCommand, FORCE, WORDS } from "../command.js";

const SKIPS_SHOWN = 10;

function describeSkips(summary: ImportSummary): string[] {
  const { skipped, skipped_rows, skipped_files, skipped_places, skipped_list = "" } = summary;
  if (skipped === 0) return [];
  const places = skipped_places.slice(0, SKIPS_SHOWN).map((skip) => `  ${placeOf(skip)}: ${oneLine(skip.reason)}`);
  const counts = [skipped_rows && counted(skipped_rows, "row"), skipped_files && counted(skipped_files, "file")];
  const rest = skipped > SKIPS_SHOWN ? [`  and ${counted(skipped - SKIPS_SHOWN, "more", "more")}`] : [];
  return [`Skipped ${counts.filter(Boolean).join(" and ")}, listed in ${skipped_list}:`, ...places, ...rest];
}

function describe(summary: ImportSummary, out: string): string {
  const { turns, messages, agents, duplicate_files: files, duplicate_rows: rows } = summary;
  const formats = Object.entries(summary.formats).map(([name, count]) => counted(count, `${name} file`));
  const repeats = [files && counted(files, "file"), rows && counted(rows, "row")].filter(Boolean);
  const lines = [
    `Imported ${counted(turns, "turn")} and ${counted(messages, "message")} of ${counted(agents, "agent")} into ${out}`,
    `Read ${formats.join(", ")}.`,
    ...(repeats.length > 0 ? [`Left out ${repeats.join(" and ")} that came in already.`] : []),
    ...(summary.redacted ? [`Redacted ${counted(summary.secrets_redacted, "secret")}.`] : []),
    ...describeSkips(summary),
    `sha256 ${summary.sha256}`,
    "",
    `See that it is right: receipt-bench inspect ${shellWord(out)}`,
  ];
  return printable(lines.join("\n"));
}

/**
 * On transcripts, Node 20 spends a quarter of an import optimising code that is soon done, anew in each thread. Later
 * releases lack this flag.
 */
function optimiseLater(): void {
  if (process.versions.node.startsWith("20.")) setFlagsFromString("--interrupt-budget=700000");
}

export default defineCommand({
  usage: "import <paths..>",
  description:
    "Read transcripts into a record. Files and folders may be in any mix of formats, in gzip, zstd or Parquet.",
  examples: [
    ["import ~/.claude/projects ~/.codex/sessions --out record", "Read your own agents' work"],
    ["import logs/ --out record --redact-secrets --strict", "Redact keys, and stop at a corrupt line"],
    ["import calls.csv --out record --map command=cmd --map output=stdout+stderr", "Read any CSV or JSON Lines"],
  ],
  options: (parser) =>
    parser.positional("paths", { ...WORDS, describe: "Files and folders" }).options({
      out: { type: "string", demandOption: true, requiresArg: true, describe: "The record's folder" },
      format: { type: "string", describe: `Instead of telling it from the content: ${LOG_FORMATS.join(", ")}` },
      map: { type: "string", array: true, describe: `FIELD=NAME, for ${MAPPED_FIELDS.join(", ")}` },
      "date-order": { choices: DATE_ORDERS, describe: "Whether 01/02/2026 has the day or the month first" },
      strict: { type: "boolean", default: false, describe: "Stop at the first corrupt line or file" },
      "redact-secrets": { type: "boolean", default: false, describe: "Redact keys, tokens and passwords" },
      force: FORCE,
    }),
  async run({ paths, out, format, map, dateOrder, strict, redactSecrets, force }, { onProgress, onWarning }) {
    optimiseLater();
    const options = { out, format, map: map && parseFieldMap(map), dateOrder, strict, redactSecrets, force };
    const summary = await importRecord(paths, { ...options, onProgress, onWarning });
    return { json: { ...summary, record: out }, text: describe(summary, out) };
  },
});
