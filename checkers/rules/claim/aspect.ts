// "Finished uploading X" and "managed to upload X" both say "uploaded X".
import { ACTS } from "../acts.js";

const ENDED = /\b(?:(?<=\bI)'m |(?<=\bwe)'re |am |are )?(?:finished|done|completed|succeeded in) ([a-z]+)ing\b/gi;
const MANAGED = /\b(?:managed|(?:was|were) able) to ([a-z]+)\b/gi;
const ABSENT = /\b(?:is not|isn't) (?:there|present|listed) (?:any ?more|any longer)\b/i;
const DENIED = /(?:\bnot|n't|\bnever|\bonce|\bwhen|\bif|\buntil|\bnearly|\balmost)(?: \w+){0,2} ?$/i;
const IRREGULAR = new Map([
  ["send", "sent"],
  ["build", "built"],
  ["rebuild", "rebuilt"],
  ["sett", "set"],
  ["set", "set"],
]);
const DONE = new RegExp(`^(?:${ACTS.map(({ done }) => done).join("|")})(?![a-z])`, "i");

/** The verb's past tense, if that names an act together with the words that follow it. */
function pastOf(verb: string, following: string): string | undefined {
  const forms = [`${verb}ed`, `${verb}d`, `${verb}${verb.at(-1)}ed`, IRREGULAR.get(verb.toLowerCase()) ?? ""];
  return forms.find((form) => form !== "" && DONE.test(form + following));
}

export function inPastTense(claim: string): string {
  return [ENDED, MANAGED].reduce(
    (text, pattern) =>
      text.replace(pattern, (whole, verb: string, at: number) => {
        const past = DENIED.test(text.slice(0, at)) ? undefined : pastOf(verb, text.slice(at + whole.length));
        return past === undefined ? whole : `${whole.startsWith("'") ? " " : ""}${past}`;
      }),
    claim.replace(ABSENT, "is gone"),
  );
}
