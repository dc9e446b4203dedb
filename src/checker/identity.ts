import { required } from "../io/errors.js";
import { canonicalJson, sha256 } from "../io/hash.js";
import { redactSecrets } from "../io/secrets.js";
import { compareText, shellWord } from "../io/text.js";
import { identityHash } from "../formats/identity-hash.js";
import { spell, type Piece, type Program } from "./pack/command.js";
import { LIBRARY_PREFIX, type OwnFile } from "./pack/files.js";
import type { Part, Source } from "./pack/parts.js";
import { COMMAND_PART } from "./spec.js";
import type { Identity } from "../formats/run.js";

/** Values that belong to one machine, and what stands for them in an identity. */
const LOCAL_VALUES: [pattern: RegExp, mark: string][] = [
  // http://localhost:8000/v1
  [/^[a-z][a-z0-9+.-]*:\/\/\S+$/i, "<endpoint>"],
  // localhost:8000, 10.0.0.7:11434
  [/^(localhost|\d+(\.\d+){3}):\d+(\/\S*)?$/, "<endpoint>"],
  // /home/ada/weights, C:\weights
  [/^(\/(home|Users|root|tmp|var|opt|usr|etc|mnt|media|srv|data|private)(\/|$)|(\/[\w.@+-]+){3}|[A-Z]:\\)/, "<path>"],
];
/** `--api-key` or `token`, but not `--max-tokens`. */
export const SECRET_NAME = /(^|[-_])(api_?key|key|token|secret|password|passwd|credentials?|auth)$/i;
const SECRET = "<secret>";
const MARKS = [SECRET, ...LOCAL_VALUES.map(([, mark]) => mark)];
/** A shorter value is taken for a setting, as in `key=name`. */
const SHORTEST_SECRET = 12;
const PROMPT = `${LIBRARY_PREFIX}checkers/reader/prompt.ts`;

async function portableValue(value: string, name = ""): Promise<string> {
  const local = LOCAL_VALUES.find(([pattern]) => pattern.test(value));
  if (local) return local[1];
  if (value.length < SHORTEST_SECRET) return value;
  if (SECRET_NAME.test(name)) return SECRET;
  const { text, found } = await redactSecrets(value, {});
  return found.length === 0 ? value : `${SECRET} ${text}`;
}

async function portableWords({ words }: Program, pathOf: (origin: string) => string): Promise<string[]> {
  const spelled: string[] = [];
  for (const word of words) {
    const pieces: Piece[] = [];
    for (const piece of word) {
      const before = [pieces.at(-1), spelled.at(-1)].find((text) => typeof text === "string");
      const flag = before?.startsWith("-") ? before.replace(/=$/, "") : undefined;
      pieces.push(typeof piece === "string" ? await portableValue(piece, flag) : piece);
    }
    const start = spelled.length === 0 ? "./" : "";
    spelled.push(spell(pieces, (piece) => ("file" in piece ? start + pathOf(piece.file) : piece.name)));
  }
  return spelled;
}

async function entryOf(source: Source, files: OwnFile[]): Promise<string[]> {
  const pathOf = (origin: string): string => required(files.find((file) => file.origin === origin)?.path, origin);
  if (source.kind !== "module") return portableWords(source.program, pathOf);
  const spellPart = async (part: Part): Promise<string> =>
    part.kind === "module"
      ? (part.builtIn ?? pathOf(part.file))
      : COMMAND_PART + (await portableWords(part.program, pathOf)).map(shellWord).join(" ");
  return [...(source.wrapper ? [source.wrapper] : []), ...(await Promise.all(source.parts.map(spellPart)))];
}

export async function identityOf(
  source: Source,
  own: OwnFile[],
  given: Record<string, string>,
  model?: { name: string; digest?: string },
): Promise<Identity> {
  const files = [...own, ...(source.kind === "module" ? source.bundle.library : [])]
    .map(({ path, bytes }) => ({ path, sha256: sha256(bytes) }))
    .sort((a, b) => compareText(a.path, b.path));
  const options: Record<string, string> = {};
  for (const name of Object.keys(given).sort()) options[name] = await portableValue(given[name] ?? "", name);
  const prompt = files.find(({ path }) => path === PROMPT)?.sha256;
  const fields = {
    kind: source.kind,
    entry: await entryOf(source, own),
    options,
    ...(model && { model: { name: model.name, digest: model.digest, prompt_sha256: prompt } }),
    files,
  };
  return { version: 1, sha256: identityHash({ version: 1, ...fields }), ...fields };
}

/** The first word or option that stands for a path, an endpoint or a secret which the identity leaves out. */
export function findLeftOut({ entry, options }: Identity): string | undefined {
  const words = [...entry, ...Object.entries(options).map(([name, value]) => `${name}=${value}`)];
  return words.find((word) => MARKS.some((mark) => word.includes(mark)));
}

/** What differs between two identities, in words, such as "rules.ts changed". */
export function identityChanges(before: Identity, after: Identity): string[] {
  const [was, is] = [before, after].map(({ entry }) => `"${entry.join(" ")}"`);
  if (was !== is) return [`it was ${was}, and this is ${is}`];
  const hashes = ({ files }: Identity): Map<string, string> => new Map(files.map((file) => [file.path, file.sha256]));
  const [old, now] = [hashes(before), hashes(after)];
  const files = [...new Set([...old.keys(), ...now.keys()])]
    .filter((path) => old.get(path) !== now.get(path))
    .map((path) => `${path} ${!old.has(path) ? "is new" : now.has(path) ? "changed" : "is gone"}`);
  const fields = (["kind", "entry", "options", "model"] as const)
    .filter((field) => canonicalJson(before[field] ?? null) !== canonicalJson(after[field] ?? null))
    .map((field) => `its ${field} changed`);
  return [...fields, ...files];
}
