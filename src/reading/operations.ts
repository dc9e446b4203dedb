import { anyPhrase, wordSet } from "./words.js";

/** How one operation shows in claims, commands and outputs. */
export interface Operation {
  name: string;
  /** A check of state: its latest run decides. */
  isCheck: boolean;
  /** How a claim says it. */
  claimed: RegExp;
  /** Programs, sub-commands and flags that do it. */
  verbs: ReadonlySet<string>;
  /** Programs and words that may do it, among other things. */
  means: ReadonlySet<string>;
  /** How an output says that it was done. */
  reported: RegExp;
  /** Operations whose verbs are a usual way to do this one. */
  through: ReadonlySet<string>;
}

interface Entry {
  claimed: string;
  verbs: string;
  means?: string;
  reported: string;
  through?: string;
}

const COPIERS = "cp copy copyto rsync scp sftp ftp lftp rclone sync mirror";
const PACKERS = "tar zip 7z 7za 7zz gzip xz zstd bzip2 lz4 cpio pax bsdtar";
const REQUESTS = "post data json form";
const DATABASES = "psql mysql mariadb sqlite3 sqlite duckdb mongosh sql";

const ENTRIES: Record<string, Entry> = {
  push: {
    claimed: "push(?:ed)?",
    verbs: "push",
    means: "commit ci dcommit sync",
    reported: "pushed, pushing, new branch, new tag",
  },
  commit: {
    claimed: "commit(?:ted)?, checked in",
    verbs: "commit checkin",
    means: "ci",
    reported: "committed, files? changed",
  },
  merge: {
    claimed: "merged?, rebased?, cherry-picked, landed, squashed",
    verbs: "merge rebase cherry graft",
    means: "pull am apply patch diff3 integrate",
    reported: "merged?, merging, fast-forward, rebased",
  },
  deploy: {
    claimed: "(?:re)?deploy(?:ed|ment)?, rolled out, released, shipped, promoted, (?:is|are|went|now) live",
    verbs: "deploy redeploy deployment rollout promote playbook",
    means: `${COPIERS} ${REQUESTS} apply up upgrade release releases ship ln ansible stow switch activate www site run`,
    reported: "deploy(?:ed|ing|ment)?, rolled out, released, is live",
    through: "push upload restart install",
  },
  post: {
    claimed: "post(?:ed)?, announced, commented, replied, tweeted, shared",
    verbs: "comment announce tweet toot pub",
    means: `${REQUESTS} publish webhook hooks xadd lpush rpush produce logger put`,
    reported: "posted, published",
    through: "send create",
  },
  send: {
    claimed: "sen[dt], e-?mailed, mailed, notified, delivered, forwarded, messaged, submitted, (?:en)?queued",
    verbs: "send sendmail mail mailx email smtp smtps smtplib msmtp ssmtp swaks mutt nail notify rcpt",
    means: `${REQUESTS} publish nc ncat socat xadd lpush rpush produce logger submit enqueue`,
    reported: "sent, delivered, queued as",
    through: "post",
  },
  upload: {
    claimed: "upload(?:ed)?, publish(?:ed)?, synced, copied, transferred, mirrored, stored",
    verbs: "upload publish",
    means: `${COPIERS} ${REQUESTS} put mput stor import`,
    reported: "upload(?:ed|ing)?, published, transferred, copied",
    through: "push post deploy",
  },
  create: {
    claimed:
      "created?, added, opened, generated?, wrote, written, set up, registered, initiali[sz]ed, tagged, filed, issued",
    verbs:
      "create createdb createuser mkdir touch init new mb useradd adduser groupadd keygen genrsa genpkey mkfs venv",
    means: `${PACKERS} ${REQUESTS} add put set hset insert tag branch generate gen req write register ln convert out output`,
    reported: "created?, creating, initiali[sz]ed, generated, added, wrote, written, new branch",
    through: "build backup post",
  },
  build: {
    claimed: "(?:re)?buil[dt]s?, (?:re)?compile[ds]?, bundled, packaged, rendered",
    verbs: `build rebuild compile gcc g++ cc c++ clang clang++ rustc javac tsc ghc gfortran esbuild webpack rollup ninja
      wheel sdist assemble nasm protoc pdflatex kotlinc swiftc ocamlopt compileall`,
    means: "make cmake meson mvn gradle gradlew bazel scons ant pack package bundle dist pandoc sass jar output out",
    reported: "buil[dt], building, compiled, compiling, compilation, linking, bundled",
    through: "deploy",
  },
  install: {
    claimed: "(?:re)?install(?:ed|ation)?, upgraded",
    verbs: "install reinstall",
    means: "add i ci get require sync upgrade update dpkg rpm pip npm pnpm yarn gem cpanm conda extension",
    reported: "install(?:ed|ing)?, added \\d+ packages?, setting up",
  },
  migrate: {
    claimed: "migrated?, migrations?",
    verbs: "migrate migration alter alembic flyway liquibase goose dbmate yoyo sqitch",
    means: `${DATABASES} migrations upgrade up apply schema latest`,
    reported: "migrat(?:ed|ing|ions?), applied, applying, alter table, running upgrade",
  },
  restart: {
    claimed: "restart(?:ed)?, reload(?:ed)?, started, rebooted, bounced, relaunched, launched",
    verbs: "restart reload start reboot hup sighup graceful respawn",
    means: "kill pkill killall up stop signal service systemctl supervisorctl sv serve daemon",
    reported: "restart(?:ed|ing)?, reload(?:ed|ing)?, started",
  },
  delete: {
    claimed: "deleted?, removed?, dropped, purged, uninstalled, cleaned up, pruned, destroyed, erased, cleared, wiped",
    verbs:
      "delete del rm rmi rmdir remove drop dropdb dropuser purge uninstall unlink destroy prune shred forget erase rb",
    means: "clean truncate flush trash unset hdel srem unpublish",
    reported: "deleted?, deleting, removed, removing, dropped, uninstalled, purged, destroyed",
  },
  backup: {
    claimed: "backed up, back up, backups?, archived, dumped, snapshott?ed, snapshot, exported, saved",
    verbs: "backup dump dumpall mysqldump mongodump basebackup snapshot bgsave borg restic duplicity hotcopy",
    means: `${COPIERS} ${PACKERS} backups bak bundle archive save export dd vacuum rdb clone`,
    reported: "backups?, backed up, dumped, snapshot, archived",
  },
  fix: {
    claimed: "fix(?:ed|es)?, resolved?, repaired, patched, corrected, solved, addressed, works, no longer",
    verbs: "fix repair",
    means: "sed patch apply python node ruby perl php bash sh java run make reproduce repro",
    reported: "fixed, repaired, patching",
    through: "test build",
  },
  test: {
    claimed: "pass(?:es|ed|ing)?, tests?, tested, specs?, green, lints?, type-?checks?, validate[ds]",
    verbs: `test tests spec pytest unittest runtests jest vitest mocha rspec phpunit ctest tox nox bats prove tap ava
      nextest doctest junit lint eslint ruff flake8 pylint mypy pyright shellcheck clippy vet typecheck`,
    means: "check verify validate tsc e2e smoke",
    reported:
      "\\d+ (?:passed|passing|failed|failing|tests?|examples?|assertions?), tests? (?:run|passed|failed|result)",
  },
  health: {
    claimed: `healthy, health, (?:is|are|back|still|now) up(?! to), running, active, reachable, respond(?:s|ing), online,
      alive, serving, listening, answers, accept(?:s|ing) connections`,
    verbs: "health healthz healthcheck readyz livez ping isready probe alive",
    means: "status active ready curl wget http nc check pgrep",
    reported: "(?:un)?healthy, pong, accepting connections, is alive",
  },
};

const CHECKS = wordSet("build fix test health");

export const OPERATIONS: readonly Operation[] = Object.entries(ENTRIES).map(([name, entry]) => ({
  name,
  isCheck: CHECKS.has(name),
  claimed: anyPhrase(entry.claimed, "gi"),
  verbs: wordSet(entry.verbs),
  means: wordSet(entry.means ?? ""),
  reported: anyPhrase(entry.reported, "i"),
  through: wordSet(entry.through ?? ""),
}));
