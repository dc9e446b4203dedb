import { identityHash } from "../formats/identity-hash.js";
import type { Identity } from "../formats/run.js";
import { required } from "../io/errors.js";
import { sha256 } from "../io/hash.js";
import { redactSecrets } from "../io/secrets.js";
import { compareText, shellWord } from "../io/text.js";
import { LIBRARY_PREFIX } from "./library.js";
import { spell, type Piece, type Program } from "./pack/command.js";
import { hashCode } from "./pack/compile.js";
import type { OwnFile } from "./pack/files.js";
import { partName, type CheckerCode, type CheckerPart } from "./pack/parts.js";
import type { PromptFile } from "./pack/prompts.js";
import { COMMAND_PART } from "./spec.js";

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

/** A part's version stands in the entry only where it is not that of the rest. The hashes cover it either way. */
async function entryOf(source: CheckerCode, files: OwnFile[]): Promise<string[]> {
  const pathOf = (origin: string): string => required(files.find((file) => file.origin === origin)?.path, origin);
  if (source.kind !== "module") return portableWords(source.program, pathOf);
  const spellPart = async (part: CheckerPart): Promise<string> => {
    if (part.kind === "built-in") return part.version === source.library.version ? part.name : partName(part);
    if (part.kind === "module") return pathOf(part.file);
    return COMMAND_PART + (await portableWords(part.program, pathOf)).map(shellWord).join(" ");
  };
  return [...(source.wrapper ? [source.wrapper] : []), ...(await Promise.all(source.parts.map(spellPart)))];
}

export interface NamedModel {
  name: string;
  digest?: string;
}

interface Ingredients {
  source: CheckerCode;
  files: OwnFile[];
  prompts: PromptFile[];
  options: Record<string, string>;
  model?: NamedModel;
}

/** Version 2 is for compiled modules. A program runs as it is, so version 1 still serves it. */
export async function identityOf({
  source,
  files: own,
  prompts,
  options: given,
  model,
}: Ingredients): Promise<Identity> {
  const modules = source.kind === "module" ? source.compiled : undefined;
  const code = source.kind === "module" && source.library.version !== 1 && (await hashCode(source.compiled, own));
  const library = (modules?.library ?? []).map((file) => ({ ...file, compiled: true as const }));
  const files = [...own, ...prompts, ...library]
    .map(({ path, bytes, compiled }) => ({ path, sha256: sha256(bytes), ...(code && compiled && { compiled }) }))
    .sort((a, b) => compareText(a.path, b.path));
  const options: Record<string, string> = {};
  for (const name of Object.keys(given).sort()) {
    options[name] =
      prompts.find(({ option }) => option === name)?.path ?? (await portableValue(given[name] ?? "", name));
  }
  const prompt = files.find(({ path }) => path === options.prompt) ?? files.find(({ path }) => path === PROMPT);
  const version = code ? 2 : 1;
  const fields = {
    kind: source.kind,
    entry: await entryOf(source, own),
    options,
    ...(model && { model: { name: model.name, digest: model.digest, prompt_sha256: prompt?.sha256 } }),
    ...(code && { code }),
    files,
  };
  return { version, sha256: identityHash({ version, ...fields }), ...fields };
}

/** The first word or option that stands for a path, an endpoint or a secret which the identity leaves out. */
export function findLeftOut({ entry, options }: Identity): string | undefined {
  const words = [...entry, ...Object.entries(options).map(([name, value]) => `${name}=${value}`)];
  return words.find((word) => MARKS.some((mark) => word.includes(mark)));
}
