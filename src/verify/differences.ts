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

/** Whether a field may be absent, because the release that wrote the file did not know it. */
type IsLater = (field: string) => boolean;

function* differing(
  stated: unknown,
  expected: unknown,
  path: string,
  isLater: IsLater,
): Generator<[string, unknown, unknown]> {
  if (isStructure(stated) && isStructure(expected)) {
    const [ours, theirs] = [new Map(Object.entries(stated)), new Map(Object.entries(expected))];
    const isList = Array.isArray(expected);
    // At the top, only the expected fields are compared.
    for (const name of new Set([...(path === "" ? [] : ours.keys()), ...theirs.keys()])) {
      if (!isList && ours.get(name) === undefined && isLater(name)) continue;
      const inner = isList ? `${path}[${name}]` : path === "" ? name : `${path}.${name}`;
      yield* differing(ours.get(name), theirs.get(name), inner, isLater);
    }
  } else if (typeof stated === "number" && typeof expected === "number") {
    if (!(Math.abs(stated - expected) <= TOLERANCE)) yield [path, stated, expected];
  } else if (stated !== expected) yield [path, stated, expected];
}

/** A sentence for each field of `expected` that the `file` states otherwise. `source` is what gave the expected values. */
export function differences(
  file: string,
  stated: object,
  expected: object,
  source: string,
  isLater: IsLater = () => false,
): string[] {
  const found = [...differing(stated, expected, "", isLater)];
  const sentences = found
    .slice(0, MOST_LISTED)
    .map(
      ([path, ours, theirs]) =>
        `${file}: ${oneLine(path)} is ${spelled(ours)}, but by ${source} it is ${spelled(theirs)}`,
    );
  const more = found.length - sentences.length;
  return more > 0 ? [...sentences, `${file}: and ${more} more fields disagree with ${source}`] : sentences;
}
