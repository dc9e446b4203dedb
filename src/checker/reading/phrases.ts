import { anyPattern, anyPhrase } from "./words.js";

/** Words that report a failure wherever they stand. */
export const FAILURE = anyPhrase(`
  fail(?:s|ed|ure|ures)?, fatal, panic(?:ked)?, traceback, abort(?:ed|ing)?, crash(?:ed)?, killed, core dumped,
  segmentation fault, denied, refus(?:ed|ing|es), reject(?:ed|ing)?, declined, forbidden, prohibited, bounced, revoked,
  errored,
  un(?:authori[sz]ed|authenticated|available|reachable|healthy|successful|supported|recogni[sz]ed|resolved|deliverable),
  un(?:processable|defined reference|defined symbol|met|merged|terminated|caught|handled|satisfi[a-z]+|readable),
  cannot, can't, can not, could not, couldn't, unable to, won't, will not, giving up, gave up, not ok, no such,
  not found, no space, no route, no match(?:ing|es)?, no rule to, no response, no module named, not exist,
  doesn't exist,
  not (?:permitted|allowed|authori[sz]ed|running|ready|empty|valid|writable|supported|available|reachable|a valid|a directory),
  (?:did|does|do)(?: not|n't) match, mismatch(?:ed)?, differs?, timed out, out of (?:memory|space|range),
  read-only file, invalid, illegal, malformed, corrupt(?:ed|ion)?, violat(?:es|ed|ion), exceed(?:ed|s), insufficient,
  too (?:large|many|long|big), conflicts?, conflicting, already in use, is (?:locked|busy|a directory), resource busy,
  rolled back, rolling back, broken pipe, connection (?:reset|lost), bad (?:request|gateway|address|credentials|file),
  (?:syntax|parse|server|crc|checksum|read|write|network|connection) error
`);

/** Forms that mark a failure, in a lower-case line. */
export const FAILURE_FORM = anyPattern([
  /(?:^|[^\w ] ?|^\w+ )(?:error|err|exception|critical|crit|emerg|severe)(?:$|[^\w ]| (?![a-z]+s?$|handl|log|page|rate|report|messag))/, // error: …, [ERROR], npm ERR!
  /\berror ?(?:[:[(!]|[a-z]{0,4}\d)|\b(?:an|with|had|has|returned|following) (?:\w+ )?errors?\b/, // error TS2322, with errors
  /[✗✘✖❌⨯]|^\s*[×!] |\*\*\* \[|^e: |^e {3}|^\s*x {1,3}\d/, // ✗ adds, ! [rejected], make: *** [all], E: …
  /^\s*usage: |^\s*(?:down|timeout): |^\s*rollback$|\b100(?:\.0)?% packet loss/,
]);

/** Error codes and exception names, in the line as written. */
export const FAILURE_NAME = anyPattern([
  /\b[A-Z]\w{0,40}(?:Error|Exception)(?::|$| ?[[(])/, // TypeError: …
  /\bE(?:NOENT|ACCES|PERM|EXIST|CONN[A-Z]+|ADDR[A-Z]+|NOSPC|NOT[A-Z]+|TIMEDOUT|RESOLVE|PIPE|BUSY|[45]\d\d)\b/, // ENOENT
  /\b(?:ERR_[A-Z_]+|[A-Z]+_(?:FAILED|DENIED|REFUSED)|NOT_[A-Z]+|NOAUTH|WRONG[A-Z]+|NOPERM|READONLY|OOM|NXDOMAIN)\b(?![=.])/, // ERR_MODULE_NOT_FOUND
  /\b(?:NoSuch[A-Z]\w+|[A-Z][a-z]+(?:Denied|BackOff|Exceeded)|NotFound|NotReady|OOMKilled)\b/, // AccessDenied
  /(?:^|\s)(?:ERROR|FATAL|DOWN|STOPPED|EXITED|BACKOFF|CRITICAL)(?:\s|$)/,
]);

/** Words that suggest a failure, unless something firmer says otherwise. */
export const TROUBLE = anyPhrase(`
  errors?, exception, not, \\w+n't, never, nothing, no (?!content|longer|newline|changes? (?:needed|required))[a-z]+,
  missing, unknown, unexpected(?:ly)?, undefined, bad, wrong, incorrect, incomplete, incompatible, expired, timeout,
  locked, blocked, stale, dead, inactive, stopped, down, degraded, broken, truncated, damaged, duplicate, already,
  requires?, required, must, expected, skipp(?:ed|ing), cancell?ed, interrupted, terminated, deferred, diverged, limit,
  quota, sorry, problems?, lacks?, try again, still, unchanged, disabled, unset, dirty, partial(?:ly)?, reverted,
  reverting, unfinished, lost, offline, closed, empty, ignored, outdated, behind
`);

/** Trouble words in phrases that report none. */
export const HARMLESS = anyPhrase(
  `
  
  (?:no|without|zero) (?:\\w+ )?(?:errors?|failures?|conflicts?|problems?|issues?|warnings?|differences?|offenses?|vulnerabilities)(?: (?:or|and) \\w+)?,
  nothing to (?:commit|report), expected (?:failures?|to fail), fail(?:ed|s) as expected,
  (?:on|if|stop on) (?:errors?|failure), errors? (?:handl|log|page|rate|report|messag|code|case|path|output)\\w*,
  (?:resolved|fixed) (?:\\w+ )?(?:conflicts?|errors?), conflicts? resolved, already up[ -]to[ -]date, already satisfied,
  fail(?:ure)? fast, would be left unchanged, not stripped, 0(?:\\.0)?% packet loss,
  no (?:\\w+ )?(?:errors?|problems?) (?:found|detected), don't forget, do not (?:edit|reply)
`,
  "g",
);

/** A compiler's or a linter's finding, in the line as written: `cart.py:3:1: …`. */
export const DIAGNOSTIC = /^[^\s:]{1,200}\.\w{1,5}(?::\d+:\d+|\(\d+,\d+\)):? \S/;

/** A line that gives advice or a warning. */
export const ADVICE = anyPattern([
  /(?:^|[\s[(:"=])(?:\w{0,20}warning|warn|notice|note|hint|info|debug|tip|deprecat\w+)(?:[\]:)!]|",| msg=| \w+:| {2})/, // warning: …
  /^\W{0,4}(?:\w+ )?(?:warn(?:ing)?|notice|debug)\b|^w: |⚠/, // npm warn …
]);

/** A line that says that its own trouble does not matter. */
export const WAIVED = /\((?:ignored|ignoring|optional)\)|, ignor(?:ed|ing)$|non-?fatal|harmless|continuing anyway/;

/** A line that says that the work is done. */
export const SUCCESS = anyPhrase(`
  ok, okay, success(?:ful|fully)?, succeeded, pass(?:ed|es|ing)?, done, complete[d]?, finished, healthy, ready, valid,
  verified, identical, match(?:es)?, pong, alive, accepting connections, is (?:up|live|running),
  running(?= *(?:$|[(,;]|pid|on |at |since))|running(?= {2}), active, online, listening, open$, up[ -]to[ -]date,
  applied, saved, stored, written, wrote, created, added, updated, changed, congratulations
`);
export const SUCCESS_FORM =
  /[✓✔✅√]|\bUP\b|^(?:up|run)\b.{0,80}\bpid\b|\b[\da-f]{7,40}\.{2,3}[\da-f]{7,40}\b|\[new \w+\]|\b100%/;

/** One test that passed, whose title may hold any word. */
export const PASSING_TEST = anyPattern([
  /^\s*(?:[✓✔√]|ok\s+\d|ok {2}|pass(?:ed)?[\s:]|--- pass|\[ *(?:ok|pass(?:ed)?) *\]|\(pass\))/, // ✓ rejects bad input
  /(?:\.\.\. ?|\s{2}|: )(?:ok|passed|pass)(?:\s{1,40}[[(][^\])]{1,20}[\])])?$|::\S+ (?:passed|xfail)/, // test_error … ok
  /\b(?:attempt|retry) \S+ succeeded$/, // ERROR : Attempt 2/3 succeeded
]);

/** A line that says that the work has yet to end, or was only rehearsed. */
export const PENDING = anyPhrase(`
  queued(?! as), pending, scheduled, in progress, waiting (?:for|on), submitted, in (?:the )?background, will be,
  dry[ -]?run, would (?:be|have|[a-z]+), simulat(?:ed|ion|ing), are you sure, y/n, press enter, awaiting
`);

/** A line that shows a file or history, or announces a test, and reports no outcome. */
export const QUOTATION = anyPattern([
  /^\s*(?:\* )?[\da-f]{7,12} (?:\(.{1,80}\) )?[a-z]|^\[[^\]\s]{1,80} (?:\(root-commit\) )?(?:[\da-f]{7,12}|¤)\]/, // 1a2b3c4 Fix error
  /^\s*(?:# subtest:|=== (?:run|cont|pause)|\[ run +\]|subject:|summary: {2})|^\+ [a-z]+ /, // === RUN TestError
  /^\W{0,6}(?:\d+\. )?testing (?!.*(?:fail|error\W*$|\.\.\. ?\S))/, // Testing invalid input:
  /^\s*not ok .{0,200}# todo\b/, // not ok 2 # TODO
]);
