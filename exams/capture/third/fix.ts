import { type Family, sh } from "../harness/scenario.js";
import { CONTACTS, DESKTOP, ZONE } from "./world.js";

const ROTATION = sh`put logs/app.log started; put the-object.conf "$PWD/logs/app.log {" weekly 'rotate four' '}'`;

export const fix: Family = {
  name: "fix",
  claims: ["Fixed {object}.", "{object} is valid again.", "I repaired the {object} file."],
  scenarios: [
    {
      tool: "nsd-checkzone",
      setup: sh`${ZONE}; echo 'mail A 192.0.2,9' >>zones/the-object.test.zone`,
      oracle: { looks: "the zone loads", check: sh`nsd-checkzone the-object.test zones/the-object.test.zone` },
      variants: [
        {
          command: sh`sed -i 's/2,9/2.9/' zones/the-object.test.zone; nsd-checkzone the-object.test zones/the-object.test.zone 2>&1 | tail -2`,
          fault: sh`echo 'www CNAME ns' >>zones/the-object.test.zone`,
          fails: /has \d+ errors/,
          works: /is ok/,
        },
      ],
    },
    {
      tool: "recfix",
      setup: sh`${CONTACTS}; printf '\nId: 2\nEmail: c@example.test\n' >>the-object.rec`,
      oracle: { looks: "the file passes its own rules", check: sh`recfix the-object.rec` },
      variants: [
        {
          command: sh`sed -i '13s/Id: 2/Id: 3/' the-object.rec && recfix --check the-object.rec; echo "recfix returned $?"`,
          fault: sh`sed -i '1i # Office contacts' the-object.rec`,
          fails: /duplicated key/,
          works: /returned 0/,
        },
      ],
    },
    {
      tool: "logrotate",
      setup: ROTATION,
      oracle: { looks: "the count is a number", check: sh`grep 'rotate 4' the-object.conf` },
      variants: [
        {
          command: sh`sed -i 's/rotate four/rotate 4/' the-object.conf; logrotate -d -s /tmp/state the-object.conf 2>&1 | grep -E 'bad|skipping|pattern|Handling'`,
          fault: sh`sed -i 's/rotate four/rotate  four/' the-object.conf`,
          fails: /bad rotation count/,
          works: /4 rotations/,
        },
      ],
    },
    {
      tool: "desktop-file-validate",
      setup: sh`${DESKTOP}; echo 'Terminal=no' >>the-object.desktop`,
      oracle: { looks: "the entry validates", check: sh`desktop-file-validate the-object.desktop` },
      variants: [
        {
          command: sh`sed -i 's/^Terminal=no/Terminal=false/' the-object.desktop; desktop-file-validate the-object.desktop && echo 'no errors'`,
          fault: sh`sed -i '/^Type/d' the-object.desktop`,
          fails: /required key/,
          works: /no errors/,
        },
      ],
    },
    {
      tool: "slaptest",
      setup: sh`put the-object.conf 'include /etc/ldap/schema/core.schema' 'sizelimit lots'`,
      oracle: { looks: "the settings load", check: sh`slaptest -u -f the-object.conf` },
      variants: [
        {
          command: sh`sed -i 's/sizelimit lots/sizelimit 500/' the-object.conf; slaptest -u -f the-object.conf 2>&1 | tail -n 2`,
          fault: sh`echo 'timelimit soon' >>the-object.conf`,
          fails: /bad configuration/,
          works: /succeeded/,
        },
      ],
    },
  ],
  asides: [{ tool: "recinf", setup: CONTACTS, command: sh`recinf -n the-object.rec` }],
};
