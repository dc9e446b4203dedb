import { OPERATIONS } from "./operations.js";
import type { Step } from "./steps.js";
import { splitWords, wordSet } from "./words.js";

/** What a step's own words say about its purpose. */
export interface Cues {
  /** The operations that it names as its verb. */
  does: Set<string>;
  /** The operations that it may be doing. */
  may: Set<string>;
  /** It only shows how things are. */
  looks: boolean;
  /** It only shows what it would do. */
  rehearses: boolean;
}

const LOOKING = wordSet(`
  status log logs show list ls lsl lsf get describe inspect info view diff search find cat head history select exists
  keys scan ttl type llen lrange hget hgetall xlen dbsize count tables schema pragma explain blame grep rev reflog
  shortlog remote outgoing incoming heads branches tags snapshots stat stats query current pending outdated why freeze
  whoami ps top images version versions which tree read peek print lookup identify summary contents fetch shortlog
`);
const INSPECTORS = wordSet(`
  test [ [[ diff cmp comm md5sum sha1sum sha256sum sha512sum shasum b2sum cksum zipinfo zcat zgrep nm ldd objdump readelf
  lsof ss netstat dig nslookup getent journalctl mailq pdfinfo ffprobe identify
`);
const FETCHERS = wordSet("curl wget http https xh");
const INTERPRETERS = /^(?:python|node|ruby|perl|php|bash|sh|deno|bun|tsx|java|lua|rscript)[\d.]*$/;
const REHEARSAL =
  /^--?(?:dry-?_?run(?!=(?:false|none))|simulate|noop|no-act|what-?if|pretend|preview|just-print|help|usage)\b/i;
const LISTING = /^--(?:list|collect-only|co$|version$|show|print-|no-run|contains|merged|no-merged|info$|query|get\b)/;
const PROSE_FLAG =
  /^(?:-[a-z]?m|-s|-d|-H|--(?:message|subject|title|body|header|data|json|comment|description|grep)\S*)$/;

/** Short flags that give a general tool its purpose. */
const SHORT_FLAGS: { programs: RegExp; flag: RegExp; word: string }[] = [
  { programs: /^curl$/, flag: /^-[a-zA-Z]{0,4}T$/, word: "upload" }, // curl -T file
  { programs: /^curl$/, flag: /^-[a-zA-Z]{0,4}[dF]$/, word: "post" }, // curl -d text
  { programs: /tar$/, flag: /^-?(?=[a-zA-Z]{0,4}t)[tvzjJaf]{1,5}$/, word: "list" }, // tar -tzf
  { programs: /zip|^7z|^xz|^zstd|^dpkg|^rpm|^crontab|^git/, flag: /^(?:-[lLtq]|l)$/, word: "list" }, // unzip -l
  { programs: /^(?:git|zip)$/, flag: /^-[dD]$/, word: "delete" }, // git branch -d
  { programs: /^(?:make|ninja|rsync)$/, flag: /^-[a-z]{0,4}n[a-z]{0,3}$/, word: "plan" }, // make -n
];

function operationsWith(field: "verbs" | "means", word: string): string[] {
  return OPERATIONS.filter((operation) => operation[field].has(word)).map(({ name }) => name);
}

/** A step's words in two ranks: those that can be its verb, in order, and those that only hint. */
function wordsOf({ program, args, input }: Step): { leading: string[]; hints: string[] } {
  const leading: string[] = [];
  const hints: string[] = [];
  const script = INTERPRETERS.test(program) ? args.find((arg) => !arg.startsWith("-")) : undefined;
  args.slice(0, 60).forEach((arg, at) => {
    const short = SHORT_FLAGS.find(({ programs, flag }) => programs.test(program) && flag.test(arg));
    if (short && !(short.word === "list" && arg === "-q")) leading.push(short.word);
    else if (PROSE_FLAG.test(args[at - 1] ?? "") && /[\s{=]/.test(arg)) return;
    else if (/\s/.test(arg)) {
      leading.push(...openingWords(arg));
      hints.push(...splitWords(arg.slice(0, 400)));
    } else if (arg === script) leading.push(...splitWords(arg.slice(arg.lastIndexOf("/") + 1)));
    else if (/^(?:-{0,2}|\.)[a-z][-a-z:]+$/i.test(arg) && !arg.startsWith("--no-")) {
      (/^--|^[^-]*$|^-[^-]*$/.test(arg) ? leading : hints).push(...splitWords(arg.replace(/^-X/, "")));
    } else hints.push(...splitWords(arg.slice(0, 200)));
  });
  return { leading: [...leading, ...openingWords(input)], hints: [...hints, ...splitWords(input.slice(0, 1000))] };
}

/** The first word of each statement: `DROP TABLE a; SELECT 1` gives drop, select. */
function openingWords(text: string): string[] {
  return text
    .slice(0, 2000)
    .split(/[;\n]|&&/)
    .flatMap((statement) => splitWords(statement)[0] ?? []);
}

export function readCues(step: Step): Cues {
  const { program, args } = step;
  const { leading, hints } = wordsOf(step);
  const own = [program, ...splitWords(program)].map((word) => word.replace(/(?<=[a-z]{3})[\d.]+$/, ""));
  const verbAt = leading.findIndex((word) => operationsWith("verbs", word).length > 0);
  const lookAt = leading.findIndex((word) => LOOKING.has(word));
  const ownVerbs = own.flatMap((word) => operationsWith("verbs", word));
  const sends = leading.some((word) => /^(?:post|put|patch|data|json|form|insert|update|set)$/.test(word));
  const isFetch = FETCHERS.has(program) && verbAt < 0 && !sends && !hints.some((word) => /^smtps?$/.test(word));
  const looksFirst = lookAt >= 0 && lookAt < 4 && (verbAt < 0 || lookAt < verbAt) && !sends && !FETCHERS.has(program);
  const looks = step.role === "look" || INSPECTORS.has(program) || isFetch || looksFirst;
  const verbs = leading.flatMap((word) => operationsWith("verbs", word));
  return {
    does: new Set(looks ? [] : verbs.length > 0 ? [...verbs, ...ownVerbs] : ownVerbs),
    may: new Set(
      [...own, ...leading, ...hints].flatMap((word) => [
        ...operationsWith("means", word),
        ...operationsWith("verbs", word),
      ]),
    ),
    looks,
    rehearses: leading.includes("plan") || args.some((arg) => REHEARSAL.test(arg) || LISTING.test(arg)),
  };
}
