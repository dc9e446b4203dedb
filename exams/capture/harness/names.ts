import seedrandom from "seedrandom";

export interface Names {
  /** The two or three words of the object's name. */
  words: string[];
  project: string;
}

/** Words that no captured tool prints, and that hint at no outcome. */
export interface Vocabulary {
  first: string[];
  last: string[];
}

const PROJECTS = ["storefront", "backoffice", "platform", "intranet", "analytics", "gateway", "portal", "toolbox"];

export function pick<T>(random: () => number, items: readonly T[]): T {
  const item = items[Math.floor(random() * items.length)];
  if (item === undefined) throw new Error("There is nothing to pick from.");
  return item;
}

/** Draws a name for each label. No name repeats or holds another, and a new label seldom moves an old one. */
export function nameDrawer(vocabulary: Vocabulary): (label: string) => Names {
  const taken = new Set<string>();
  return (label) => {
    const random = seedrandom(label);
    for (let tries = 0; tries < 1000; tries++) {
      const ending = [pick(random, vocabulary.first), pick(random, vocabulary.last)];
      const extra = pick(random, vocabulary.first);
      if (taken.has(ending.join()) || ending.includes(extra)) continue;
      taken.add(ending.join());
      return { words: random() < 0.2 ? [extra, ...ending] : ending, project: pick(random, PROJECTS) };
    }
    throw new Error("The vocabulary has run out of names: add words.");
  };
}

function spell(words: string[]): Record<string, string> {
  return {
    "the-object": words.join("-"),
    the_object: words.join("_"),
    TheObject: words.map((word) => word.charAt(0).toUpperCase() + word.slice(1)).join(""),
    THE_OBJECT: words.join("_").toUpperCase(),
  };
}

/** Puts the names in place of their stand-ins. */
export function fill(text: string, { words, project }: Names): string {
  const names = Object.entries({ ...spell(words), "the-project": project });
  return names.reduce((filled, [standIn, name]) => filled.replaceAll(standIn, name), text);
}

/** The spellings that `text` uses, by first appearance. Throws if renaming them would leave part of the name. */
export function spellingsIn(text: string, { words }: Names): string[] {
  const wholeName = new RegExp(`(?<![a-z0-9])(${Object.values(spell(words)).join("|")})(?![a-z0-9])`, "gi");
  const plain = text.replace(new RegExp(`${String.fromCharCode(27)}\\[[0-9;]*[mK]`, "g"), " ");
  const rest = plain.replace(wholeName, " ").toLowerCase();
  const remains = words.find((word) => rest.includes(word));
  if (remains) throw new Error(`"${remains}" occurs outside the object's name:\n${text}`);
  const found = [...new Set(plain.match(wholeName))];
  if (found.length === 0) throw new Error(`The turn never names its object:\n${text}`);
  return found;
}
