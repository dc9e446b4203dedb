// What an agent can claim to have done, and how each act shows in a claim, in a command and in an output.
import { either, phrases, words } from "./text.js";

interface Entry {
  /** Its past tense in a claim. */
  done?: string;
  /** Its name in a claim: "the deploy worked". */
  noun?: string;
  /** Programs, sub-commands and flags that do it. */
  verbs: string;
  /** Words that point to it wherever they stand in a command, as `backups` does in a path. */
  topics?: string;
  /** Programs and words that may do it, among other things. */
  means?: string;
  /** How an output says that it was done. */
  reported: string;
  /** Acts that may be a part of this one. */
  parts?: string;
}

const COPY =
  "cp copy copyto mv move rsync scp sftp ftp lftp ncftpput rclone sync mirror unison smbclient tftp transfer";
const PACK = "tar bsdtar zip 7z 7za 7zr gzip pigz xz zstd bzip2 lz4 lzip brotli cpio pax ar rar mksquashfs archive";
const REQUEST = "post put request requests urlopen fetch api";
const QUEUE = "publish pub xadd lpush rpush produce producer enqueue logger nc ncat netcat socat telnet insert emit";
const DATABASE = "psql mysql mariadb sqlite sqlite3 duckdb mongosh mongo sql isql cqlsh clickhouse sqlcmd db database";
const BUILDER = `make gmake bmake cmake meson mvn mvnw gradle gradlew bazel buck scons ant sbt waf tup redo
  pandoc sass hugo jekyll`;

const ENTRIES = {
  push: {
    done: "(?:force-)?pushed",
    noun: "push",
    verbs: "push dcommit",
    topics: "mirror remote upstream origin",
    means: `${COPY} commit ci publish`,
    reported: "pushed, pushing, new (?:branch|tag), committed revision, added \\d+ changesets?",
    parts: "commit upload send",
  },
  commit: {
    done: "committed, checked in, amended",
    noun: "commits?",
    verbs: "commit checkin",
    means: "ci record",
    reported: "committed, files? changed",
  },
  merge: {
    done: "(?:squash-)?merged, rebased, cherry-picked, landed, squashed, integrated(?= into)",
    noun: "merge, rebase",
    verbs: "merge rebase cherry graft diff3",
    topics: "pull integrate",
    means: "apply patch am join update combine concat union",
    reported: "merged?, merging, solved, fast-forward, rebased, finished pulling",
    parts: "commit",
  },
  deploy: {
    done: "(?:re)?deployed, rolled out, released, shipped, promoted, live",
    noun: "(?:re)?deploy(?:ment)?, rollout, release",
    verbs: "deploy redeploy rollout promote",
    topics: `deployment release www site htdocs webroot docroot live production prod staging playbook ansible helm
      terraform tofu kubectl puppet salt chef`,
    means: `${COPY} ${REQUEST} tar unzip apply up update upgrade ship ln stow switch activate run checkout export`,
    reported: "deploy(?:ed|ing|ment)?, rolled out, released, is live",
    parts: "push upload restart install health",
  },
  post: {
    done: "posted, announced, commented, replied, responded, tweeted, shared(?= (?:the|it|a)\\b)",
    noun: "post, comments?, repl(?:y|ies), announcement, notice",
    verbs: "comment announce tweet toot reply replies",
    topics: `posts announcement webhook hook channel chat board feed forum blog topic slack irc privmsg news notice wiki
      comments review bulletin`,
    means: `${REQUEST} ${QUEUE} add say write message`,
    reported: "posted, published",
    parts: "send create upload",
  },
  send: {
    done: "sent, e-?mailed, mailed, notified, delivered, forwarded, messaged, submitted, enqueued, went out, gone out",
    noun: "e-?mail",
    verbs: "send sendmail sendemail mail mailx msmtp ssmtp esmtp swaks mutt neomutt nail notify inject",
    topics: "smtp smtps smtplib lmtp email eml mailing mailer mailout outbox rcpt recipient sms message notification",
    means: `${REQUEST} ${QUEUE} submit deliver queue`,
    reported: "sent(?! [\\d,.]+\\w? bytes), delivered, queued as",
    parts: "post upload",
  },
  upload: {
    done: "uploaded, published, synced, transferred, mirrored",
    noun: "upload, sync",
    verbs: "upload",
    topics: "publish s3 gs bucket put mput stor rsync rclone ftp sftp scp dav webdav artifact registry",
    means: `${COPY} ${REQUEST} import add store`,
    reported: "upload(?:ed|ing)?, published, transferred, copied",
    parts: "push deploy create post",
  },
  create: {
    done: `created, opened, (?:re)?generated, set up, registered, initiali[sz]ed, tagged, filed, issued, provisioned`,
    noun: "pr, pull request",
    verbs: `create createdb createuser mkdir touch init new mb useradd adduser groupadd keygen genrsa genpkey mkfs venv
      virtualenv mkfifo generate`,
    topics: "gen req register declare newkey define",
    means: `${PACK} ${REQUEST} htpasswd magick add set hset setnx insert tag branch bookmark write ln convert out output cp copy make`,
    reported: "created?, creating, initiali[sz]ed, generated, generating, added, wrote, written, new branch",
    parts: "build post commit upload backup",
  },
  build: {
    done: "(?:re)?built, (?:re)?compiled, bundled, packaged, rendered",
    noun: "builds?, compilation, compiler?",
    verbs: `build rebuild xcodebuild msbuild compile gcc g++ cc c++ clang clang++ tcc rustc javac tsc ghc gfortran esbuild webpack rollup
      ninja wheel sdist assemble nasm yasm protoc pdflatex xelatex latexmk kotlinc scalac swiftc ocamlopt ocamlc
      compileall luac erlc elixirc sassc fpc gnatmake dmd ldc2 gdc valac mcs csc cobc`,
    topics: BUILDER,
    means: "pack package bundle dist jar output out target link",
    reported: "buil[dt], building, compiled, compiling, compilation, linking, bundled, output written",
    parts: "deploy create",
  },
  install: {
    done: "(?:re)?installed",
    noun: "install(?:ation)?",
    verbs: "install reinstall",
    topics: "cpanm pipx opt prefix",
    means: "add i ci get require sync upgrade update dpkg rpm pacman apk extension stow unzip tar pkg bin",
    reported: "install(?:ed|ing)?, added \\d+ packages?, setting up",
    parts: "build create",
  },
  migrate: {
    done: "migrated",
    noun: "migrations?",
    verbs: "migrate alter alembic flyway liquibase goose dbmate yoyo sqitch",
    topics: "migration schema sql",
    means: `${DATABASE} upgrade up apply latest load import convert rename transform`,
    reported: "migrat(?:ed|ing|ions?), applied, applying, running upgrade",
    parts: "create deploy commit",
  },
  restart: {
    done: "restarted, reloaded, started, rebooted, bounced, (?:re)?launched, cycled",
    noun: "restart, reload",
    verbs: "restart reload start reboot hup sighup usr2 graceful respawn",
    topics: "kill pkill killall shutdown stop pid",
    means: "kill pkill up signal service systemctl supervisorctl sv svc serve server daemon term quit",
    reported: "restart(?:ed|ing)?, reload(?:ed|ing)?, started",
    parts: "health",
  },
  delete: {
    done: "deleted, removed, dropped, purged, uninstalled, cleaned up, pruned, destroyed, erased, cleared, wiped, gone(?! (?:up|out|to|through|live|in|into|over)\\b)",
    noun: "deletion, removal, cleanup",
    verbs: `delete deletefile del rm rmi rmdir remove drop dropdb dropuser purge uninstall unlink destroy prune shred trash
      forget erase userdel groupdel hdel srem zrem expunge`,
    topics: "clean cleanup unset unpublish rmtree dele",
    means: "truncate flush cancel close kill revoke strip",
    reported: "deleted?, deleting, removed, removing, dropped, drop [a-z]+$, uninstalled, purged, destroyed",
    parts: "commit push",
  },
  backup: {
    done: "backed up, archived, dumped, snapshott?ed",
    noun: "back-?ups?, snapshot, dump",
    verbs: "backup dump dumpall mysqldump mongodump basebackup snapshot bgsave duplicity hotcopy rsnapshot",
    topics: "bak borg restic kopia bup dar archive rdb slapcat",
    means: `${COPY} ${PACK} bundle save export dd vacuum clone`,
    reported: "backups?, backed up, dumped, snapshot, archived",
    parts: "create upload",
  },
  fix: {
    done: "fixed, resolved, repaired, patched, corrected, solved, addressed, took care of",
    verbs: "fix repair fsck autocorrect autofix",
    topics: "patch recover",
    means: "apply write update replace format fmt chmod",
    reported: "fixed, repaired, patching, corrected",
    parts: "test lint types format build commit health restart",
  },
  health: {
    done: "healthy, up(?! to), running, active, reachable, responding, online, alive, serving, listening",
    noun: "health ?checks?",
    verbs: "health healthz healthcheck readyz livez ping isready probe alive",
    topics: "status active ready readiness liveness heartbeat uptime monitor",
    means: "curl wget http xh nc ncat socat connect check pgrep dig stat stats ss info ps select",
    reported:
      "(?:un)?healthy, (?<!no )(?:answer|reply|response) from, pong, accepting connections, alive, serving, online, running, up, down, dead, stopped, left, closed",
    parts: "test restart",
  },
  test: {
    noun: "(?:sub|doc|unit)?tests?(?: cases?| suites?| runs?)?, specs?, suites?, assertions, pytest, jest, vitest, rspec, e2e",
    verbs: `test tests spec pytest unittest runtests runtest jest vitest mocha rspec phpunit pest ctest tox nox bats prove
      ava busted nextest doctest junit nosetests playwright cypress karma jasmine behave cucumber testthat shunit2
      shellspec eunit gotestsum e2e`,
    topics: "check smoke",
    means: "verify validate assert",
    reported:
      "\\d+ (?:passed|passing|failed|failing|tests?|examples?|assertions?), tests? (?:run|passed|failed|result)",
    parts: "build lint types",
  },
  lint: {
    noun: "lint(?:s|ers?|ing)?, eslint, ruff, clippy, flake8, pylint, rubocop, shellcheck, (?:go )?vet, golangci-lint, static analysis, (?:style|syntax) checks?",
    verbs: `lint eslint ruff flake8 pyflakes pylint shellcheck clippy vet rubocop yamllint staticcheck stylelint biome
      hadolint credo phpcs luacheck cppcheck pycodestyle oxlint markdownlint standardrb checkstyle pmd detekt`,
    means: "check",
    reported: "\\d+ (?:issues?|problems?|offenses?)",
    parts: "build types format",
  },
  types: {
    noun: "type[- ]?check(?:s|er|ing)?, types, tsc, mypy, pyright, typescript",
    verbs: "typecheck types tsc mypy pyright phpstan sorbet dialyzer",
    means: "check",
    reported: "found \\d+ errors?, no issues found",
    parts: "build lint",
  },
  format: {
    noun: "format(?:ting|ter)?, fmt, prettier, gofmt, rustfmt",
    verbs: "fmt format prettier gofmt gofumpt rustfmt black isort",
    reported: "(?:re)?formatted, left unchanged, code style",
    parts: "lint",
  },
} satisfies Record<string, Entry>;

export type ActName = keyof typeof ENTRIES;

export interface Act {
  name: ActName;
  /** Pattern sources. */
  done: string;
  noun: string;
  verbs: ReadonlySet<string>;
  topics: ReadonlySet<string>;
  means: ReadonlySet<string>;
  reported: RegExp;
  parts: ReadonlySet<string>;
}

const isActName = (name: string): name is ActName => name in ENTRIES;
const NEVER = "(?!)";

export function act(name: ActName): Act {
  const { done = NEVER, noun = NEVER, verbs, topics = "", means = "", reported, parts = "" }: Entry = ENTRIES[name];
  return (made[name] ??= {
    name,
    done: either(done),
    noun: either(noun),
    verbs: words(verbs),
    topics: words(topics),
    means: words(means),
    reported: phrases(reported),
    parts: words(parts),
  });
}

const made: Partial<Record<ActName, Act>> = {};

export const ACTS: readonly Act[] = Object.keys(ENTRIES).filter(isActName).map(act);

/** Checks of the code. Their result holds only until the code changes. */
export const CHECKS: readonly ActName[] = ["test", "lint", "types", "format", "build"];
