import { oneLine } from "../io/text.js";

/** Floating-point figures may differ in their last digits from one machine to another. */
const TOLERANCE = 1e-9;
const MOST_LISTED = 8;

function isStructure(value: unknown): value is object {
  return typeof value === "object" && value !== null;
}

function spelled(value: unknown): string {
  return value === undefined ? "nothing" : oneLine(JSON.stringify(value), 70);
}

function* differing(stated: unknown, expected: unknown, path: string): Generator<[string, unknown, unknown]> {
  if (isStructure(stated) && isStructure(expected)) {
    const [ours, theirs] = [new Map(Object.entries(stated)), new Map(Object.entries(expected))];
    for (const name of new Set([...ours.keys(), ...theirs.keys()])) {
      yield* differing(
        ours.get(name),
        theirs.get(name),
        Array.isArray(expected) ? `${path}[${name}]` : `${path}.${name}`,
      );
    }
  } else if (typeof stated === "number" && typeof expected === "number") {
    if (!(Math.abs(stated - expected) <= TOLERANCE)) yield [path, stated, expected];
  } else if (stated !== expected) yield [path, stated, expected];
}

/** A sentence for each field of `expected` that the `file` states otherwise. `source` is what gave the expected values. */
export function differences(file: string, stated: object, expected: object, source: string): string[] {
  const fields = new Map(Object.entries(stated));
  const found = Object.entries(expected).flatMap(([name, value]) => [...differing(fields.get(name), value, name)]);
  const sentences = found
    .slice(0, MOST_LISTED)
    .map(
      ([path, ours, theirs]) =>
        `${file}: ${oneLine(path)} is ${spelled(ours)}, but by ${source} it is ${spelled(theirs)}`,
    );
  const more = found.length - sentences.length;
  return more > 0 ? [...sentences, `${file}: and ${more} more fields disagree with ${source}`] : sentences;
}
