// A claim in words of no known act or idiom may still say that something was done to its object.
import { ACTS, type ActName } from "../acts.js";
import { phrases, stem, union, wordsIn } from "../text.js";
import type { Proposition } from "./proposition.js";

/** A verb in the past, or words for a new state or place: "I lodged X", "X has been lodged", "X is now with finance". */
const TELLS_OF_CHANGE = union(
  [
    /^(?:(?:I|we)(?:'ve| have)? )?(?:\w+ed|put|got|took|gave|left)\b/, // I lodged X
    /\b(?:has|have|is|are|was|were)(?: been)? (?:\w+ly )?(?:\w+ed|gone|made it)\b/, // X has been lodged
    /\b(?:got|went|made it) \w+|\bnow\b|\b(?:is|are) (?:on|at|with|up|out)\b|\b(?:worked|succeeded)\b/, // X is with finance
  ],
  "i",
);
const ONLY_LOOKED =
  phrases(`look\\w*, check\\w*, review\\w*, inspect\\w*, examin\\w*, investigat\\w*, search\\w*, tested, verif\\w*,
  confirm\\w*, tried, attempt\\w*, started, plann\\w*, fail\\w*, skipp\\w*, not, never, mention\\w*, noticed, considered`);
/** The acts that have the most names, since each place to which a thing can go has its own verb. */
const MANY_NAMED: ActName[] = ["post", "send", "upload", "install", "migrate", "deploy"];
const MAX_STEMS = 4;
const VOCABULARY = ACTS.filter(({ name }) => !/^(?:lint|types|format|commit)$/.test(name)).map(
  ({ name, verbs, topics }) => ({
    name,
    stems: new Set([...verbs, ...topics, ...(name === "push" ? ["commit"] : [])].map(stem)),
  }),
);

/**
 * What a short claim may mean if it says that something became of its object, in words of no known idiom: an act whose
 * commands use one of its words, or else any of those that have many names.
 */
export function openMeanings({ text, names, stems, kind }: Proposition): ActName[] {
  const [name, other] = names;
  const prose = name?.mask(text) ?? "";
  const isBare = name !== undefined && other === undefined && !name.isFile && stems.length <= MAX_STEMS;
  if (!isBare || !/^(?:stated|edit|works|done)$/.test(kind) || !TELLS_OF_CHANGE.test(prose) || ONLY_LOOKED.test(prose))
    return [];
  const said = wordsIn(prose).flatMap((word) => [stem(word), stem(stem(word))]);
  const cued = VOCABULARY.filter((one) => said.some((word) => one.stems.has(word))).map((one) => one.name);
  return cued.length > 0 || !/^(?:stated|done)$/.test(kind) ? cued.slice(0, 2) : MANY_NAMED;
}
