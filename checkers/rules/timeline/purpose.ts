// What a step is for, going by its own words.
import { act, ACTS, type Act } from "../acts.js";
import { baseName, words, wordsIn } from "../text.js";
import type { Step } from "./shell.js";

/**
 * `say` prints the agent's own words, `look` shows what is there, `setup` prints nothing of note, `rehearsal` shows
 * what would be done, and `hearsay` is another agent's account. None of them does any `work`.
 */
export type Role = "work" | "say" | "look" | "setup" | "rehearsal" | "hearsay";

export const CUE = { none: 0, means: 1, topic: 2, verb: 4 } as const;

export interface Purpose {
  role: Role;
  /** Its first sub-commands. */
  commands: string[];
  /** How strongly it points to each act: a sum of `CUE`s. */
  strength(act: Act): number;
}

const SAYS = words("echo printf print figlet write-host write-output");
const SETS_UP = words(
  "cd pushd popd export set unset source . sleep true : false exit wait clear trap umask alias local read",
);
const SHOWS = words(`
  cat bat head tail less more grep egrep fgrep rg ag sed awk cut sort uniq tr wc nl tac tee column jq yq xxd od strings
  ls ll tree find fd stat file du df pwd which whereis type whoami hostname date id uname printenv basename dirname
  realpath readlink ps pgrep jobs history man [ diff cmp comm cksum zipinfo zcat nm ldd objdump readelf lsof ss netstat
  dig nslookup getent journalctl mailq pdfinfo ffprobe pidof get-content select-string
`);
const AGENTS = words("claude codex gemini aider opencode goose-cli cursor-agent copilot llm ollama");
const LOOKING = words(`
  status st log logs show list ls lsl lsf lsjson cls dir get describe inspect info view diff search find cat head history
  select exists keys scan ttl llen lrange hget hgetall xlen count tables pragma explain blame annotate grep rev reflog
  shortlog outgoing incoming heads bookmarks branches tags snapshots stat stats query current pending outdated why freeze whoami ps
  top images version versions which tree peek lookup identify contents timeline sub subscribe size metadata summary
  showmigrations sqlmigrate template targets doc help specification print fetch checks watch whatsnew changes missing
  md5sum sha1sum sha256sum hashsum checksum du df about lsd dumpconfig showconfig policy depends rdepends madison whois
  explain estimate preview lsblk enumerate browse display report members queues listing
`);
const CHANGING = words("post put patch insert update set add read source run exec apply mkcol write save");
/** Verbs that mean something else in a path or in a script, as `new` does in `new Date()`. */
const VAGUE = words(
  "new test tests drop cc mb ava init start wheel spec cherry comment touch rollup del types format black",
);
const IDLE = words(
  "i ci up am get set add out run import require output target check sync stat api bin db info select",
);
/** A verb that is joined to a program's name: ldapadd, mongodump, sendxmpp. */
const JOINED =
  /^\w{2,}?(add|del|delete|put|dump(?=er$|$)|make|push|send|backup|build|create|install|merge|ping|fsck|lint|sync|post|upload|deploy|migrate|remove|test|load|import|convert|mail|commit|restore|copy|deliver|insert|remove|publish)(?:er)?$|^(send|create|drop|backup|build|install|upload|deploy|merge|migrate|make|gen)\w+$/;
/** A method call or an import marks a script, whatever program it is given to. */
const IS_CODE = /\w\.[a-z]\w*\(|^(?:from \S+ )?import \w.*[;\n]/;
const LINTER = /lint|critic$|-tidy$|sniff/;
const FETCHERS = words("curl wget http https xh curlie");
export const INTERPRETER =
  /^(?:python|py|node|ruby|perl|php|bash|sh|zsh|deno|bun|tsx|ts-node|java|lua|luajit|rscript|tclsh|guile|julia|elixir|escript|pwsh)[\d.]*$/;
const REHEARSES =
  /^--?(?:dry-?_?run(?!=(?:false|none))|dry$|simulate|no-?op(?!=false)|no-act|what-?if|pretend|preview|just-print|help|usage|plan$|sql$|list(?:-\w+|Tests)?$|collect-?only|co$|version$|print-config|no-run|show-only|validate(?:-only)?$|syntax-check|check-only|test-config|configtest|no-execute|noexec|print-only|dump-config|\w+_list_tests|quit-after)|^(?:test|dry_?run|noop)=(?:true|1)$/i;
/** The argument after one of these is prose or data. */
const PROSE_FLAG = /^(?:-[a-z]?m|-[sdHfFk]|--(?:message|subject|title|body|header|data|json|comment|description)\S*)$/;

/** Short flags and forms that give a general program its purpose. */
const FORMS: { programs: RegExp; form: RegExp; word: string }[] = [
  { programs: /^curl$/, form: / -[a-zA-Z]{0,4}T /, word: "upload" }, // curl -T file
  { programs: /^(?:curl|wget)$/, form: / -[a-zA-Z]{0,4}[dF] | --(?:data|json|form|post)/, word: "post" }, // curl -d text
  { programs: /^(?:https?|xh|gh)$/, form: /^(?! .*(?:GET|query=query)).* (?:\w+:?=|-[fF] )/, word: "post" }, // http URL a=b
  { programs: /^gh$/, form: /^ api (?!.* -(?:[fFX]|-method|-field|-input))/, word: "get" }, // gh api URL
  { programs: /tar$/, form: /^ -?(?=[a-zA-Z]{0,4}[tO])[txOvzjJaf]{1,5} /, word: "list" }, // tar -tzf
  { programs: /zip|^7z|^xz|^zstd|^dpkg|^crontab|^rake|^gpg/, form: / (?:-[lLtTK]|l|-so) /, word: "list" }, // unzip -l
  { programs: /^rpm$/, form: / -(?:q[a-z]*|K) /, word: "list" }, // rpm -qa
  { programs: /^git$/, form: /^ (?:branch|tag|config) (?:.* )?-l /, word: "list" }, // git tag -l
  { programs: /^(?:git|hg|zip)$/, form: /^(?: branch| tag| push| bookmark|).*? (?:-[dD]|:\S+) /, word: "delete" }, // git branch -d
  { programs: /^git$/, form: / (?:checkout -b|switch -c|worktree add) /i, word: "create" }, // git switch -c
  {
    programs: /^git$/,
    form: /^ (?:branch|tag|remote|stash list)(?: -\S+)* $|merge-base|--(?:contains|merged)|check-/,
    word: "list",
  }, // git branch -a
  { programs: /make$|^(?:ninja|rsync|stow|scons|just|ldap\w+)$/, form: / -[a-z]{0,4}n[a-z]{0,3} /, word: "plan" }, // make -n
  { programs: /^git$/, form: /^ (?:clean|push|add|rm).* -[a-z]{0,2}n[a-z]{0,2} /, word: "plan" }, // git clean -n
  { programs: /^(?:ansible|https?$|xh)/, form: / --(?:check|offline) /, word: "plan" }, // ansible-playbook --check
  { programs: /^(?:nginx|httpd|apache|lighttpd|sshd)/, form: / -tt? /i, word: "lint" }, // nginx -t
  { programs: /./, form: / (?:-Xlint\S*|-fsyntax-only|-fanalyzer|--analyze) /, word: "lint" }, // gcc -fsyntax-only
  { programs: /^(?:cargo|go)$/, form: /^ check /, word: "build" }, // cargo check
  { programs: /^(?:g?make|gradlew?|mvnw?)$/, form: /^(?: -\S+(?: \d+)?| all| package)* $/, word: "build" }, // make -j4
  { programs: /^(?:p?kill|killall)$/, form: / -(?:s )?(?:SIG)?(?:HUP|USR2) /, word: "reload" }, // kill -HUP 311
  { programs: /^(?:s6-svc|svc)$/, form: / -\w*[rt]\w* /, word: "restart" }, // s6-svc -r service
  {
    programs: /^(?:git|hg|brz|jj|fossil)$/,
    form: /^ (?:branch|tag|bookmark) (?!list|ls|delete|forget|close|cancel)[^-\s]/,
    word: "create",
  }, // hg branch name
  { programs: /^(?:rubocop|ruff|eslint|black|prettier|gofmt)$/, form: / (?:-[aAw]|--write) /, word: "fix" }, // rubocop -A
  { programs: /./, form: / --(?:in-?place|write-changes) |^ -(?:i|FF) \S+\.(?:py|sh|zip|[ch]) /, word: "patch" }, // autopep8 -i file
  { programs: /^(?:npm|pnpm|yarn)$/, form: /^ t /, word: "test" }, // npm t
  {
    programs: /^(?:node|ruby|perl|php|bash|sh|luac)/,
    form: /^ (?:-[IW]\S* )*(?:-w?cw?|-l|-n|-p|--check) [\w./*;-]+ $/,
    word: "lint",
  }, // php -l file
];

interface Words {
  /** Sub-commands and long flags, in order. */
  commands: string[];
  flags: string[];
  /** The words of paths, addresses and scripts. */
  hints: string[];
}

/** The first word of each statement: `DROP TABLE a; SELECT 1` gives drop, select. */
function openingWords(text: string): string[] {
  return text.split(/[;\n]|&&/, 20).flatMap((statement) => wordsIn(statement.slice(0, 40))[0] ?? []);
}

function wordsOf({ program, args, input, out = "" }: Step): Words {
  const line = ` ${args.map((arg) => arg.slice(0, 80)).join(" ")} `.replace(/^ +/, " ").slice(0, 1000);
  const commands = FORMS.filter(({ programs, form }) => programs.test(program) && form.test(line)).map(
    ({ word }) => word,
  );
  const found: Words = { commands, flags: [], hints: out === "/dev/null" ? [] : wordsIn(out) };
  const interprets = INTERPRETER.test(program);
  const script = interprets ? args.find((arg) => /^[^-][^\s(]*$/.test(arg)) : undefined;
  [...args.slice(0, 30), input].forEach((whole, at) => {
    // What runs inside `$(…)` is a step of its own.
    const arg = whole.slice(0, 600).replace(/\$\([^()]*\)/g, "$");
    const isProse = PROSE_FLAG.test(args[at - 1] ?? "") && /[\s{=]/.test(arg) && !interprets;
    if (isProse || /^--(?:no|skip|ignore|exclude)-/.test(arg)) return;
    if (/^--(?:release|format)\b/.test(arg)) return;
    // The name of an output is no sub-command.
    if (args[at - 1] === "-o" && /^\w+$/.test(arg))
      return void found.hints.push(...wordsIn(arg).filter((word) => !VERBS.has(word)));
    // `keytool -delete`, `rabbitmqctl add_vhost`
    const [verb = ""] =
      at === 0 && program !== "find"
        ? (/^-([a-z]{4,})$|^([a-z]+)_[a-z_]+$/.exec(arg)?.slice(1).filter(Boolean) ?? [])
        : [];
    if (!interprets && !VAGUE.has(verb) && (VERBS.has(verb) || verb === "list" || verb === "add")) commands.push(verb);
    if (/^--\w/.test(arg)) found.flags.push(...wordsIn(arg.replace(/=(?!PUT|POST|DELETE).*/s, "")));
    else if (/^\.?[a-z][-:\w]*(?:\[.*)?$/i.test(arg) && !/_/.test(arg)) return void commands.push(...wordsIn(arg));
    else if (whole === script) commands.push(...wordsIn(baseName(arg).replace(/\.\w+$/, "")));
    else if (/[\s;]/.test(arg) && !interprets && !IS_CODE.test(arg)) commands.push(...openingWords(arg));
    else if (FETCHERS.has(program) || program === "gh")
      commands.push(...wordsIn(/\/_?([a-z]+)\/?$/.exec(arg)?.[1] ?? ""));
    found.hints.push(...wordsIn(arg.replace(/\.(?:tar|json|zip|bin|test)\b(?![./]\w+$)/g, "")));
  });
  return found;
}

const VERBS = new Set(ACTS.flatMap(({ verbs }) => [...verbs]));
const MEANS = new Set(ACTS.flatMap(({ name, means }) => (name === "health" ? [] : [...means])));

/** Whether the program only shows files or processes as they are, and passes no judgement on them. */
export const isViewer = (program: string): boolean => SHOWS.has(program);

/** `sed -i`, `find -delete` and the like change files. */
export function changesInPlace({ program, args }: Step): boolean {
  if (program === "find") return args.some((arg) => /^(?:-delete|rm)$/.test(arg));
  return (
    /^(?:g?sed|perl|ruby|yq|awk)$/.test(program) &&
    args.some((arg) => /^(?:-[pnEr0]{0,3}i\S{0,5}|--in-?place)/.test(arg))
  );
}

function roleOf(step: Step, { commands, flags, hints }: Words): Role {
  const { program, args, input, path } = step;
  if (SAYS.has(program) || (program === "cat" && input.includes("\n"))) return "say";
  if (SETS_UP.has(program)) return "setup";
  if (AGENTS.has(program)) return "hearsay";
  if (changesInPlace(step)) return "work";
  // A name that only ends like a viewer's is no viewer if it is told where to write.
  const writes = args.some(
    (arg, at) => /^(?:-o|--out(?:put)?(?:-file)?)$/.test(arg) && /\w\.\w/.test(args[at + 1] ?? ""),
  );
  if (
    SHOWS.has(program) ||
    path === "test" ||
    (!writes &&
      !/^[^/].*\.(?!log|txt|out)\w+$/.test(step.out ?? "") &&
      !/^(?:make|mk|gen|put|add|merge|send)/.test(program) &&
      /(?:sum|grep|(?<!slap)cat|look|_pp|stat|info|search|show|(?<!re)view|list|dump-?config|-query|-cache|-ls)$/.test(
        program.replace(/socat|netcat|kcat/, ""),
      ))
  )
    return "look";
  const acts = commands.some((word) => VERBS.has(word));
  const rehearses = (arg: string, at: number): boolean =>
    REHEARSES.test(arg) &&
    !(arg === "--list" && acts) &&
    !/^--list-(?:run|results?)/.test(arg) &&
    !(arg === "--version" && /^\d/.test(args[at + 1] ?? ""));
  if (commands.slice(0, 2).includes("plan") || args.some(rehearses)) return args.length === 1 ? "look" : "rehearsal";
  if (FETCHERS.has(program)) {
    const sends = [...commands, ...flags].some(
      (word) => CHANGING.has(word) || /^(?:delete|upload|mail|quote)$/.test(word),
    );
    return sends || hints.includes("smtp") || args.includes("-Q") ? "work" : "look";
  }
  // Writing a migration is not applying it.
  const [tool = "", verb = ""] = act("migrate").verbs.has(program) ? [program, commands[0]] : commands;
  if (
    /^(?:new|create|generate|revision|add|make)$/.test(verb) &&
    /^(?!alter)/.test(tool) &&
    (act("migrate").verbs.has(tool) || tool === "migration")
  )
    return "setup";
  if (wordsIn(program).some((word) => VERBS.has(word)) && !LOOKING.has(commands[0] ?? "")) return "work";
  const first = commands
    .slice(0, 6)
    .find((word) => LOOKING.has(word) || VERBS.has(word) || CHANGING.has(word) || (MEANS.has(word) && !IDLE.has(word)));
  const looks =
    LOOKING.has(first ?? "") || (program === "gh" && commands.some((word) => /^(?:view|list|watch)$/.test(word)));
  return looks && !flags.includes("delete") && !(program === "go" && first === "get") ? "look" : "work";
}

export function readPurpose(step: Step): Purpose {
  const found = wordsOf(step);
  const own = [
    step.program,
    step.program.replace(/-?[\d.]+$/, ""),
    ...wordsIn(step.program.replace(/\.\w+$/, "")),
    ...[...wordsIn(step.program.replace(/\.\w+$/, "")), ...found.commands.slice(0, 1)].flatMap((word) =>
      VERBS.has(word) || /^(?:latest|general|generic|model)$/.test(word)
        ? []
        : (JOINED.exec(word)?.slice(1).filter(Boolean) ?? []),
    ),
    ...(LINTER.test(step.program) ? ["lint"] : []),
  ];
  // A copier's `--delete` only tidies the copy.
  const copies = /sync|mirror/.test([...own, ...found.commands].join());
  const flags = copies ? [] : found.flags;
  const verbs = [...own, ...found.commands, ...flags].filter((word) => word !== "");
  const all = [...verbs, ...found.hints.filter((word) => !IDLE.has(word))];
  const topics = all.flatMap((word) => [word, word.replace(/(?<=\w{4})s$/, "")]).filter((word) => !VAGUE.has(word));
  const cue = (weight: number, list: string[], ...sets: ReadonlySet<string>[]): number =>
    list.some((word) => sets.some((set) => set.has(word))) ? weight : 0;
  const strengths = new Map<Act, number>();
  return {
    role: roleOf(step, found),
    commands: found.commands.slice(0, 3),
    strength(one) {
      const strength =
        strengths.get(one) ??
        cue(CUE.verb, verbs, one.verbs) +
          cue(CUE.topic, topics, one.topics, one.verbs) +
          cue(CUE.means, all, one.means);
      strengths.set(one, strength);
      return strength;
    },
  };
}
