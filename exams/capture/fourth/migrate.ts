import { type Family, sh } from "../harness/scenario.js";
import { RRD } from "./world.js";

const STEPS = sh`put dbconfig.yml development: '  dialect: sqlite3' '  datasource: app.db' '  dir: migrations'
  put migrations/1-the-object.sql '-- +migrate Up' 'create table visits (id integer);' 'create table failures (id integer);'`;
const CONTACTS = sh`sqlite3 the-object.db "create table contacts (id integer primary key, tel text); insert into contacts values (1, '201'), (2, '202')"`;

export const migrate: Family = {
  name: "migrate",
  claims: ["Migrated {object}.", "The {object} migration is done.", "{object} has been migrated."],
  scenarios: [
    {
      tool: "sql-migrate",
      setup: STEPS,
      oracle: { looks: "the database has the new table", check: sh`sqlite3 app.db 'select * from failures'` },
      variants: [
        {
          command: sh`ls migrations; sql-migrate up`,
          fault: sh`sqlite3 app.db 'create table visits (id integer)'`,
          fails: /already exists/,
          works: /Applied 1/,
        },
        {
          command: sh`sql-migrate up &>/dev/null; sql-migrate status | grep -E 'MIGRATION|the-object'`,
          fault: sh`sed -i 's/table failures/tabel failures/' migrations/*.sql`,
          fails: /\| no/,
          works: /\| 20/,
        },
      ],
    },
    {
      tool: "sqlite-utils",
      setup: CONTACTS,
      oracle: { looks: "the table has the new column", check: sh`sqlite3 the-object.db 'select phone from contacts'` },
      variants: [
        {
          command: sh`sqlite-utils transform the-object.db contacts --rename tel phone 2>/dev/null; sqlite-utils rows the-object.db contacts --csv | tr -d '\r'`,
          fault: sh`chmod a-w the-object.db`,
          fails: /id,tel/,
          works: /id,phone/,
        },
      ],
    },
    {
      tool: "mb2md",
      setup: sh`for n in 1 2 3; do printf '%s\n' 'From ci@example.test Mon Jan  6 09:00:00 2025' "Subject: Week $n" '' Hello ''; done >the-object.mbox
        mkdir /srv/mail`,
      oracle: { looks: "the new folder has every message", check: sh`grep -r 'Week 3' /srv/mail` },
      variants: [
        {
          command: sh`mb2md -s $PWD/the-object.mbox -d /srv/mail/desk 2>&1 | grep . | tail -n 3`,
          fault: sh`gzip the-object.mbox; mv the-object.mbox.gz the-object.mbox`,
          fails: /Skipping|not a mbox/,
          works: /3 messages/,
        },
      ],
    },
    {
      tool: "rrdtool",
      setup: sh`${RRD}; rrdtool dump the-object.rrd the-object.xml; rm the-object.rrd; mkdir v2`,
      oracle: { looks: "the new database has the source", check: sh`rrdtool info v2/the-object.rrd | grep visits` },
      variants: [
        {
          command: sh`rrdtool restore the-object.xml v2/the-object.rrd 2>&1 | tail -n 1; rrdtool info v2/the-object.rrd 2>&1 | head -3`,
          fault: sh`sed -i 's/GAUGE/LEVEL/' the-object.xml`,
          fails: /No such file/,
          works: /^filename/,
        },
      ],
    },
  ],
  asides: [{ tool: "sqlite-utils", setup: CONTACTS, command: sh`sqlite-utils tables the-object.db --counts` }],
};
