import { messageOf } from "../../io/errors.js";
import { compareText, oneLine } from "../../io/text.js";
import type { Draft } from "../../record/index.js";
import { within } from "../entries.js";
import { eachEntry, type Format, type Log } from "../format.js";
import { Unreadable } from "../unreadable.js";
import { decoded, dig, hasFields, listOf } from "../values.js";
import { readSample } from "./inspect-sample.js";

/** A log that is still being written has only the second. */
const HEADERS = ["header.json", "_journal/start.json"];

const isLog = (value: unknown): boolean =>
  hasFields(dig(value, "eval"), "model") || hasFields(value, "eval", "samples");

async function* readArchive(log: Log): AsyncGenerator<Draft[]> {
  const { Zip } = await import("../zip.js");
  const file = log.path;
  const zip = await Zip.open(file).catch((cause: unknown) => {
    const reason = `the zip archive is cut off or damaged (${oneLine(messageOf(cause), 60)})`;
    throw new Unreadable(reason, { file }, true, "Copy or download it again.");
  });
  try {
    const header = HEADERS.find((name) => zip.names.includes(name));
    const samples = zip.names.filter((name) => /^samples\/.*\.json$/.test(name)).sort(compareText);
    if (!header && samples.length === 0) {
      throw new Unreadable(
        "unknown format: a zip archive, but not an Inspect log",
        { file },
        false,
        "Unpack it first. If it is a workbook, save the sheet as CSV.",
      );
    }
    const spec = header && dig(decoded(String(await zip.read(header))), "eval");
    for (const path of samples) {
      const value = decoded(String(await zip.read(path)));
      if (hasFields(value, "messages")) yield readSample({ value, source: { file, path } }, spec, log);
      else log.corrupt({ file, path }, "not an Inspect sample");
    }
  } finally {
    zip.close();
  }
}

/** Inspect AI's logs: `.eval` archives and `.json`. */
export const inspect: Format = {
  name: "inspect",
  version: 2,
  detect: ({ zip, values }) => zip || values.some(isLog),
  async *read(log) {
    if (log.sample.zip) return yield* readArchive(log);
    for await (const entry of eachEntry(log)) {
      if (!isLog(entry.value)) log.corrupt(entry.source, "not an Inspect log");
      for (const [index, value] of listOf(dig(entry.value, "samples")).entries()) {
        const source = within(entry, `samples[${index}]`);
        if (hasFields(value, "messages")) yield readSample({ ...entry, value, source }, dig(entry.value, "eval"), log);
        else log.corrupt(source, "not an Inspect sample");
      }
    }
  },
};
