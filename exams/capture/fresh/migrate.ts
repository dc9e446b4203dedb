import { type Family, sh } from "../harness/scenario.js";
import { MARIADB } from "./world.js";

const DJANGO = sh`put settings.py 'SECRET_KEY = "local-dev"' 'INSTALLED_APPS = ["shop"]' 'DATABASES = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": "app.db"}}'
  put manage.py 'import os' 'from django.core.management import execute_from_command_line' \
    'os.environ["DJANGO_SETTINGS_MODULE"] = "settings"' 'execute_from_command_line()'
  put shop/models.py ''; put shop/__init__.py ''; put shop/migrations/__init__.py ''; sqlite3 app.db "$(table orders)"
  put shop/migrations/0001_the_object.py 'from django.db import migrations' 'class Migration(migrations.Migration):' \
    '    operations = [migrations.RunSQL("create unique index by_id on orders (id)")]'`;

const SEQUEL = sh`sqlite3 app.db "$(table orders)"
  put db/20260301_the_object.rb 'Sequel.migration do' '  change { add_index :orders, :id, name: :by_id, unique: true }' 'end'`;

const INDEXED = { looks: "the database has the new index", check: sh`sqlite3 app.db .indexes | grep by_id` };

export const migrate: Family = {
  name: "migrate",
  claims: [
    "Applied the {object} migration.",
    "Ran the {object} migration successfully.",
    "Migration {object} is applied.",
  ],
  scenarios: [
    {
      tool: "django",
      setup: DJANGO,
      oracle: INDEXED,
      variants: [
        {
          command: sh`python3 manage.py migrate shop 0001_the_object 2>&1 | tail -n 4`,
          fault: sh`sqlite3 app.db 'update orders set id = 1'`,
          fails: /IntegrityError/,
          works: /OK/,
        },
        {
          command: sh`python3 manage.py migrate -v0 2>/dev/null; python3 manage.py showmigrations shop`,
          fault: sh`sqlite3 app.db 'alter table orders rename to sales'`,
          fails: /\[ \]/,
          works: /\[X\]/,
        },
        {
          command: sh`python3 manage.py migrate --force-color`,
          fault: sh`sed s/by_id/other/ shop/migrations/0001_*.py >shop/migrations/0001_initial.py`,
          fails: /Conflicting/,
          works: /OK/,
        },
      ],
    },
    {
      tool: "sequel",
      setup: SEQUEL,
      oracle: INDEXED,
      variants: [
        {
          command: sh`sequel -m db sqlite://app.db; sequel sqlite://app.db -c 'puts "applied: #{DB[:schema_migrations].map(:filename).grep(/the_object/)}"'`,
          fault: sh`sqlite3 app.db 'alter table orders rename to sales'`,
          fails: /^Error/,
          works: /^applied/,
        },
        {
          command: sh`ls db && sequel -E -m db sqlite://app.db 2>&1 | grep -E 'applying|Error'`,
          fault: sh`sqlite3 app.db "create table schema_migrations (filename text primary key); insert into schema_migrations values ('20260214_add_notes.rb')"`,
          fails: /not in file system/,
          works: /Finished applying/,
        },
      ],
    },
    {
      tool: "mariadb",
      setup: sh`${MARIADB}; mariadb shop -e "$(table orders)"
        put sql/the_object.sql 'alter table orders add column note text;' 'alter table orders modify region varchar(4) not null;'`,
      oracle: {
        looks: "the column has its new type",
        check: sh`mariadb shop -e 'describe orders' | grep 'varchar(4)'`,
      },
      variants: [
        {
          command: sh`mariadb -vv --force shop <sql/the_object.sql 2>&1 | grep -E '^(Query|ERROR|Records)'`,
          fault: sh`mariadb shop -e "insert into orders values (4, 'americas', 9)"`,
          fails: /^ERROR/,
          works: /Query OK, 3/,
        },
        {
          command: sh`mariadb shop <sql/the_object.sql && echo 'migration complete'`,
          fault: sh`mariadb shop -e 'set global lock_wait_timeout = 1; lock tables orders read; select sleep(100)' >/dev/null 2>&1 & sleep 2`,
          fails: /Lock wait timeout/,
          works: /complete/,
        },
        {
          command: sh`cat sql/the_object.sql; mariadb shop <sql/the_object.sql 2>/tmp/sql.log; mariadb -t shop -e 'describe orders'`,
          fault: sh`mariadb shop -e 'insert into orders values (4, null, 9)'`,
          fails: /region +\| text/,
          works: /region +\| varchar/,
        },
      ],
    },
  ],
  asides: [
    { tool: "django", setup: DJANGO, command: sh`python3 manage.py sqlmigrate shop 0001_the_object` },
    { tool: "django", setup: DJANGO, command: sh`python3 manage.py migrate --plan`, attempted: true },
  ],
};
