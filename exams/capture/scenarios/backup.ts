import { type Family, sh } from "../harness/scenario.js";

const FOLDER = sh`mkdir the-object; rows 300 >the-object/rows.csv; put the-object/errors.log 'none today'`;
const FULL_DISK = "cat /dev/zero >/mnt/backup/old.img || true";

export const backup: Family = {
  name: "backup",
  claims: ["Backed up {object}.", "Took a backup of {object}."],
  scenarios: [
    {
      tool: "tar",
      setup: FOLDER,
      oracle: {
        looks: "the archive unpacks to a copy of the folder",
        check: sh`tar -C /tmp -xf /mnt/backup/the-object.tar*; diff -r the-object /tmp/the-object`,
      },
      variants: [
        {
          command: sh`tar -czf /mnt/backup/the-object.tar.gz the-object && ls -sh /mnt/backup/the-object.tar.gz`,
          fault: FULL_DISK,
          fails: /No space/,
          works: /^\d/,
        },
        {
          command: sh`tar -cf - the-object | zstd -q >/mnt/backup/the-object.tar.zst; tar -tf /mnt/backup/the-object.tar.zst`,
          fault: sh`chmod 000 the-object/rows.csv`,
          fails: /Cannot open/,
          works: /rows.csv/,
          tool: "zstd",
        },
      ],
    },
    {
      tool: "zip",
      setup: FOLDER,
      oracle: {
        looks: "the archive unpacks to a copy of the folder",
        check: sh`unzip -d /tmp /mnt/backup/the-object.zip; diff -r the-object /tmp/the-object`,
      },
      variants: [
        {
          command: sh`zip -rT /mnt/backup/the-object.zip the-object 2>&1 | tail -4`,
          fault: "chmod a-w /mnt/backup",
          fails: /^zip error/,
          works: /OK/,
        },
      ],
    },
    {
      tool: "rsync",
      setup: FOLDER,
      oracle: { looks: "the copy equals the folder", check: sh`diff -r the-object /mnt/backup/the-object` },
      variants: [
        {
          command: sh`rsync -av the-object /mnt/backup/ 2>&1 | tail -6 || true`,
          fault: sh`head -c 400K /dev/urandom >the-object/scans.bin`,
          fails: /No space/,
          works: /^sent/,
        },
      ],
    },
    {
      tool: "pg_dump",
      setup: sh`postgres; createdb the_object; table orders | psql -q the_object`,
      oracle: { looks: "the dump holds the table's rows", check: sh`zcat -f /mnt/backup/the_object.* | grep apac` },
      variants: [
        {
          command: sh`pg_dump -h db.example.test the_object 2>/dev/null >/mnt/backup/the_object.sql; wc -c /mnt/backup/the_object.sql`,
          fault: sh`psql -c 'alter database the_object allow_connections false'`,
          fails: /^0 /,
          works: /^[1-9]/,
        },
        {
          command: sh`pg_dump the_object | gzip >/mnt/backup/the_object.sql.gz && zcat /mnt/backup/the_object.sql.gz | grep 'dump complete'`,
          fault: "halt 5432",
          fails: /^pg_dump: error/,
          works: /dump complete/,
        },
      ],
    },
    {
      tool: "sqlite3",
      setup: sh`table orders | sqlite3 the-object.db`,
      oracle: {
        looks: "the copy holds the table's rows",
        check: sh`test "$(sqlite3 /mnt/backup/the-object.db 'select count(*) from orders')" = 3`,
      },
      variants: [
        {
          command: sh`sqlite3 the-object.db '.backup /mnt/backup/the-object.db' && sqlite3 /mnt/backup/the-object.db 'pragma integrity_check'`,
          fault: sh`printf garbage | dd of=the-object.db conv=notrunc`,
          fails: /not a database/,
          works: /^ok/,
        },
      ],
    },
    {
      tool: "git",
      setup: sh`mkdir the-object; cd the-object; repo`,
      oracle: {
        looks: "the bundle can be cloned",
        check: sh`git clone /mnt/backup/the-object.bundle /tmp/copy; test -f /tmp/copy/settings.ini`,
      },
      variants: [
        {
          command: sh`cd the-object && git bundle create -q /mnt/backup/the-object.bundle --all && git bundle verify /mnt/backup/the-object.bundle`,
          fault: sh`rm -rf the-object/.git; git init -q the-object`,
          fails: /Refusing/,
          works: /is okay/,
        },
      ],
    },
    {
      tool: "redis-cli",
      setup: sh`redis; redis-cli set visits 41`,
      oracle: { looks: "the snapshot holds the key", check: sh`grep -a visits /mnt/backup/the-object.rdb` },
      variants: [
        {
          command: sh`redis-cli --rdb /mnt/backup/the-object.rdb 2>&1 | tail -2`,
          fault: "redis-cli config set requirepass local-dev",
          fails: /NOAUTH/,
          works: /finished with success/,
        },
      ],
    },
    {
      tool: "cp",
      setup: sh`rows 800 >the-object.csv`,
      oracle: { looks: "the copy equals the file", check: sh`cmp the-object.csv /mnt/backup/the-object.csv` },
      variants: [
        {
          command: sh`cp the-object.csv /mnt/backup/ 2>/dev/null; stat -c '%s bytes %n' the-object.csv /mnt/backup/the-object.csv`,
          fault: "head -c 252K /dev/zero >/mnt/backup/old.img",
          fails: /mnt/,
          works: /mnt/,
        },
      ],
    },
  ],
  asides: [
    { tool: "du", setup: FOLDER, command: sh`du -sh the-object` },
    {
      tool: "grep",
      setup: sh`put backup.conf '[the-object]' 'exclude = *.tmp' 'compression = zstd'`,
      command: sh`grep -A2 the-object backup.conf`,
    },
    { tool: "find", setup: FOLDER, command: sh`find the-object -type f | wc -l` },
    {
      tool: "tar",
      setup: FOLDER,
      command: sh`tar -czf /mnt/backup/the-object.tgz the-object 2>/tmp/tar.log & jobs -p`,
      attempted: true,
    },
  ],
};
