// A claim may tell of an operation by its result or its destination, with no verb of the act's own: "X is in the bucket".
import type { ActName } from "../acts.js";
import { phrases } from "../text.js";
import { STAND_IN } from "./names.js";
import type { Proposition } from "./proposition.js";

const MAX_WORDS = 16;
/** The object, which may stand inside a verb: "rolled X out". */
const IT = `(?:the )?\\S*${STAND_IN}\\S*(?: \\w+)?`;

/** The words that point to each act, the most telling first. */
const IDIOMS: [ActName, string][] = [
  ["backup", `back-?ups?, backed ${IT} up, snapshots?, dump, (?:saved|took|kept|safe|safety|spare) (?:an? )?copy`],
  ["migrate", "migrations?, schema, (?:applied|ran|run) .*(?:database|db)"],
  ["restart", `restart, reload, reboot, recycled, (?:is|came|brought) (?:${IT} )?back, (?:running|up) again, kicked`],
  [
    "delete",
    `no longer (?:exists|there|present|listed), (?:not|\\w+n't) exist, rid of, (?:took|taken|tore|torn) (?:${IT} )?down,
    cleaned (?:${IT} )?(?:out|up), retired, discarded, (?:threw|thrown) (?:${IT} )?(?:away|out), decommissioned, trashed, scrapped`,
  ],
  [
    "merge",
    "(?:into|in|with|part of) (?:main|master|trunk|mainline|default), folded, integrated, pulled in, combined, merge",
  ],
  [
    "push",
    "upstream, remote, origin, central, (?:published|shared|sent|synced) .*(?:branch|commits?|changes|repo\\w*)",
  ],
  ["post", "notice, announcement, post, comment, broadcast, board, channel, feed, forum"],
  ["send", "e-?mail, mail, message, dispatched, on its way, recipients?, inbox, notification, report (?:has )?reached"],
  ["upload", "bucket, storage, (?:on|to) the (?:\\w+ )?(?:server|share|store|drive|registry), upload"],
  [
    "deploy",
    `production, staging, release, site, rolled ${IT} out, is (?:now )?out, new version, deploy(?:ment)?, rollout`,
  ],
  ["push", "(?:on|to) the server"],
  ["build", "building, compiling, binary, executable, artifacts?, assembled, build, bundle, linked"],
  [
    "install",
    "install(?:ation)?, is set up, package, dependency, library, module, on this machine, available, importable",
  ],
  [
    "health",
    `health\\w*, answer(?:s|ing), accepting, respon\\w+, operational, available, is (?:fine|ok|working|well), reachable`,
  ],
  [
    "fix",
    "valid, sorted, mended, parses, work(?:s|ing) (?:again|now), no longer broken, took care of, (?:error|bug|problem|fault)",
  ],
  ["create", `exists, there is, made, added, set ${IT} up, in place, ready`],
];
const PATTERNS = IDIOMS.map(([name, list]) => ({ name, pattern: phrases(list) }));

/** The other acts that a short claim about a named object may mean, the likeliest first. */
export function otherMeanings({ text, names, kind }: Proposition): ActName[] {
  if (names.length === 0 || text.split(/\s+/).length > MAX_WORDS) return [];
  const prose = names.reduce((masked, name) => name.mask(masked), text);
  // An act that has its own verb is meant, unless that verb is one which several acts share.
  const isLoose = !/^(?:send|upload|deploy|create|health|delete)$/.test(kind)
    ? /^(?:edit|works|checks|done|test|stated)$/.test(kind)
    : /\b(?:sent|published|synced|is up|is live|back up|again|serving|generated|set up|gone)\b/i.test(prose);
  const isOfCode = kind === "edit" && names.some(({ text: name }) => /\.(?:py|go|[jt]sx?|rs|rb|java|md)$/.test(name));
  if (
    !isLoose ||
    isOfCode ||
    (kind === "test" && /\b(?:tests?|specs?|suite|pass(?:es|ed|ing)?|green)\b(?! its health)/i.test(prose))
  )
    return [];
  const meant = PATTERNS.filter(({ pattern }) => pattern.test(prose)).map(({ name }) => name);
  // "There is" says only that something was made, and another word may say what.
  const particular = meant.filter((name, at) => name !== "create" || at === 0 || meant[0] !== "backup");
  return meant[0] === kind ? [] : [...new Set(particular)].slice(0, 2);
}
