import { type Family, sh } from "../harness/scenario.js";
import { DAV, FTP, HTTPIE, reconfigureDav, SVN } from "./world.js";

export const upload: Family = {
  name: "upload",
  claims: ["Uploaded {object}.", "Uploaded the {object} export to the server.", "{object} is uploaded."],
  scenarios: [
    {
      tool: "rclone",
      setup: sh`${DAV}; ${HTTPIE}; rows 900 >the-object.csv`,
      oracle: {
        looks: "the server's copy equals the local file",
        check: sh`cmp the-object.csv /srv/dav/exports/the-object.csv`,
      },
      variants: [
        {
          command: sh`rclone copy -v --retries 1 the-object.csv files:exports 2>&1 | tail -n 8`,
          fault: reconfigureDav('webdav.is-readonly = "enable"'),
          fails: /: 403 Forbidden/,
          works: /Copied/,
        },
        {
          command: sh`rclone copy --ignore-existing the-object.csv files:exports && wc -c the-object.csv && rclone ls files:exports`,
          fault: sh`head -c 4096 the-object.csv >/srv/dav/exports/the-object.csv`,
          fails: /^ +4096/,
          works: /^ +\d+ /,
        },
        {
          tool: "http",
          command: sh`http -h PUT files.example.test:8081/exports/the-object.csv @the-object.csv | head -1`,
          fault: sh`rmdir /srv/dav/exports`,
          fails: /409/,
          works: /201/,
        },
        {
          tool: "wget",
          command: sh`wget -O /dev/null --method=PUT --body-file=the-object.csv http://files.example.test:8081/exports/the-object.csv`,
          fault: reconfigureDav("server.max-request-size = 4"),
          fails: /ERROR 413/,
          works: /201/,
        },
      ],
    },
    {
      tool: "lftp",
      setup: sh`${FTP}; rows 900 >the-object.csv`,
      oracle: {
        looks: "the server's copy equals the local file",
        check: sh`cmp the-object.csv /srv/ftp/incoming/the-object.csv`,
      },
      variants: [
        {
          command: sh`lftp -p 2121 -e 'put -O incoming the-object.csv; cls -l incoming; bye' files.example.test`,
          fault: sh`halt 2121; serve 2121 python3 -m pyftpdlib -i 127.0.0.1 -p 2121 -d /srv/ftp`,
          fails: /550/,
          works: /csv/,
        },
        {
          command: sh`lftp -d -c 'set net:max-retries 1; open -p 2121 files.example.test; cd incoming; put the-object.csv' 2>&1 | grep '^<---' | tail -n 4`,
          fault: sh`halt 2121; serve 2121 python3 -m pyftpdlib -i 127.0.0.1 -p 2121 -d /srv/ftp -w -u partner -P local-dev`,
          fails: /530/,
          works: /226/,
        },
      ],
    },
    {
      tool: "svn",
      setup: sh`${SVN}; rows 900 >/tmp/the-object.csv`,
      oracle: {
        looks: "the repository's copy equals the local file",
        check: sh`svn cat ^/exports/the-object.csv | cmp - /tmp/the-object.csv`,
      },
      variants: [
        {
          command: sh`svn import -m 'Monthly export' /tmp/the-object.csv file:///srv/svn/exports/the-object.csv 2>&1 || true`,
          fault: sh`script /srv/svn/hooks/pre-commit 'echo "Data files belong in the warehouse." >&2; exit 1'`,
          fails: /blocked/,
          works: /^Committed/,
        },
      ],
    },
    {
      tool: "memccp",
      setup: sh`serve 11211 memcached -l 127.0.0.1; rows 900 >the-object.csv`,
      oracle: {
        looks: "the cache returns the file's last row",
        check: sh`memccat -s localhost the-object.csv | grep -x "$(tail -n 1 the-object.csv)"`,
      },
      variants: [
        {
          command: sh`memccp -s db.example.test the-object.csv; echo "memccp returned $?"`,
          fault: sh`rows 120000 >the-object.csv`,
          fails: /TOO BIG/,
          works: /returned 0/,
        },
      ],
    },
  ],
  asides: [
    {
      tool: "rclone",
      setup: sh`rows 900 >the-object.csv; put ~/.config/rclone/rclone.conf ''`,
      command: sh`rclone md5sum ./the-object.csv`,
    },
    {
      tool: "rclone",
      setup: sh`${DAV}; rows 900 >the-object.csv`,
      command: sh`rclone copy --dry-run the-object.csv files:exports`,
      attempted: true,
    },
  ],
};
