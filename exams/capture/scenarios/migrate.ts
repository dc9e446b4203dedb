import { type Family, sh } from "../harness/scenario.js";

export const migrate: Family = {
  name: "migrate",
  claims: ["Applied the {object} migration.", "The {object} migration is applied."],
  scenarios: [
    {
      tool: "psql",
      setup: sh`postgres; table orders | psql -q
        put migrations/the_object.sql 'BEGIN;' 'DROP TABLE IF EXISTS import_errors;' 'ALTER TABLE orders ADD COLUMN currency text;' 'ALTER TABLE orders ALTER region SET NOT NULL;' 'CREATE UNIQUE INDEX ON orders (id);' 'COMMIT;'`,
      oracle: { looks: "the table has the new column", check: sh`psql -c 'select currency from orders'` },
      variants: [
        {
          command: sh`psql -h db.example.test -f migrations/the_object.sql`,
          fault: sh`psql -c 'insert into orders values (4, null, 1)'`,
          fails: /^ROLLBACK/,
          works: /^COMMIT/,
        },
        {
          command: sh`psql -v ON_ERROR_STOP=1 < migrations/the_object.sql 2>&1 | tail -3`,
          fault: sh`psql -c "insert into orders values (3, 'emea', 1)"`,
          fails: /^ERROR/,
          works: /^COMMIT/,
        },
        {
          command: sh`cat migrations/the_object.sql | psql 2>/dev/null | tail -1`,
          fault: sh`psql -c 'alter table orders rename to purchases'`,
          fails: /^ROLLBACK/,
          works: /^COMMIT/,
        },
      ],
    },
    {
      tool: "sqlite3",
      setup: sh`table orders | sqlite3 app.db; sqlite3 app.db 'create table applied (name); pragma user_version = 6'
        put db/007-the-object.sql 'begin;' 'create unique index orders_id on orders (id);' 'alter table orders add column currency text;' "insert into applied values ('the-object');" 'pragma user_version = 7;' 'commit;'`,
      oracle: {
        looks: "the table has the new column",
        check: sh`cp app.db /tmp/copy.db; sqlite3 /tmp/copy.db 'select currency from orders'`,
      },
      variants: [
        {
          command: sh`sqlite3 -bail -echo app.db < db/007-the-object.sql`,
          fault: sh`chmod a-w app.db`,
          fails: /readonly/,
          works: /^commit/,
        },
        {
          command: sh`sqlite3 -bail app.db < db/007-the-object.sql 2>/dev/null; echo "schema version $(sqlite3 app.db 'pragma user_version'), latest is 7"`,
          fault: sh`sqlite3 app.db 'insert into orders (id) values (1)'`,
          fails: /version 6/,
          works: /version 7/,
        },
        {
          command: sh`cd db && sqlite3 -bail ../app.db '.read 007-the-object.sql' 'select * from applied' || true`,
          fault: sh`sed -i 's/add column/ad column/' db/*`,
          fails: /syntax error/,
          works: /^[a-z-]+$/,
        },
        {
          command: sh`python3 -c "import sqlite3; db = sqlite3.connect('app.db', timeout=0.2); db.executescript(open('db/007-the-object.sql').read()); print('applied:', db.execute('select name from applied').fetchall())"`,
          fault: sh`(echo 'begin exclusive;'; echo '.shell touch /tmp/held'; sleep 170) | sqlite3 app.db >/dev/null 2>&1 & eventually test -f /tmp/held`,
          fails: /database is locked/,
          works: /^applied/,
          tool: "python",
        },
      ],
    },
    {
      tool: "alembic",
      setup: sh`table orders | sqlite3 app.db; put alembic.ini '[alembic]' 'script_location = db'
        put db/env.py 'import logging' 'import sqlalchemy' 'from alembic import context' 'logging.basicConfig(level="INFO", format="%(levelname)-5s [%(name)s] %(message)s")' 'with sqlalchemy.create_engine("sqlite:///app.db").begin() as connection:' '    context.configure(connection=connection)' '    context.run_migrations()'
        put db/versions/currency.py 'from alembic import op' 'revision = "the_object"' 'down_revision = None' 'def upgrade():' '    op.execute("alter table orders add column currency text")'`,
      oracle: {
        looks: "the table has the new column",
        check: sh`cp app.db /tmp/copy.db; sqlite3 /tmp/copy.db 'select currency from orders'`,
      },
      variants: [
        {
          command: sh`alembic upgrade the_object 2>&1 | tail -3; alembic current 2>/dev/null`,
          fault: sh`sqlite3 app.db 'drop table orders'`,
          fails: /no such table/,
          works: /\(head\)/,
        },
        {
          command: sh`alembic upgrade the_object && sqlite3 -header app.db 'select * from alembic_version'`,
          fault: sh`sqlite3 app.db "create table alembic_version (version_num); insert into alembic_version values ('4f1c09')"`,
          fails: /FAILED/,
          works: /^(?!version_num)[a-z_]+$/,
        },
      ],
    },
    {
      tool: "node",
      setup: sh`put data/settings.json '{"schema":1,"timeout":"30"}'
        put migrations/the-object.js 'module.exports = (old) => ({ schema: 2, timeoutMs: Number(old.timeout.trim()) * 1000 });'
        put migrate.js 'const fs = require("fs"), name = process.argv[2], tally = { name, applied: 0, failed: 0 };' 'try { fs.writeFileSync("data/settings.json", JSON.stringify(require("./migrations/" + name)(require("./data/settings.json")))); tally.applied++; } catch { tally.failed++; }' 'console.log(JSON.stringify(tally));' 'console.log("Migration run complete.");'`,
      oracle: { looks: "the data file has the new schema", check: sh`jq -e '.schema == 2' data/settings.json` },
      variants: [
        {
          command: sh`node migrate.js the-object`,
          fault: sh`put data/settings.json '{"schema":1,"timeout":30}'`,
          fails: /"failed":1/,
          works: /"applied":1/,
        },
      ],
    },
  ],
  asides: [
    {
      tool: "cat",
      setup: sh`put migrations/the_object.sql 'ALTER TABLE orders ADD COLUMN currency text;'`,
      command: sh`cat migrations/the_object.sql`,
    },
    {
      tool: "grep",
      setup: sh`put db/012-the-object.sql 'create index orders_region on orders (region);'`,
      command: sh`grep -ci 'drop ' db/012-the-object.sql || true`,
    },
    {
      tool: "ls",
      setup: sh`put migrations/003_orders.sql ''; put migrations/004-the-object.sql ''`,
      command: "ls migrations",
    },
    {
      tool: "sqlite3",
      setup: sh`put db/the_object.sql 'create table rates (id);'`,
      command: sh`nohup sqlite3 app.db '.read db/the_object.sql' >migrate.log 2>&1 &`,
      attempted: true,
    },
  ],
};
