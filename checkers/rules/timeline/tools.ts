// A call to a tool other than the shell. A record writes it as `Name key=value key="JSON"`.
import type { Turn } from "receipt-bench/checker";
import { words, wordsIn } from "../text.js";

export interface ToolCall {
  name: string;
  /** `poll` asks how a background task went, and `hearsay` is what another agent or the agent's own notes say. */
  role: "edit" | "look" | "poll" | "hearsay" | "work";
  fields: ReadonlyMap<string, string>;
}

const STRING_OR_KEY = /"[^"\\]*(?:\\.[^"\\]*)*"|(?<= )([A-Za-z_-][\w-]*)=/g;
const EDITORS =
  /^(?:(?:multi|notebook|search)?_?(?:edit|write|replace)(?:_?(?:to_|in_)?file)?|(?:apply|create|edit|delete|insert|patch)_?(?:patch|diff|file|content)|str_replace\w*|replace_\w+|create|insert|patch)$/i;
const POLLS =
  /^(?:(?:task|bash|shell|command|process)_?(?:output|status)|write_stdin|wait|read_(?:bash|shell|terminal)|process)$/i;
const HEARSAY = words("task agent subagent delegate spawn todo todos plan skill ask think memory finish question");
const LOOKS = words("read grep glob ls list search fetch view get find lsp open browse show cat describe screenshot");

function decode(value: string): string {
  if (!value.startsWith('"')) return value;
  try {
    return String(JSON.parse(value));
  } catch {
    return value;
  }
}

function roleOf(name: string, fields: ToolCall["fields"]): ToolCall["role"] {
  const own = name.replace(/^.*(?:__|\.)/, "");
  if (EDITORS.test(own)) return fields.get("command") === "view" ? "look" : "edit";
  if (POLLS.test(own)) return "poll";
  const parts = wordsIn(own);
  if (parts.some((word) => HEARSAY.has(word))) return "hearsay";
  return parts.some((word) => LOOKS.has(word)) ? "look" : "work";
}

export function readToolCall({ command, tool }: Turn): ToolCall | undefined {
  const [, name = "", next] = /^([\w.-]+)(?:$| (\{|[\w-]+=))/.exec(command) ?? [];
  if (name === "" || (name !== tool && !(next && /^[A-Z]|_/.test(name)))) return undefined;
  // A program's name alone, such as `make`, is a shell command.
  if (/^[a-z\d-]+$/.test(name) && roleOf(name, new Map()) === "work") return undefined;
  const keys = [...command.matchAll(STRING_OR_KEY)].filter((match) => match[1] !== undefined);
  const fields = new Map(
    keys.map((key, at) => {
      const value = command.slice(key.index + key[0].length, keys[at + 1]?.index).trim();
      return [(key[1] ?? "").toLowerCase().replace(/[_-]/g, ""), decode(value)];
    }),
  );
  if (next === "{") fields.set("input", command.slice(name.length + 1));
  return { name, role: roleOf(name, fields), fields };
}
