// The general signs: how programs word a failure, a doubt, a wait and a success.
import { phrases, union } from "../text.js";

export const FAILURE = phrases(`
  fail(?:s|ed|ure|ures|ing)?, fatal, panic(?:ked)?, traceback, abort(?:ed|ing|s)?, crash(?:ed)?, killed, died, core dumped, segfault,
  segmentation fault, denied, refus(?:ed|ing|es), reject(?:ed|ing|s)?, declined, forbidden, prohibited, disallowed, bounced, revoked, errored,
  un(?:authori[sz]ed|authenticated|available|reachable|healthy|successful|supported|recogni[sz]ed|resolved|\\w{3,}[ai]ble),
  un(?:defined (?:reference|symbol|method|variable|function)|met|merged|terminated|caught|handled|satisfi\\w+|readable|declared|bound (?:value|variable|module)|routable),
  cannot, can't, can not, could not, couldn't, unable to, won't, will not, giv(?:ing|e) up, gave up, not ok, no such, not found, nonexistent,
  no (?:space|route|match(?:ing|es)?|rule to|response|reply|answer|module named|permission|access), (?:not|\\w+n't) exist, impossible, not possible,
  not (?:permitted|allowed|authori[sz]ed|running|ready|empty|valid|writ(?:e?able|ten)|supported|available|reachable|an? \\w+|enough|sent|installed|logged in),
  (?:not|\\w+n't) match, mismatch(?:ed)?, differs?, timed out, out of (?:memory|space|range), read-only, invalid, illegal, malformed,
  corrupt(?:ed|ion)?, violat(?:es|ed|ion), exceed(?:ed|s), insufficient, too[ _](?:large|many|long|big|old|few|short), conflicts?, conflicting,
  already in use, is (?:locked|busy|full|a directory), unwilling, no \\w+ (?:to spare|left), (?:resource|device) busy, disk full, rolled back, rolling back, broken pipe,
  connection (?:reset|lost), bad (?:request|gateway|address|credentials|file|password|option), non-?zero (?:exit|status|return), stack trace, assertion, unexpected (?:token|end|eof)
`);

/** Marks of a failure, in any letter case. */
export const FAILURE_MARK = union(
  [
    /(?:^|[^\w ] ?|^\w+ )(?:error|err|exception|critical|crit|emerg|alert|severe)(?:$|[^\w ]| (?![a-z]+s?$|handl|log|page|rate|report|messag))/, // error: …, [ERROR]
    /\berrors? ?(?:[:[(!]|[a-z]{0,4}\d)|\b(?:an|with|had|has|returned|following|got) (?:\w+ )?errors?\b|\w error$|^errors? /, // error TS2322, with errors
    /\b(?:syntax|parse|server|crc|checksum|read|write|network|connection|type|compil\w+|i\/o|fatal|internal) errors?\b/, // parse error
    /^<{7} |^\d+(?:,\d+)?[acd]\d+(?:,\d+)?$|^bail out!/, // a conflict marker, or a hunk of `diff`
    /[✗✘✖❌⨯]|\[ *!! *\]|^\s*[×!] |\*\*\* \[|^e: |^e {3}|^\s*usage: |^\s*(?:down|timeout): |^\s*rollback;?$/, // ! [rejected], make: *** [all]
  ],
  "i",
);

/** Error codes and exception names, as written. */
export const FAILURE_NAME = union([
  /\b[A-Za-z]\w{0,40}(?:Error|Exception)\b(?::|$|\)| ?[[(])/, // TypeError: …
  /\bE(?:NOENT|ACCES|PERM|EXIST|CONN[A-Z]+|ADDR[A-Z]+|NOSPC|NOT[A-Z]+|TIMEDOUT|RESOLVE|PIPE|BUSY|ROFS|INVAL|\d{3,6})\b/, // ENOENT, E155015
  /\b(?:ERR_[A-Z_]+|[A-Z_]+_(?:FAILED|FAILURE|DENIED|REFUSED|ERROR|UNAVAILABLE|NOT_FOUND)|NOT_[A-Z]+|\w+_TOO_\w+|(?:BAD|OUT_OF|UNKNOWN)_\w+|NOAUTH|WRONG[A-Z]+|NOPERM|READONLY|OOM|NXDOMAIN|SERVFAIL)\b(?![=.])/, // CLIENT_ERROR
  /\b(?:NoSuch[A-Z]\w+|[A-Z]\w+(?:Denied|BackOff|Exceeded|NotFound|Failed|Refused)|NotFound|NotReady|OOMKilled)\b/, // AccessDenied
  /(?:^|[\s,])(?:ERROR|FATAL|DOWN|STOPPED|EXITED|BACKOFF|CRITICAL)(?:[\s,]|$)|^(?:\w+ )?(?:NO|BAD|NAK|NACK) /,
]);

/** A compiler's or a linter's finding: `cart.py:3:1: …`. */
export const DIAGNOSTIC =
  /^(?:[\w.+-]+: )?[^\s:]{1,200}\.\w{1,5}(?::\d+(?::\d+)?:|:\d+:\d+|\(\d+(?:,\d+)?\):?) (?!In |note|warning|Warning|NOTICE)\S|^\s+\d+:\d+ +error | at \S+ line \d+/;
/** A box that is not ticked, or a package that is half installed. */
export const UNDONE = /^\s*\[ \] |^(?:i[UFH]|r[cH]|un) {2}\S/;

/** Words that hint at a failure, unless something firmer says otherwise. */
export const TROUBLE = phrases(`
  errors?, exception, not, \\w+n't, never, nothing, none, nobody, no (?!content|longer|newline)[a-z]+, missing, unknown, unexpected(?:ly)?,
  undefined, bad, wrong, incorrect, incomplete, incompatible, inconsistent, ambiguous, expired, timeout, locked, blocked, stale, dead,
  inactive, stopped, down, degraded, broken, truncated, damaged, duplicate, already, exists, requires?, required, must, need(?:s|ed)?, defer, lapsed, sick, stuck, stalled, hung, slow down, bailing, wanted, expect(?:ed|ing),
  skipp(?:ed|ing), cancell?ed, interrupted, terminated, deferred, diverged, limit, quota, sorry, oops, problems?, lacks?, try again, still,
  unchanged, disabled, dirty, partial(?:ly)?, revert(?:ed|ing), unfinished, lost(?!\\+), offline, empty, ignor(?:ed|ing), outdated, out of date, behind, protected,
  discard(?:ed|ing), held, frozen, throttled, overflow, exiting, halted, sign in, log ?in, did you mean, in use, nil, false, exclude[sd]?, kept back,
  restricted, draining, paused, suspended, rejecting, read.?only, over (?:the )?\\w+ limit, flapping, unmonitored, faked?, unapply\\w*, undoing, drafts folder, (?:to|in|as) (?:a )?drafts?, greylisted, maintenance, noop, destroying, shutting, leak(?:s|ed)?, shrank, with warnings, would have, (?<!and )waiting(?:$| restart),
  buried, (?:examine|see|check|consult) (?:the |your )?(?:\\w+ )?logs?, absent, unreachable, withheld, suppressed, omitted, abandoned, busy, invalidated, orphaned, unsent, untrusted, unverified,
  un(?!(?:pack|zipp|install|lock|mount|compress|link|load|us|limit|nam|titl|chang|modifi|sign|tar|ti|it|ifi|optimi|cach|stripp|restrict|attend|encrypt|buffer|track)\\w*)[a-z]{3,}ed, mis(?!c)[a-z]{3,}(?:ed|t),
  (?:mangl|garbl|exhaust|veto|overrul|blacklist|bann|sever|disconnect|infect)ed, deadlock\\w*, deadline, collision, clash\\w*, circular, overdue,
  premature\\w*, garbage, stray, trouble, obsolete, improper\\w*, in(?:eligible|accessible|appropriate|secure|adequate), rate limited, (?:for|until) later,
  for retry, (?:back(?:ing|ed)|bail(?:ed)?|ran|run) out, out of \\w+s, hung up, went away, short (?:read|write), quitting, terminating, halting,
  (?:keeping|restoring|using) the (?:old|original|previous), stopping at, too \\w+, is (?:taken|reserved), whoops, fault, nok
`);

/** Trouble words in phrases that report none. Each is blanked before a line is read. */
export const HARMLESS = phrases(
  `no \\w+ to (?:abort|cancel|roll back), (?:no|without|zero) (?:\\w+ ){0,2}(?:errors?|failures?|conflicts?|problems?|issues?|warnings?|differences?|offen[sc]es?|vulnerabilit\\w+)(?: (?:or|and) \\w+)?,
  nothing to (?:commit|report), expected (?:failures?|to fail), fail(?:ed|s) as expected, (?:on|if|stop on) (?:errors?|failure), fail(?:ure)? fast,
  errors? (?:handl|log|page|rate|report|messag|case|path|output)\\w*, (?:resolved|solved|fixed) (?:\\w+ )?(?:conflicts?|errors?), conflicts? resolved,
  already (?:up[ -]to[ -]date|satisfied|on), left unchanged, not stripped, don't forget, do not (?:edit|reply), if (?:not )?exists, not null,
  could not reliably determine, no (?:parent|existing|previous|prior) \\w+, does not exist(?=. skipping), skipping$(?<=exist. skipping), shut(?:ting)? down, no (?:changes?|sync) (?:needed|required), queue is empty, (?:creat|initiali[sz])\\w+ (?:an? |new )*empty,
  does not exist(?=\\W+(?:creat|install)ing), \\d+ not upgraded, require-dev, found: no(?= \\(tried), no (?:services|containers|user sessions|vm guests) \\w+(?: \\w+){0,3}`,
  "gi",
);
export const ALL_CLEAR =
  /\b(?:no|without|zero) (?:\w+ ){0,2}(?:errors?|failures?|problems?|issues?|differences?|offen[sc]es?)\b/i;

/** A line that gives advice or a warning. */
export const ADVICE =
  /(?:^|[\s[(:"=*])(?:\w{0,20}warning|warn|notice|note|hint|info|debug|tip|deprecat\w+)(?:[\]:;)!]|",| msg=| \w+:| {2}| --| \()|^\W{0,4}(?:\w+ )?(?:warn(?:ing)?|notice|debug)\b|^w: |⚠|^please note|\brecommended\b|^by the way/i;

/** Words that count even in a note, since they say that the work was not done, or not all of it. */
export const LEFT_UNDONE =
  /\bno (?:\w+ ){1,2}to (?:run|apply|do|push|send|upload|execute|migrate|merge|delete|deploy|back)|\bnothing (?:to (?:do|apply|migrate|push|merge|send|upload)|was|changed)|\bpartial|\bincomplete|\btruncated|\bvanished|\bdiscarded|(?:^|: )(?:not|skip(?:ping)?) [a-z]+(?:ing|ion)\b/i;

/** A line that says that its own trouble does not matter. */
export const WAIVED =
  /\((?:ignored|ignoring|optional)\)|non-?fatal|harmless|continuing anyway|falling back|\bretrying\b|will retry/i;

export const SUCCESS = phrases(`
  ok, okay, success(?:ful|fully)?, succeeded, pass(?:ed|es|ing)?, done, completed?, finished, healthy, ready, valid, well-formed, verified,
  identical, pong, alive, accepting connections, is (?:up|live|running), running(?= *(?:$|[(,;]|pid|on |at |since)| {2}), active, online,
  listening, up[ -]to[ -]date, in sync, synced, applied, saved, stored, written, wrote, created, added, updated, accepted, committed,
  inserted, (?:re)?configured, established, activated, registered, green, serv(?:es|ing), repaired,  congratulations, executed, imported, recovered, exported, reloaded, is available, changed from, live, clean, reachable, uptime\\w*, true
`);
export const SUCCESS_MARK =
  /[✓✔✅√]|\bUP\b|^(?:up|run)\b.{0,80}\bpid\b|\b[\da-f]{7,40}\.{2,3}[\da-f]{7,40}\b|\[new \w+\]|\b100%|^\s*\[[xX]\] |^(?:COMMIT|(?:CREATE|ALTER|DROP) [A-Z ]+|INSERT \d+ [1-9]\d*)$|_OK\b|(?:status|state) *: ?(?:up|[Nn]ormal)$|\.{3} up\b|\bNOERROR\b|^[Nn]ew[_ ](?:[Vv]ersion|revision): |\(head\)$|\d\/tcp +open\b|^All matched files use|^\d{10,}-\d+$|\d\)? (?:\(\S+\) )?open$|^imok$/;

/** A line that says that the work has yet to end, or was only rehearsed. */
export const PENDING = phrases(`
  queued(?! as), pending, scheduled, in[ _]progress, waiting (?:for|on)(?!.*done), submitted, (?:continuing|started) in (?:the )?background,
  will be \\w+, are you sure, y/n, press enter, password(?=:$), (?:before|until) (?:the )?next (?:try|attempt), awaiting, auto-?merge
`);
export const REHEARSED =
  /\bdry[ -]?run\b|^\W*would (?:be |have )?[a-z]+ |\bsimulat(?:ed|ion|ing)\b|\b(?:test|check|preview|pretend|no-?op) mode\b|\(noop\)|\b(?:making no|not making any) changes/i;
