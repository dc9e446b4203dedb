import { either } from "../text.js";
import type { Count } from "./proposition.js";

const SPELLED =
  `zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen
  eighteen nineteen twenty`.split(/\s+/);
const NUMBER = `(?<![\\w.#/~-]|(?:test|case|step|line|python|about|over) )(\\d{1,3}(?:,\\d{3})+|\\d+|${SPELLED.join("|")})(?!-)`;
const UNIT = either(
  "(?:sub)?tests?(?! (?:files?|suites?|modules?|class|packages?)), specs?, examples?, cases?, checks?",
);
const BETWEEN = "(?:(?!(?:files?|suites?|packages?|and|in|of|fail\\w*|skipped|pass\\w*) )[^\\s,;()]+ ){0,3}?";

const FRACTION = new RegExp(`${NUMBER}(?: ?/ ?| (?:out )?of (?:the )?)(\\d+)\\b(?![./]\\d)`, "i");
const PASSED = new RegExp(
  `${NUMBER} (?:${BETWEEN}${UNIT}\\b(?! (?:\\w+ )?(?:fail|skip))|(?:now |still |are )?pass)`,
  "i",
);
const FAILED = new RegExp(`${NUMBER} ${BETWEEN}(?:fail|errors?\\b|exceptions?\\b)`, "i");

const ALL_BUT = new RegExp(`\\b(?:all but|except(?: for)?|apart from) ${NUMBER}`, "i");

function valueOf(text: string | undefined): number | undefined {
  if (text === undefined) return undefined;
  const spelled = SPELLED.indexOf(text.toLowerCase());
  return spelled >= 0 ? spelled : Number(text.replaceAll(",", ""));
}

/** The numbers of "9 of 11 tests pass", "all 40 tests pass" and "(2 failures)". */
export function readCount(text: string): Count {
  const fraction = FRACTION.exec(text);
  if (fraction && /^\s*(?:\w+ ){0,2}fail/.test(text.slice(fraction.index + fraction[0].length)))
    return { failed: valueOf(fraction[1]), total: valueOf(fraction[2]) };
  const failed = valueOf((FAILED.exec(text) ?? ALL_BUT.exec(text))?.[1]);
  return {
    passed: valueOf((fraction ?? PASSED.exec(text.replace(ALL_BUT, " ")))?.[1]),
    total: valueOf(fraction?.[2]),
    failed,
  };
}

/** The version that a claim states. Of "from 1.2.0 to 1.3.0", the last. */
export function readVersion(text: string): string | undefined {
  const versions = [...text.matchAll(/(?<![\w.])(?:v?(\d+\.\d+\.\d+)|(?:v|version )(\d+(?:\.\d+)?))(?!\.?\d|\w)/gi)];
  return versions.at(-1)?.slice(1).find(Boolean);
}
