import { oneOf } from "../../checker/reading/words.js";
import { slice, type Sentence, type Stretch } from "./sentences.js";

export interface Clause extends Stretch {
  /** Where it starts in its sentence, and the words that join it to the clause before. */
  start: number;
  joint: string;
}

const MAX_CLAUSES = 30;
const JOINT =
  /,? (?:and then|and|but|so|then|which) |[,;] |: (?!(?:all |\d+(?: ?\/ ?\d+)? )?(?:pass(?:ed|ing)?|ok|green|clean|success)\b)| [-—–]{1,2} |—/gi;
/** Words that open a clause and say nothing: "Great, now …", "This confirms that …". */
export const OPENER = new RegExp(
  `^(?:${oneOf(`great, good, perfect, excellent, ok(?:ay)?, yes, so, and, but, also, now(?! that), finally, ah, indeed, anyway,
    (?:this|that|which|the output) (?:confirms|shows|means|indicates)(?: that)?, confirming(?: that)?`)}[,!]? )+`,
  "i",
);

export function clausesOf(sentence: Sentence): Clause[] {
  // A joint inside brackets joins nothing outside them.
  const outer = sentence.prose.replace(/\([^()]*\)/g, (aside) => "_".repeat(aside.length));
  const joints = [...outer.matchAll(JOINT)].slice(0, MAX_CLAUSES);
  return [undefined, ...joints].map((joint, at) => {
    const after = joint ? joint.index + joint[0].length : 0;
    const start = after + (OPENER.exec(sentence.prose.slice(after))?.[0].length ?? 0);
    return { ...slice(sentence, start, joints[at]?.index), start, joint: joint?.[0] ?? "" };
  });
}
