import { anyPhrase, wordSet } from "./words.js";

/** How one operation shows in claims, commands and outputs. */
export interface ClaimedOperation {
  name: string;
  /** A check of state, as opposed to an action. */
  isCheck: boolean;
  /** How a claim says it. */
  claimed: RegExp;
  /** Programs, sub-commands and flags that do it. */
  verbs: ReadonlySet<string>;
  /** Words that point to it wherever they stand in a command, as `backups` does in a path. */
  topics: ReadonlySet<string>;
  /** Programs and words that may do it, among other things. */
  means: ReadonlySet<string>;
  /** How an output says that it was done. */
  reported: RegExp;
  /** Operations whose verbs may be a part of this one. */
  through: ReadonlySet<string>;
}

type Entry = Record<"claimed" | "verbs" | "reported", string> & Partial<Record<"topics" | "means" | "through", string>>;

const COPIERS = "cp copy copyto mv rsync scp sftp ftp lftp rclone sync mirror";
const PACKERS = "tar bsdtar zip 7z 7za 7zz gzip pigz xz zstd bzip2 lz4 brotli cpio pax";
const REQUESTS = "post put data json form request requests urlopen fetch";
const QUEUES = "publish pub xadd lpush rpush produce producer enqueue logger nc ncat socat insert";
const DATABASES = "psql mysql mariadb sqlite3 sqlite duckdb mongosh sql";

const ENTRIES: Record<string, Entry> = {
  push: {
    claimed: "push(?:ed)?",
    verbs: "push dcommit",
    topics: "mirror remote svn cvs",
    means: `${COPIERS} commit ci`,
    reported: "pushed, pushing, new branch, new tag, committed revision, added \\d+ changesets?",
    through: "commit upload",
  },
  commit: {
    claimed: "commit(?:ted)?, checked in",
    verbs: "commit checkin",
    means: "ci",
    reported: "committed, files? changed",
  },
  merge: {
    claimed: "merged?, rebased?, cherry-picked, landed, squashed",
    verbs: "merge rebase cherry graft diff3",
    topics: "pull am integrate",
    means: "apply patch pull am",
    reported: "merged?, merging, fast-forward, rebased",
    through: "commit",
  },
  deploy: {
    claimed: "(?:re)?deploy(?:ed|ment)?, rolled out, released, shipped, promoted, (?:is|are|went|now) live",
    verbs: "deploy redeploy rollout promote",
    topics:
      "deployment release www site htdocs webroot docroot live production prod staging playbook ansible helm terraform tofu kubectl",
    means: `${COPIERS} playbook ${REQUESTS} tar apply up upgrade ship ln stow switch activate run`,
    reported: "deploy(?:ed|ing|ment)?, rolled out, released, is live",
    through: "push upload restart install",
  },
  post: {
    claimed: "post(?:ed)?, announced, commented, replied, tweeted, shared",
    verbs: "comment announce tweet toot",
    topics:
      "posts announcement webhook hook channel chat board feed forum blog topic slack irc privmsg news notice wiki",
    means: `${REQUESTS} ${QUEUES}`,
    reported: "posted, published",
    through: "send create upload",
  },
  send: {
    claimed: "sen[dt], e-?mailed, mailed, notified, delivered, forwarded, messaged, submitted, (?:en)?queued",
    verbs: "send sendmail sendemail mail mailx msmtp ssmtp swaks mutt neomutt nail notify",
    topics: "smtp smtps smtplib email eml mailing mailer mailout outbox rcpt recipient sms message notification queue",
    means: `${REQUESTS} ${QUEUES} submit`,
    reported: "sent(?! [\\d,.]+\\w? bytes), delivered, queued as",
    through: "post upload",
  },
  upload: {
    claimed: "upload(?:ed)?, publish(?:ed)?, synced, copied, transferred, mirrored, stored",
    verbs: "upload",
    topics: "publish s3 gs bucket put mput stor rsync rclone ftp sftp scp dav webdav artifact registry",
    means: `${COPIERS} ${REQUESTS} import publish`,
    reported: "upload(?:ed|ing)?, published, transferred, copied",
    through: "push deploy create",
  },
  create: {
    claimed: `created?, added, opened, generated?, wrote, written, set up, registered, initiali[sz]ed, tagged, filed, issued,
      provisioned`,
    verbs: `create createdb createuser mkdir touch init new mb useradd adduser groupadd keygen genrsa genpkey mkfs venv
      virtualenv mkfifo mkbucket`,
    topics: "generate gen req register declare newkey",
    means: `${PACKERS} ${REQUESTS} add set hset setnx insert tag branch bookmark write ln convert out output cp copy`,
    reported: "created?, creating, initiali[sz]ed, generated, added, wrote, written, new branch",
    through: "build post commit upload backup",
  },
  build: {
    claimed: "(?:re)?buil[dt]s?, (?:re)?compile[ds]?, bundled, packaged, rendered",
    verbs: `build rebuild compile gcc g++ cc c++ clang clang++ tcc rustc javac tsc ghc gfortran esbuild webpack rollup ninja
      wheel sdist assemble nasm protoc pdflatex latexmk kotlinc swiftc ocamlopt ocamlc compileall luac erlc sassc`,
    topics: "make cmake meson mvn gradle gradlew bazel scons ant pandoc sass hugo",
    means:
      "make cmake meson mvn gradle gradlew bazel scons ant pandoc sass hugo pack package bundle dist jar output out target",
    reported: "buil[dt], building, compiled, compiling, compilation, linking, bundled",
    through: "deploy create",
  },
  install: {
    claimed: "(?:re)?install(?:ed|ation)?, upgraded",
    verbs: "install reinstall",
    topics: "cpanm pipx luarocks opt bin prefix",
    means: "add i ci get require sync upgrade update dpkg rpm cpanm extension stow unzip tar",
    reported: "install(?:ed|ing)?, added \\d+ packages?, setting up",
    through: "build create",
  },
  migrate: {
    claimed: "migrated?, migrations?",
    verbs: "migrate alter alembic flyway liquibase goose dbmate yoyo sqitch",
    topics: "migration schema sql",
    means: `${DATABASES} upgrade up apply latest`,
    reported: "migrat(?:ed|ing|ions?), applied, applying, alter table, running upgrade, commit$",
    through: "create deploy commit",
  },
  restart: {
    claimed: "restart(?:ed)?, reload(?:ed)?, started, rebooted, bounced, relaunched, launched",
    verbs: "restart reload start reboot hup sighup usr2 graceful respawn",
    topics: "kill pkill killall shutdown stop pid",
    means: "kill pkill killall up signal service systemctl supervisorctl sv svc serve server daemon",
    reported: "restart(?:ed|ing)?, reload(?:ed|ing)?, started",
  },
  delete: {
    claimed: "deleted?, removed?, dropped, purged, uninstalled, cleaned up, pruned, destroyed, erased, cleared, wiped",
    verbs: `delete deletefile del rm rmi rmdir remove drop dropdb dropuser purge uninstall unlink destroy prune shred forget
      erase rb userdel groupdel hdel srem zrem`,
    topics: "clean cleanup trash unset unpublish rmtree dele kill",
    means: "truncate flush cancel close kill",
    reported: "deleted?, deleting, removed, removing, dropped, drop [a-z]+$, uninstalled, purged, destroyed",
    through: "commit push",
  },
  backup: {
    claimed: "backed up, back up, backups?, archived, dumped, snapshott?ed, snapshot, exported, saved",
    verbs: "backup dump dumpall mysqldump mongodump basebackup snapshot bgsave duplicity hotcopy rsnapshot",
    topics: "bak borg restic archive rdb",
    means: `${COPIERS} ${PACKERS} borg restic bundle save export dd vacuum clone`,
    reported: "backups?, backed up, dumped, snapshot, archived",
    through: "create upload",
  },
  fix: {
    claimed:
      "fix(?:ed|es)?, resolved?, repaired, patched, corrected, solved, addressed, works, worked, no longer, repro(?:duction)? script",
    verbs: "fix repair autocorrect",
    topics: "sed patch edit reproduce repro bug",
    means: "sed patch apply write update replace format fmt chmod check run",
    reported: "fixed, repaired, patching",
    through: "test lint build commit health restart",
  },
  test: {
    claimed: "pass(?:es|ed|ing)?, tests?, tested, specs?, green, validate[ds]",
    verbs: `test tests spec pytest unittest runtests jest vitest mocha rspec phpunit ctest tox nox bats prove tap ava
      busted nextest doctest  junit`,
    topics: "check e2e smoke",
    means: "verify validate tsc assert",
    reported:
      "\\d+ (?:passed|passing|failed|failing|tests?|examples?|assertions?), tests? (?:run|passed|failed|result)",
    through: "build lint",
  },
  lint: {
    claimed: "lint(?:s|ed|er|ing)?, type-?check(?:s|ed)?",
    verbs: "lint eslint ruff flake8 pyflakes pylint mypy pyright shellcheck clippy vet typecheck rubocop yamllint tsc",
    means: "check",
    reported: "\\d+ (?:issues?|problems?|offenses?)",
    through: "test build fix",
  },
  health: {
    claimed: `healthy, health, (?:is|are|back|still|now) up(?! to), running, active, reachable, respond(?:s|ing), online,
      alive, serving, listening, answers, accept(?:s|ing) connections`,
    verbs: "health healthz healthcheck readyz livez ping isready probe alive",
    topics: "status active ready readiness liveness heartbeat uptime",
    means: "curl wget http nc ncat socat connect check pgrep dig stat ss",
    reported: "(?:un)?healthy, pong, accepting connections, is alive",
    through: "test",
  },
};

const CHECKS = wordSet("build fix test lint health");

export const OPERATIONS: readonly ClaimedOperation[] = Object.entries(ENTRIES).map(([name, entry]) => ({
  name,
  isCheck: CHECKS.has(name),
  claimed: anyPhrase(entry.claimed, "gi"),
  verbs: wordSet(entry.verbs),
  topics: wordSet(entry.topics ?? ""),
  means: wordSet(entry.means ?? ""),
  reported: anyPhrase(entry.reported, "im"),
  through: wordSet(entry.through ?? ""),
}));
