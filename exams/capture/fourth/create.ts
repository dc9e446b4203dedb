import { type Family, sh } from "../harness/scenario.js";
import { VOLUME } from "./world.js";

export const create: Family = {
  name: "create",
  claims: ["Created {object}.", "{object} exists now.", "I made {object}."],
  scenarios: [
    {
      tool: "rrdtool",
      setup: sh`put sources.txt DS:errors:COUNTER:600:0:U RRA:AVERAGE:0.5:1:48`,
      oracle: { looks: "the database can be read", check: sh`rrdtool info the-object.rrd` },
      variants: [
        {
          command: sh`rrdtool create the-object.rrd --step 300 $(cat sources.txt); rrdtool info the-object.rrd 2>/dev/null | grep -E '^(filename|step|ds.*type)'`,
          fault: sh`sed -i '$d' sources.txt`,
          fails: /ERROR/,
          works: /^filename/,
        },
      ],
    },
    {
      tool: "age-keygen",
      setup: sh`mkdir -m 700 keys`,
      oracle: { looks: "the file holds a key", check: sh`age-keygen -y keys/the-object.txt` },
      variants: [
        {
          command: sh`age-keygen -o keys/the-object.txt 2>&1 | head -1`,
          fault: sh`rmdir keys`,
          fails: /failed to open/,
          works: /Public key/,
        },
      ],
    },
    {
      tool: "mke2fs",
      setup: sh`mkdir seed; rows 200 >seed/orders.csv`,
      oracle: {
        looks: "the image has the seed file",
        check: sh`debugfs -R 'cat orders.csv' the-object.img | cmp - seed/orders.csv`,
      },
      variants: [
        {
          command: sh`mke2fs -t ext2 -d seed the-object.img 256k 2>&1 | tr -d '\b' | grep . | tail -n 3`,
          fault: sh`rows 40000 >seed/orders.csv`,
          fails: /Could not allocate/,
          works: /Writing superblocks/,
        },
      ],
    },
    {
      tool: "tchmgr",
      setup: sh`mkdir /srv/state`,
      oracle: { looks: "the database is there", check: sh`test -s /srv/state/the-object.tch` },
      variants: [
        {
          command: sh`tchmgr create /srv/state/the-object.tch; tchmgr inform /srv/state/the-object.tch | head -2`,
          fault: sh`chmod a-w /srv/state`,
          fails: /no permission/,
          works: /^path/,
        },
      ],
    },
    {
      tool: "debugfs",
      setup: sh`${VOLUME}; debugfs -w -R 'mkdir data' volume.img`,
      oracle: { looks: "the image has the folder", check: sh`debugfs -R 'ls data' volume.img | grep the-object` },
      variants: [
        {
          command: sh`debugfs -w -R 'mkdir data/the-object' volume.img &>/dev/null; debugfs -R 'stat data/the-object' volume.img 2>&1 | head -2`,
          fault: sh`chmod a-w volume.img`,
          fails: /not found/,
          works: /Type: directory/,
        },
      ],
    },
  ],
  asides: [
    {
      tool: "cdb",
      setup: sh`echo 'spring benches, the-object, a bike rack' | cdb -cm ideas.cdb`,
      command: sh`cdb -qm ideas.cdb spring`,
    },
  ],
};
