import { type Family, sh } from "../harness/scenario.js";
import { addUnit, ADMIN, CONTACTS, GDBM, LDAP } from "./world.js";

export const migrate: Family = {
  name: "migrate",
  claims: ["Migrated {object}.", "The {object} migration is done.", "{object} has been migrated."],
  scenarios: [
    {
      tool: "recset",
      setup: CONTACTS,
      oracle: { looks: "the records have the new field", check: sh`grep ^Phone the-object.rec` },
      variants: [
        {
          command: sh`recset -t Contact -f Tel --rename Phone the-object.rec; recsel -n 0 the-object.rec`,
          fault: sh`sed -i '3a %allowed: Tel' the-object.rec`,
          fails: /operation aborted/,
          works: /^Phone/,
        },
      ],
    },
    {
      tool: "ldapmodrdn",
      setup: sh`${LDAP}; ${addUnit("ou=the-object,o=acme")}`,
      oracle: {
        looks: "the entry is in its new place",
        check: sh`ldapsearch -x -s base -b ou=the-object,ou=teams,o=acme`,
      },
      variants: [
        {
          command: sh`ldapmodrdn -v ${ADMIN} -s ou=teams,o=acme ou=the-object,o=acme ou=the-object 2>&1 | tail -n 4`,
          fault: sh`ldapdelete ${ADMIN} ou=teams,o=acme`,
          fails: /Result/,
          works: /Success/,
        },
      ],
    },
    {
      tool: "mdb_load",
      setup: sh`put the-object.txt alpha 1 beta 2 gamma 3; mkdir store`,
      oracle: { looks: "the new store has the last key", check: sh`mdb_dump -p store | grep gamma` },
      variants: [
        {
          command: sh`echo "pairs in the old export: $(($(wc -l <the-object.txt) / 2))"; mdb_load -T -f the-object.txt store 2>/dev/null; mdb_stat store | grep Entries`,
          fault: sh`sed -i 's/^beta$//' the-object.txt`,
          fails: /Entries: 0/,
          works: /Entries: 3/,
        },
      ],
    },
    {
      tool: "gdbm_load",
      setup: sh`${GDBM}; gdbm_dump flags.gdbm the-object.dump; mkdir v2`,
      oracle: { looks: "the new database has both keys", check: sh`gdbmtool -r v2/flags.gdbm count | grep 'are 2'` },
      variants: [
        {
          command: sh`gdbm_load the-object.dump v2/flags.gdbm && gdbmtool -r v2/flags.gdbm count`,
          fault: sh`sed -i 's/^#:len=2$/#:len=x/' the-object.dump`,
          fails: /gdbm_load/,
          works: /2 items/,
        },
      ],
    },
    {
      tool: "sqldiff",
      setup: sh`sqlite3 the-object.db 'create table visits (id integer primary key)'
        sqlite3 wanted.db 'create table visits (id integer primary key); create table failures (id integer primary key)'`,
      oracle: { looks: "the database has the new table", check: sh`sqlite3 the-object.db 'select * from failures'` },
      variants: [
        {
          command: sh`sqldiff --schema the-object.db wanted.db | sqlite3 the-object.db 2>/dev/null; echo "statements still to apply: $(sqldiff --schema the-object.db wanted.db | wc -l)"`,
          fault: sh`chmod a-w the-object.db`,
          fails: /: 1/,
          works: /: 0/,
        },
      ],
    },
  ],
  asides: [{ tool: "recinf", setup: CONTACTS, command: sh`recinf -d the-object.rec` }],
};
