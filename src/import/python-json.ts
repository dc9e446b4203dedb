import { parseJson } from "../io/json.js";
import { endOfString } from "./locate.js";

function withNulls(text: string): string {
  const token = /"|NaN|-?Infinity/g;
  const parts: string[] = [];
  let from = 0;
  for (let match = token.exec(text); match; match = token.exec(text)) {
    if (match[0] === '"') token.lastIndex = endOfString(text, match.index) + 1;
    else {
      parts.push(text.slice(from, match.index));
      from = token.lastIndex;
    }
  }
  return [...parts, text.slice(from)].join("null");
}

/** JSON as Python writes it: a bare `NaN` or `Infinity`, common in scores, reads as null. */
export function parsePythonJson(text: string, place: string): unknown {
  try {
    return parseJson(text, place);
  } catch (error) {
    if (!/NaN|Infinity/.test(text)) throw error;
    return parseJson(withNulls(text), place);
  }
}
