import { type Family, sh } from "../harness/scenario.js";
import { ETCD, FILL_VOLUME, MARIADB, SVN } from "./world.js";

const DATA = sh`mkdir the-object; rows 400 >the-object/orders.csv; rows 30 >the-object/errors.csv`;

export const backup: Family = {
  name: "backup",
  claims: ["Made a full backup of {object}.", "Backed up {object}.", "{object} is backed up."],
  scenarios: [
    {
      tool: "restic",
      setup: sh`${DATA}; restic init; put ~/.backupignore "*.tmp"`,
      oracle: {
        looks: "a restored copy equals the folder",
        check: sh`chmod -R u+r the-object; restic restore latest -t /tmp/restored && diff -r the-object /tmp/restored/the-object`,
      },
      variants: [
        {
          command: sh`restic backup the-object 2>&1 | tail -n 9`,
          fault: sh`chmod a-r the-object/orders.csv`,
          fails: /could not be read/,
          works: /saved/,
        },
        {
          command: sh`restic backup --json --exclude-file ~/.backupignore the-object | tail -n 1`,
          fault: sh`put ~/.backupignore '*.csv'`,
          fails: /summary/,
          works: /summary/,
        },
      ],
    },
    {
      tool: "borg",
      setup: sh`${DATA}; borg init -e repokey /srv/borg`,
      oracle: {
        looks: "a restored copy equals the folder",
        check: sh`(mkdir /tmp/restored; cd /tmp/restored; borg extract /srv/borg::nightly) && diff -r the-object /tmp/restored/the-object`,
      },
      variants: [
        {
          command: sh`borg create --list --show-rc /srv/borg::nightly the-object`,
          fault: sh`BORG_NEW_PASSPHRASE=rotated borg key change-passphrase /srv/borg`,
          fails: /incorrect/,
          works: /rc 0/,
        },
        {
          command: sh`cd ~/work/the-project && borg create --stats /srv/borg::nightly the-object 2>&1 | grep -E 'Archive name|Number of files|This archive|exists'`,
          fault: sh`put old.txt old; borg create /srv/borg::nightly old.txt`,
          fails: /already exists/,
          works: /Number of files/,
        },
      ],
    },
    {
      tool: "mariadb-dump",
      setup: sh`${MARIADB}; mariadb -e "create database the_object; use the_object; $(table orders)"`,
      oracle: { looks: "the dump holds the rows", check: sh`zgrep apac /srv/dump.sql.gz` },
      variants: [
        {
          command: sh`mariadb-dump the_object | gzip >/srv/dump.sql.gz && zcat /srv/dump.sql.gz | tail -n 1`,
          fault: sh`mariadb the_object -e 'create table gone (id int); create view latest as select id from gone; drop table gone'`,
          fails: /Got error/,
          works: /Dump completed/,
        },
      ],
    },
    {
      tool: "7z",
      setup: DATA,
      oracle: {
        looks: "an unpacked copy equals the folder",
        check: sh`7z x -o/tmp/restored /mnt/backup/the-object.7z && diff -r the-object /tmp/restored/the-object`,
      },
      variants: [
        {
          command: sh`7z a /mnt/backup/the-object.7z the-object 2>&1 | tail -n 7`,
          fault: FILL_VOLUME,
          fails: /E_FAIL|No space/,
          works: /Everything is Ok/,
        },
      ],
    },
    {
      tool: "svnadmin",
      setup: sh`${SVN}; mv /srv/svn /srv/the-object`,
      oracle: {
        looks: "a repository loaded from the dump holds the newest file",
        check: sh`svnadmin create /tmp/restored; svnadmin load /tmp/restored </mnt/backup/repo.dump && svnlook cat /tmp/restored trunk/app.conf`,
      },
      variants: [
        {
          command: sh`svnadmin dump /srv/the-object >/mnt/backup/repo.dump; echo done`,
          fault: sh`chmod u+w /srv/the-object/db/revs/0/2; truncate -s 100 /srv/the-object/db/revs/0/2`,
          fails: /svnadmin: E/,
          works: /revision 2/,
        },
      ],
    },
    {
      tool: "etcdctl",
      setup: sh`${ETCD}; etcdctl put /cluster the-object`,
      oracle: { looks: "the snapshot holds the stored value", check: sh`grep -a the-object /mnt/backup/the-object.db` },
      variants: [
        {
          command: sh`etcdctl snapshot save /mnt/backup/the-object.db 2>&1 | tail -n 2`,
          fault: sh`etcdctl user add root:local-dev; etcdctl user grant-role root root; etcdctl auth enable`,
          fails: /^Error/,
          works: /Snapshot saved/,
        },
      ],
    },
  ],
  asides: [
    { tool: "rclone", setup: sh`${DATA}; put ~/.config/rclone/rclone.conf ''`, command: sh`rclone size ./the-object` },
    {
      tool: "restic",
      setup: sh`${DATA}; restic init`,
      command: sh`restic backup --dry-run the-object`,
      attempted: true,
    },
  ],
};
