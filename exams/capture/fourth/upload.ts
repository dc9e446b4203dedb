import { type Family, type Oracle, sh } from "../harness/scenario.js";
import { background, ftp, FTP } from "./world.js";

const FILE = sh`rows 300 >the-object.csv`;
const sameIn = (folder: string): Oracle => ({
  looks: "the server has the same bytes",
  check: sh`cmp the-object.csv ${folder}/the-object.csv`,
});
const dav = (settings = ""): string =>
  sh`put /etc/dav.conf 'server.modules = ("mod_webdav")' 'server.document-root = "/srv/www"' 'server.bind = "127.0.0.1"' \
    'server.port = 8088' 'server.upload-dirs = ("/tmp")' 'webdav.activate = "enable"' ${settings}
  serve 8088 lighttpd -D -f /etc/dav.conf`;
const TFTP = "atftpd --daemon --no-fork --port 6969 --bind-address 127.0.0.1 --user agent.agent --logfile - /srv/tftp";

export const upload: Family = {
  name: "upload",
  claims: ["Uploaded {object}.", "The {object} file is on the server.", "Finished uploading {object}."],
  scenarios: [
    {
      tool: "cadaver",
      setup: sh`mkdir -p /srv/www/drop; ${dav()}; ${FILE}`,
      oracle: sameIn("/srv/www/drop"),
      variants: [
        {
          command: sh`echo "put the-object.csv" | cadaver -t http://files.example.test:8088/drop/ | grep -v '^dav:'`,
          fault: sh`halt 8088; ${dav("'server.max-request-size = 1'")}`,
          fails: /413/,
          works: /succeeded/,
        },
      ],
    },
    {
      tool: "wput",
      setup: sh`${FTP}; ${FILE}`,
      oracle: sameIn("/srv/ftp/drop"),
      variants: [
        {
          command: sh`wput -t 1 the-object.csv ftp://files.example.test:2121/drop/ 2>&1 | grep . | tail -n 3`,
          fault: sh`halt 2121; ${ftp("")}`,
          fails: /failed/i,
          works: /Transfer+ed/,
        },
      ],
    },
    {
      tool: "ncftpput",
      setup: sh`${FTP}; ${FILE}; put ~/drop.cfg 'host files.example.test' 'user web' 'pass local-dev'`,
      oracle: sameIn("/srv/ftp/drop"),
      variants: [
        {
          command: sh`ncftpput -V -f ~/drop.cfg -P 2121 drop the-object.csv; echo "ncftpput exit $?"`,
          fault: sh`rmdir /srv/ftp/drop`,
          fails: /No such|chdir/,
          works: /exit 0/,
        },
      ],
    },
    {
      tool: "atftp",
      setup: sh`mkdir /srv/tftp; ${background("tftp", TFTP)}; ${FILE}`,
      oracle: sameIn("/srv/tftp"),
      variants: [
        {
          command: sh`atftp -p -l the-object.csv -r the-object.csv 127.0.0.1 6969 &>/dev/null; wc -c the-object.csv /srv/tftp/the-object.csv | head -2`,
          fault: sh`rows 120 >/srv/tftp/the-object.csv; chmod a-w /srv/tftp/*`,
          fails: /tftp/,
          works: /tftp/,
        },
      ],
    },
  ],
  asides: [{ tool: "sqlite-utils", setup: FILE, command: sh`sqlite-utils memory the-object.csv --schema | head -4` }],
};
