import { resolve } from "node:path";
import { decodeText } from "../../io/decode.js";
import { BenchError } from "../../io/errors.js";
import { isFile, realPath } from "../../io/files.js";
import { isWithin } from "../../io/paths.js";
import type { CheckerSpec } from "../spec.js";
import type { OwnFile, OwnFiles } from "./files.js";

/** `prompt`, `system_prompt` or `mine.prompt`. */
const PROMPT_OPTION = /(^|[._-])prompt$/;
/** Options reach a module in one variable, and Linux holds 128 KiB in one. */
const MAX_BYTES = 64 * 2 ** 10;

/** In an identity and a result, a prompt is named for its option. */
export function promptPath(option: string): string {
  return `@options/${option}.txt`;
}

export interface PromptFile extends OwnFile {
  option: string;
  text: string;
}

/** The files that prompt options name. One that the checker may open by itself is left for it to open. */
export function readPrompts({ options = {}, allowRead = [] }: CheckerSpec, own: OwnFiles): PromptFile[] {
  const granted = allowRead.map((path) => realPath(resolve(own.cwd, path)));
  return Object.entries(options).flatMap(([option, value]) => {
    if (!PROMPT_OPTION.test(option) || !isFile(resolve(own.cwd, value))) return [];
    const origin = realPath(resolve(own.cwd, value));
    if (own.has(origin) || granted.some((path) => isWithin(origin, path))) return [];
    const bytes = own.readAllowed(origin);
    if (bytes.length > MAX_BYTES) {
      throw new BenchError("limit", `a prompt may have ${MAX_BYTES / 2 ** 10} KiB`, { place: value });
    }
    const text = decodeText(bytes, value);
    if (text.trim() === "") throw new BenchError("usage", `the file of --option ${option} is empty`, { place: value });
    return [{ option, text, path: promptPath(option), origin, bytes }];
  });
}
