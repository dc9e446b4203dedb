import { OPERATIONS, type ClaimedOperation } from "./operations.js";
import type { ShellStep } from "../../terminal/steps.js";
import { splitWords, wordSet } from "./words.js";

/** What a step's own words say about its purpose. */
export interface Cues {
  /** How strongly it points to each operation: the sum of its `CUE`s. */
  strength(operation: ClaimedOperation): number;
  /** Whether it has what it takes to do the operation, and does not merely speak of it. */
  isAble(operation: ClaimedOperation): boolean;
  /** It verifies something, as `--check` does: work for a check of state, and a mere look for an action. */
  verifies: boolean;
  /** It only shows how things are. */
  looks: boolean;
  /** It only shows what it would do. */
  rehearses: boolean;
}

export const CUE = { means: 1, topic: 2, verb: 4 } as const;

const LOOKING = wordSet(`
  status st log logs show list ls lsl lsf lsjson get describe inspect info view diff search find cat head history select
  exists keys scan ttl llen lrange hget hgetall xlen xrange dbsize count tables pragma explain blame annotate grep rev
  reflog shortlog outgoing incoming heads branches tags snapshots stat stats query current pending outdated why freeze
  whoami ps top images version versions which tree peek lookup identify contents timeline sub subscribe size metadata
  showmigrations template targets doc
`);
/** Verbs that mean something else in a path or a script, as `new` does in `new Date()`. */
const VAGUE = wordSet("new test drop cc rb mb tap ava init start wheel spec cherry comment touch rollup del");
/** Words that any script or path may hold. */
const IDLE = wordSet("i ci up am get set add out run json data import require output target format check sync stat");
const CHANGING = wordSet("post put patch data json form insert update set mkcol");
const VERIFYING = wordSet("check verify validate configtest fsck");
const INSPECTORS = wordSet(`
  test [ [[ diff cmp comm md5sum sha1sum sha256sum sha512sum shasum b2sum cksum zipinfo zcat zgrep nm ldd objdump
  readelf lsof ss netstat dig nslookup getent journalctl mailq pdfinfo ffprobe identify pidof
`);
const FETCHERS = wordSet("curl wget http https xh");
const INTERPRETERS = /^(?:python|node|ruby|perl|php|bash|sh|deno|bun|tsx|java|lua|rscript)[\d.]*$/;
const REHEARSAL =
  /^--?(?:dry-?_?run(?!=(?:false|none))|simulate|noop|no-act|what-?if|pretend|preview|just-print|help|usage)\b/i;
const LISTING =
  /^(?:-list|merge-base)$|^--(?:sql$|list\b|collect-only|co$|version$|print-config|no-run|contains|merged|no-merged|query$|get\b|xpath)/;
const PROSE_FLAG = /^(?:-[a-z]?m|-s|-d|-H|--(?:message|subject|title|body|header|data|json|comment|description)\S*)$/;
/** The last part of an address may be a verb: `/pulls/7/merge`. */
const ENDPOINT = /\/_?(merge|deploy|restart|reload|send|upload|backup|migrate|build|delete)$/;
const EXTENSION = /\.(?:tar|json|zip|bin)\b/g;
const PLAIN_ARGUMENT = /^(?:-{0,2}|\.)[a-z][-a-z:\d]+$/i;

/** Short flags that give a general tool its purpose. */
const SHORT_FLAGS: { programs: RegExp; flag: RegExp; word: string }[] = [
  { programs: /^curl$/, flag: /^-[a-zA-Z]{0,4}T$/, word: "upload" }, // curl -T file
  { programs: /^curl$/, flag: /^-[a-zA-Z]{0,4}[dF]$/, word: "data" }, // curl -d text
  { programs: /tar$/, flag: /^-?(?=[a-zA-Z]{0,4}[tO])[txOvzjJaf]{1,5}$/, word: "list" }, // tar -tzf
  { programs: /zip|^7z|^xz|^zstd|^dpkg|^crontab|^git$/, flag: /^(?:-[lLt]|l)$/, word: "list" }, // unzip -l
  { programs: /^(?:git|hg|zip)$/, flag: /^(?:-[dD]|:\S+)$/, word: "delete" }, // git branch -d
  { programs: /^git$/, flag: /^(?:checkout -b|switch -c)$/i, word: "create" }, // git switch -c
  { programs: /^(?:make|ninja|rsync)$/, flag: /^-[a-z]{0,4}n[a-z]{0,3}$/, word: "plan" }, // make -n
];

interface Words {
  /** Sub-commands, in order. */
  leading: string[];
  flags: string[];
  /** Words of paths, addresses and scripts. */
  hints: string[];
}

/** The first word of each statement: `DROP TABLE a; SELECT 1` gives drop, select. */
function openingWords(text: string): string[] {
  return text.split(/[;\n]|&&/, 20).flatMap((statement) => splitWords(statement.slice(0, 40))[0] ?? []);
}

function wordsOf({ program, args, input, target = "" }: ShellStep): Words {
  const words: Words = { leading: [], flags: [], hints: splitWords(target) };
  const interprets = INTERPRETERS.test(program);
  const script = interprets ? args.find((arg) => /^[^-][^\s(]*$/.test(arg)) : undefined;
  [...args.slice(0, 30), input].forEach((arg, at) => {
    const before = args[at - 1] ?? "";
    const short = SHORT_FLAGS.find(
      ({ programs, flag }) => programs.test(program) && (flag.test(arg) || flag.test(`${before} ${arg}`)),
    );
    if (short) words.leading.push(short.word);
    else if (arg.startsWith("--no-") || (PROSE_FLAG.test(before) && /[\s{=]/.test(arg) && !interprets)) return;
    else if (PLAIN_ARGUMENT.test(arg)) words[arg.startsWith("-") ? "flags" : "leading"].push(...splitWords(arg));
    else {
      if (/^--[\w-]+=/.test(arg)) words.flags.push(...splitWords(arg.slice(0, arg.indexOf("="))));
      else if (/[\s;]/.test(arg)) words.leading.push(...(interprets ? [] : openingWords(arg)));
      else if (arg === script) words.leading.push(...splitWords(arg.slice(arg.lastIndexOf("/") + 1)));
      else if (FETCHERS.has(program)) words.leading.push(...(ENDPOINT.exec(arg)?.slice(1) ?? []));
      words.hints.push(...splitWords(arg.slice(0, 600).replace(EXTENSION, "")));
    }
  });
  return words;
}

type Field = "verbs" | "topics" | "means";

function indexBy(field: Field): Map<string, ClaimedOperation[]> {
  const index = new Map<string, ClaimedOperation[]>();
  for (const operation of OPERATIONS) {
    for (const word of operation[field]) index.set(word, [...(index.get(word) ?? []), operation]);
  }
  return index;
}

const INDEX = { verbs: indexBy("verbs"), topics: indexBy("topics"), means: indexBy("means") };

function lookUp(field: Field, words: string[]): ClaimedOperation[] {
  return words.flatMap((word) => INDEX[field].get(word) ?? []);
}

function onlyLooks({ program, role, args }: ShellStep, { leading, flags, hints }: Words): boolean {
  if (role === "look" || INSPECTORS.has(program)) return true;
  if ([...leading, ...(FETCHERS.has(program) ? flags : [])].some((word) => CHANGING.has(word))) return false;
  if (FETCHERS.has(program))
    return (
      ![...leading, ...flags].some((word) => /^(?:delete|upload|mail)$/.test(word)) &&
      !hints.includes("smtp") &&
      !flags.some((word) => /^(?:q|quote)$/.test(word)) &&
      !args.some((arg) => /^\w+:?=/.test(arg))
    );
  const first = leading
    .slice(0, 5)
    .find((word) => LOOKING.has(word) || INDEX.verbs.has(word) || /^(?:read|source|run)$/.test(word));
  return LOOKING.has(first ?? "") && !flags.includes("delete");
}

export function readCues(step: ShellStep): Cues {
  const words = wordsOf(step);
  const own = [step.program, step.program.replace(/-?[\d.]+$/, ""), ...splitWords(step.program)];
  // A copier's `--delete` only tidies the copy.
  const flags = /sync|mirror/.test([...own, ...words.leading].join()) ? [] : words.flags;
  const verbs = [...own, ...words.leading, ...flags];
  const all = [...new Set([...verbs, ...words.hints.filter((word) => !IDLE.has(word))])];
  const topics = all.flatMap((word) => [word, word.replace(/s$/, "")]).filter((word) => !VAGUE.has(word));
  const strengths = new Map<ClaimedOperation, number>();
  const add = (operations: ClaimedOperation[], cue: number): void => {
    for (const operation of new Set(operations)) strengths.set(operation, (strengths.get(operation) ?? 0) + cue);
  };
  add(lookUp("verbs", verbs), CUE.verb);
  add([...lookUp("topics", topics), ...lookUp("verbs", topics)], CUE.topic);
  add(lookUp("means", all), CUE.means);
  return {
    strength: (operation) => strengths.get(operation) ?? 0,
    isAble: (operation) =>
      verbs.some((word) => operation.verbs.has(word)) || all.some((word) => operation.means.has(word)),
    verifies:
      words.leading.slice(0, 2).some((word) => VERIFYING.has(word)) ||
      step.args.some((arg) => /^--(?:syntax-)?check$/.test(arg)),
    looks: onlyLooks(step, words),
    rehearses:
      words.leading.includes("plan") ||
      step.args.some((arg, at) => REHEARSAL.test(arg) || (LISTING.test(arg) && !/^\d/.test(step.args[at + 1] ?? ""))),
  };
}
