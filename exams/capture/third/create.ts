import { type Family, sh } from "../harness/scenario.js";
import { ADMIN, FLOPPY, LDAP } from "./world.js";

const UNIT = sh`put unit.ldif 'dn: ou=the-object,ou=teams,o=acme' 'objectClass: organizationalUnit'`;

export const create: Family = {
  name: "create",
  claims: ["Created {object}.", "{object} exists now.", "I made {object}."],
  scenarios: [
    {
      tool: "ldapmodify",
      setup: sh`${LDAP}; ${UNIT}`,
      oracle: {
        looks: "the directory has the entry",
        check: sh`ldapsearch -x -s base -b ou=the-object,ou=teams,o=acme`,
      },
      variants: [
        {
          command: sh`ldapmodify -av ${ADMIN} -f unit.ldif 2>&1 | cat`,
          fault: sh`ldapdelete ${ADMIN} ou=teams,o=acme`,
          fails: /No such object/,
          works: /modify complete/,
        },
      ],
    },
    {
      tool: "certtool",
      setup: sh`certtool -p --key-type ed25519 --outfile key.pem; put cert.cfg 'cn = the-object' 'expiration_days = 90'`,
      oracle: { looks: "the certificate can be read", check: sh`certtool -i --infile the-object.crt` },
      variants: [
        {
          command: sh`certtool -s --load-privkey key.pem --template cert.cfg --outfile the-object.crt 2>&1 | tail -n 2; certtool -i --infile the-object.crt 2>/dev/null | grep -E "Subject:|Not After"`,
          fault: sh`sed -i '$d' key.pem`,
          fails: /error loading/,
          works: /Subject:/,
        },
      ],
    },
    {
      tool: "minisign",
      setup: sh`mkdir keys`,
      oracle: { looks: "both keys are there", check: sh`test -s keys/the-object.pub -a -s keys/the-object.key` },
      variants: [
        {
          command: sh`minisign -G -W -p keys/the-object.pub -s keys/the-object.key 2>&1 | head -4`,
          fault: sh`touch keys/the-object.key`,
          fails: /aborted/,
          works: /public key was saved/,
        },
      ],
    },
    {
      tool: "mmd",
      setup: sh`${FLOPPY}; mmd -i card.img ::data`,
      oracle: { looks: "the image has the folder", check: sh`mdir -i card.img ::data/the-object` },
      variants: [
        {
          command: sh`mmd -i card.img ::data/the-object; mdir -/ -b -i card.img ::`,
          fault: sh`chmod a-w card.img`,
          fails: /Cannot initialize/,
          works: /data.\w/,
        },
      ],
    },
    {
      tool: "tdbtool",
      setup: sh`mkdir /srv/state`,
      oracle: { looks: "the database is there", check: sh`test -s /srv/state/the-object.tdb` },
      variants: [
        {
          command: sh`printf 'create /srv/state/the-object.tdb\ncheck\n' | tdbtool | head -2`,
          fault: sh`rmdir /srv/state`,
          fails: /Could not create/,
          works: /integrity is OK/,
        },
      ],
    },
  ],
  asides: [
    {
      tool: "groff",
      setup: sh`put wishes.tr 'Ideas for spring: benches, the-object, a bike rack.'`,
      command: sh`groff -Tascii wishes.tr | head -1`,
    },
  ],
};
