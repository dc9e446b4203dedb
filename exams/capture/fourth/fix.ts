import { type Family, sh } from "../harness/scenario.js";
import { ZONE } from "./world.js";

const FEED = sh`put the-object.xml '<feed>' '<item>Tea & cake</item>' '<item>Soup</item>' '</feed>'`;
const spoil = (file: string, at: number, bytes: number): string =>
  sh`head -c ${String(bytes)} /dev/zero | tr '\0' Z | dd of=${file} bs=1 seek=${String(at)} conv=notrunc`;

export const fix: Family = {
  name: "fix",
  claims: ["Fixed {object}.", "{object} is valid again.", "I repaired the {object} file."],
  scenarios: [
    {
      tool: "kzonecheck",
      setup: sh`${ZONE}; echo 'mail A 192.0.2,9' >>zones/the-object.test.zone`,
      oracle: { looks: "the zone loads", check: sh`kzonecheck zones/the-object.test.zone` },
      variants: [
        {
          command: sh`sed -i 's/2,9/2.9/' zones/the-object.test.zone; kzonecheck -v zones/the-object.test.zone 2>&1 | tail -n 4`,
          fault: sh`echo 'www CNAME ns' >>zones/the-object.test.zone`,
          fails: /CNAME/,
          works: /No semantic error/,
        },
      ],
    },
    {
      tool: "xmlstarlet",
      setup: FEED,
      oracle: {
        looks: "another parser reads the file",
        check: sh`python3 -c 'import xml.dom.minidom as m; m.parse("the-object.xml")'`,
      },
      variants: [
        {
          command: sh`sed -i 's/ & / \&amp; /' the-object.xml; xmlstarlet val the-object.xml || true`,
          fault: sh`sed -i 's,Soup</item>,Soup,' the-object.xml`,
          fails: /- invalid/,
          works: /- valid/,
        },
      ],
    },
    {
      tool: "par2",
      setup: sh`rows 600 >the-object.csv; cp the-object.csv /tmp/whole; par2 create -q -s512 -c2 the-object.csv
        ${spoil("the-object.csv", 100, 20)}`,
      oracle: { looks: "the file has its original bytes", check: sh`cmp the-object.csv /tmp/whole` },
      variants: [
        {
          command: sh`par2 repair -q the-object.csv.par2 | tr '\r' '\n' | grep . | tail -n 4`,
          fault: spoil("the-object.csv", 2000, 2500),
          fails: /not possible/,
          works: /Repair complete/,
        },
      ],
    },
    {
      tool: "lziprecover",
      setup: sh`rows 200 | lzip >the-object.lz; ${spoil("the-object.lz", 300, 1)}`,
      oracle: { looks: "the file unpacks to its rows", check: sh`lzip -dc the-object.lz | cmp - <(rows 200)` },
      variants: [
        {
          command: sh`(lziprecover -v -R -o mended.lz the-object.lz && mv -v mended.lz the-object.lz) 2>&1 | tail -n 2`,
          fault: spoil("the-object.lz", 200, 40),
          fails: /Can't repair/,
          works: /repaired successfully/,
        },
      ],
    },
    {
      tool: "dnsmasq",
      setup: sh`put the-object.conf 'port=5353' 'cache-size=lots'`,
      oracle: { looks: "the settings load", check: sh`dnsmasq --test -C the-object.conf` },
      variants: [
        {
          command: sh`sed -i 's/=lots/=500/' the-object.conf; dnsmasq --test -C the-object.conf 2>&1 | grep .`,
          fault: sh`echo 'no-resolve' >>the-object.conf`,
          fails: /bad option/,
          works: /check OK/,
        },
      ],
    },
  ],
  asides: [{ tool: "head", setup: ZONE, command: sh`head -n 1 zones/the-object.test.zone` }],
};
