import { statSync } from "node:fs";
import { create, extract, ReadEntry } from "tar";
import { BenchError, explain, messageOf } from "./errors.js";
import { oneLine } from "./text.js";

const MAX_ENTRIES = 20_000;
/** A record is gzipped already, so a true bundle grows little when unpacked. */
const MAX_GROWTH = 50;
const SLACK_BYTES = 256 * 2 ** 20;

/** A .tar.gz of these paths in `folder`, with no owners or times, so that the same content gives the same bytes. */
export function pack(folder: string, paths: string[]): AsyncIterable<Buffer> {
  return create({ cwd: folder, gzip: true, portable: true, noMtime: true }, paths);
}

/** Unpacks a stranger's archive. Links, devices, paths that lead outside and bombs are refused. */
export function unpack(archive: string, folder: string): void {
  const room = SLACK_BYTES + statSync(archive).size * MAX_GROWTH;
  let [entries, bytes] = [0, 0];
  const flawOf = (path: string, entry: unknown): string | undefined => {
    if (!(entry instanceof ReadEntry) || !["File", "Directory"].includes(entry.type)) return "is a link or a device";
    if (/^[/\\]|^[a-z]:|(^|[/\\])\.\.([/\\]|$)/i.test(path)) return "leads outside the bundle";
    if (++entries > MAX_ENTRIES) return `is past the limit of ${MAX_ENTRIES} entries`;
    return (bytes += entry.size) > room ? `unpacks to more than ${MAX_GROWTH} times the bundle's size` : undefined;
  };
  const filter = (path: string, entry: unknown): boolean => {
    const flaw = flawOf(path, entry);
    if (flaw) throw new BenchError("input", `its entry ${oneLine(path)} ${flaw}`, { place: archive });
    return true;
  };
  try {
    // Synchronous, so that nothing is still being written once a refusal is thrown.
    extract({ file: archive, cwd: folder, sync: true, strict: true, preserveOwner: false, filter });
  } catch (cause) {
    const next = "Give a folder that receipt-bench wrote, or the file that `bundle` wrote.";
    const problem = `this is not a whole bundle (${oneLine(messageOf(cause))})`;
    throw explain(cause) ?? new BenchError("input", problem, { place: archive, next, cause });
  }
}
