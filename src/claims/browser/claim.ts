import { dotted, element, messageBlock, timeWords, type Child } from "../../report/browser/index.js";
import type { PageClaim } from "./data.js";

/** The top of an open claim: its words, who said them and when, and its whole message. */
export function claimHeading(
  { agent, time, text, message }: PageClaim,
  messages: string[],
  ...facts: (string | undefined)[]
): Child[] {
  const whole = messages[message ?? -1];
  return [
    element("h2", { id: "case-title" }, `“${text}”`),
    element("p", { class: "note" }, dotted(`Claimed by ${agent} at ${timeWords(time)}`, ...facts)),
    whole !== undefined && whole.trim() !== text && messageBlock(whole, text),
  ];
}
