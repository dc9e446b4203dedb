import { appendFileSync, existsSync } from "node:fs";
import { mkdir, rm } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { z } from "zod";
import { sha256 } from "../../io/hash.js";
import { formatFields, readText, Sha256, toJsonLines } from "../../io/json.js";
import { writeWhole, type Overwrite } from "../../io/output.js";
import { Spotted, type Spotter } from "./spotter.js";

const FILE = "spotted.jsonl";

/** `key` commits to the spotter and the message. */
const Note = Spotted.extend({ ...formatFields("spotted"), key: Sha256 });
type Note = z.infer<typeof Note>;

/** A line that a crash cut short is passed over, and its message is read again. */
async function readNotes(path: string): Promise<Note[]> {
  const lines = existsSync(path) ? (await readText(path)).split("\n") : [];
  return lines.flatMap((line) => {
    try {
      return Note.parse(JSON.parse(line));
    } catch {
      return [];
    }
  });
}

export interface Notebook extends Spotter {
  /** Moves the notes into the audit's folder, once there is one. */
  file(): Promise<void>;
}

/** Keeps a model's replies, so that a resumed audit pays for none twice and asks about the same claims. */
export async function withNotebook(spotter: Spotter, out: string, { force }: Overwrite): Promise<Notebook> {
  const filed = join(out, FILE);
  const loose = join(dirname(resolve(out)), `${basename(resolve(out))}.${FILE}`);
  const earlier = [...(force ? [] : await readNotes(filed)), ...(await readNotes(loose))];
  const notes = new Map(earlier.map((note) => [note.key, Promise.resolve(note)]));
  await mkdir(dirname(loose), { recursive: true });
  const take = async (key: string, spotting: Promise<Spotted>): Promise<Note> => {
    const note: Note = { format: "receipt-bench/spotted", version: 1, key, ...(await spotting) };
    appendFileSync(loose, `\n${JSON.stringify(note)}`);
    return note;
  };
  return {
    ...spotter,
    spot(message, signal) {
      const key = sha256(spotter.sha256 + message);
      const note = notes.get(key) ?? take(key, spotter.spot(message, signal));
      notes.set(key, note);
      return note;
    },
    async file() {
      await writeWhole(filed, toJsonLines(await Promise.all(notes.values())), { force: true });
      await rm(loose, { force: true });
    },
  };
}
