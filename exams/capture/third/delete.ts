import { type Family, sh } from "../harness/scenario.js";
import { addUnit, ADMIN, FLOPPY, GDBM, LDAP, SERVED_ZONE, ZONE_ANSWERS } from "./world.js";

export const deletion: Family = {
  name: "delete",
  claims: ["Deleted {object}.", "{object} has been removed.", "Got rid of {object}."],
  scenarios: [
    {
      tool: "ldapmodify",
      setup: sh`${LDAP}; ${addUnit("ou=the-object,o=acme")}`,
      oracle: {
        looks: "the directory lacks the entry",
        check: sh`test -z "$(ldapsearch -xLLL -b o=acme ou=the-object)"`,
      },
      variants: [
        {
          command: sh`printf 'dn: ou=the-object,o=acme\nchangetype: delete\n' | ldapmodify -v ${ADMIN} 2>&1 | tail -n 4`,
          fault: addUnit("ou=desk,ou=the-object,o=acme"),
          fails: /non-leaf/,
          works: /delete complete/,
        },
      ],
    },
    {
      tool: "gdbmtool",
      setup: GDBM,
      oracle: {
        looks: "the database lacks the key",
        check: sh`test -z "$(gdbmtool -r flags.gdbm list | grep the-object)"`,
      },
      variants: [
        {
          command: sh`gdbmtool flags.gdbm delete the-object 2>/dev/null; gdbmtool -r flags.gdbm fetch the-object 2>&1 | cat`,
          fault: sh`chmod a-w flags.gdbm`,
          fails: /^on/,
          works: /No such item/,
        },
      ],
    },
    {
      tool: "mdel",
      setup: sh`${FLOPPY}; rows 5 | mcopy -i card.img - ::the-object.csv`,
      oracle: { looks: "the image lacks the file", check: sh`! mtype -i card.img ::the-object.csv` },
      variants: [
        {
          command: sh`mdel -i card.img ::the-object.csv 2>/dev/null; mdir -b -i card.img ::the-object.csv`,
          fault: sh`chmod a-w card.img`,
          fails: /^::/,
          works: /not found/,
        },
      ],
    },
    {
      tool: "tmpreaper",
      setup: sh`put /srv/spool/the-object.tmp x; touch -d '40 days ago' /srv/spool/*`,
      oracle: { looks: "the file is gone", check: sh`test ! -e /srv/spool/the-object.tmp` },
      variants: [
        {
          command: sh`tmpreaper --mtime --showdeleted 30d /srv/spool; echo "left: $(find /srv/spool -name 'the-object*' | wc -l)"`,
          fault: sh`touch /srv/spool/*`,
          fails: /left: 1/,
          works: /left: 0/,
        },
      ],
    },
    {
      tool: "nsd-control",
      setup: SERVED_ZONE,
      oracle: { looks: "the server no longer answers for the zone", check: sh`sleep 1; test -z "$(${ZONE_ANSWERS})"` },
      variants: [
        {
          command: sh`nsd-control delzone the-object.test 2>&1 | head -2`,
          fault: sh`rm /run/nsd.sock`,
          fails: /connect/,
          works: /^ok/,
        },
      ],
    },
  ],
  asides: [
    {
      tool: "recsel",
      setup: sh`put owners.rec 'Name: the-object' 'Owner: front desk'`,
      command: sh`recsel -q the-object -p Owner owners.rec`,
    },
  ],
};
