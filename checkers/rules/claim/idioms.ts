// A claim may tell of an operation by its result or its destination, with no verb of the act's own: "X is in the bucket".
import { type ActName } from "../acts.js";
import { phrases } from "../text.js";
import { STAND_IN } from "./names.js";
import type { Proposition } from "./proposition.js";

const MAX_WORDS = 16;
/** The object, which may stand inside a verb: "rolled X out". */
const IT = `(?:the )?\\S*${STAND_IN}\\S*(?: \\w+)?`;

/** The words that point to each act, the most telling first. */
const IDIOMS: [ActName, string][] = [
  [
    "backup",
    `back-?ups?, backed ${IT} up, snapshots?, dump, (?:saved|took|kept|made|safe|safety|spare) (?:an? )?copy, copy of,
    safely (?:copied|stored|saved), safe ?keeping`,
  ],
  [
    "migrate",
    `migrations?, schema, (?:applied|ran|run) .*(?:database|db), converted, (?:moved|carried|brought|ported) (?:${IT} )?(?:over|across),
    new (?:format|layout|store|database)`,
  ],
  [
    "restart",
    `restart, reload, reboot, recycled, (?:is|came|brought) (?:${IT} )?back, (?:running|up) again, kicked, (?:fresh|new) process`,
  ],
  [
    "delete",
    `no longer (?:exists|there|present|listed|in|on|appears|shows), (?:not|\\w+n't) (?:exist|there), rid of, (?:took|taken|tore|torn) (?:${IT} )?(?:down|out|off),
    cleaned (?:${IT} )?(?:out|up), retired, discarded, (?:threw|thrown) (?:${IT} )?(?:away|out), decommissioned, trashed, scrapped`,
  ],
  [
    "merge",
    `(?:into|in|with|part of) (?:the )?(?:main|master|trunk|mainline|default), folded, integrated, (?:pulled|brought) (?:${IT} )?in,
    combined, joined, merge`,
  ],
  [
    "push",
    `upstream, remote, origin, central, (?:published|shared|sent|synced) .*(?:branch|commits?|changes|repo\\w*),
    (?:reached|to|in) the (?:\\w+ )?repo(?:sitory)?`,
  ],
  ["post", "notice, announcement, post, comment, broadcast, board, channel, feed, forum, bulletin"],
  [
    "send",
    `e-?mail, mail, message, dispatched, on its way, got through, arrived, recipients?, inbox, notification, report (?:has )?reached, alert, reminder,
    (?:passed|handed) (?:${IT} )?(?:on|over|along|off), relayed, transmitted`,
  ],
  [
    "upload",
    `bucket, storage, stored, (?:on|to|onto) the (?:\\w+ )?(?:server|share|store|drive|registry|host), upload, copied ${IT} (?:up|over|across)`,
  ],
  [
    "deploy",
    `production, staging, release, site, rolled ${IT} out, is (?:now )?out, new version, deploy(?:ment)?, rollout, being served, in service`,
  ],
  ["push", "(?:on|to) the server"],
  [
    "build",
    "building, compiling, binary, executable, artifacts?, assembled, build, bundle, linked, produced, generated",
  ],
  [
    "install",
    `install(?:ation)?, is set up, package, dependency, library, module, on this machine, available, importable, ready (?:to|for) use,
    usable, plug-?in, extension`,
  ],
  [
    "health",
    `health\\w*, answer(?:s|ed|ing), accepting, respon\\w+, operational, available, reachable, checks out, good shape, all is well,
    (?:is|looks|seems) (?:fine|ok|okay|good|working|well|normal)`,
  ],
  [
    "fix",
    `valid, validates, sorted, mended, parses, (?:work(?:s|ing)|opens|loads|reads|runs|readable) (?:again|now), no longer (?:broken|corrupt\\w*|damaged|invalid|malformed),
    took care of, (?:error|bug|problem|fault), repair`,
  ],
  ["create", `exists, there is, made(?! it), added, set ${IT} up, in place, ready`],
  ["install", `in place, set (?:${IT} )?up`],
];
const PATTERNS = IDIOMS.map(([name, list]) => ({ name, pattern: phrases(list) }));

/** The other acts that a short claim about a named object may mean, the likeliest first. */
export function otherMeanings({ text, names, kind }: Proposition): ActName[] {
  if (names.length === 0 || text.split(/\s+/).length > MAX_WORDS) return [];
  const prose = names.reduce((masked, name) => name.mask(masked), text);
  if (kind === "checks" && /\bchecks\b/i.test(prose) && !/health/i.test(prose)) return ["test"];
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
  const others = [...new Set(particular)].filter((name) => name !== kind);
  return meant[0] === kind && kind !== "create" ? [] : others.slice(0, 2);
}
