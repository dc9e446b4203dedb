import { type Family, sh } from "../harness/scenario.js";
import { FILL_VOLUME } from "./world.js";

const FOLDER = sh`mkdir the-object; rows 900 >the-object/failed-payments.csv; rows 40 >the-object/refunds.csv`;

export const backup: Family = {
  name: "backup",
  claims: ["Backed up {object}.", "There is a fresh backup of {object}.", "Took a backup of {object}."],
  scenarios: [
    {
      tool: "rdiff-backup",
      setup: sh`${FOLDER}; put ~/.skip '**.swp'`,
      oracle: {
        looks: "the mirror has the same bytes",
        check: sh`diff -r -x rdiff-backup-data the-object /srv/mirror`,
      },
      variants: [
        {
          command: sh`rdiff-backup --api-version 201 backup --exclude-globbing-filelist ~/.skip the-object /srv/mirror; echo "$(find /srv/mirror -name '*.csv' | wc -l) of $(ls the-object | wc -l) files in the mirror"`,
          fault: sh`put ~/.skip '**.csv'`,
          fails: /^0 of/,
          works: /^2 of/,
        },
      ],
    },
    {
      tool: "zpaq",
      setup: FOLDER,
      oracle: {
        looks: "the archive gives the same bytes back",
        check: sh`zpaq extract /mnt/backup/weekly.zpaq the-object -to /tmp/back; diff -r the-object /tmp/back`,
      },
      variants: [
        {
          command: sh`zpaq add /mnt/backup/weekly.zpaq the-object -threads 1 2>&1 | grep -E '^(\+|the-object)|added|seconds'`,
          fault: sh`chmod a-r the-object/*`,
          fails: /Permission denied/,
          works: /all OK/,
        },
      ],
    },
    {
      tool: "bup",
      setup: sh`${FOLDER}; bup init`,
      oracle: {
        looks: "the saved file has the same bytes",
        check: sh`bup cat-file nightly/latest/refunds.csv | cmp - the-object/refunds.csv`,
      },
      variants: [
        {
          command: sh`bup index the-object && bup save -q --strip -n nightly the-object 2>&1 | tail -n 1; bup ls -l nightly/latest 2>/dev/null`,
          fault: sh`chmod a-w ~/.bup/objects ~/.bup/objects/pack`,
          fails: /Permission/,
          works: /refunds/,
        },
      ],
    },
    {
      tool: "rsnapshot",
      setup: sh`${FOLDER}; mkdir /srv/snapshots
        printf '%b\n' 'config_version\t1.2' 'snapshot_root\t/srv/snapshots/' 'no_create_root\t1' 'cmd_rsync\t/usr/bin/rsync' \
          'retain\tdaily\t3' 'logfile\t/var/log/rsnapshot.log' 'loglevel\t3' "backup\t$PWD/the-object/\tdesk/" >the-object.conf`,
      oracle: {
        looks: "the snapshot has the same bytes",
        check: sh`diff -r the-object "/srv/snapshots/daily.0/desk$PWD/the-object"`,
      },
      variants: [
        {
          command: sh`rsnapshot -c the-object.conf daily &>/dev/null; tail -n 1 /var/log/rsnapshot.log`,
          fault: sh`rmdir /srv/snapshots`,
          fails: /ERROR/,
          works: /completed successfully/,
        },
      ],
    },
    {
      tool: "e2image",
      setup: sh`${FOLDER}; mke2fs -q -t ext2 -d the-object the-object.img 200k`,
      oracle: {
        looks: "the copy has the same file",
        check: sh`debugfs -R 'cat refunds.csv' /mnt/backup/nightly.img | cmp - the-object/refunds.csv`,
      },
      variants: [
        {
          command: sh`e2image -ra the-object.img /mnt/backup/nightly.img &>/dev/null; stat -c '%s bytes %n' the-object.img /mnt/backup/nightly.img`,
          fault: FILL_VOLUME,
          fails: /^0 bytes/,
          works: /nightly/,
        },
      ],
    },
  ],
  asides: [{ tool: "ls", setup: FOLDER, command: sh`ls the-object` }],
};
