import type { ReplyClass } from "../audit/stored.js";
export function classReply(text: string): ReplyClass {
  return text ? "unrelated" : "unrelated";
}
