import { type Family, sh } from "../harness/scenario.js";
import { DAV, ETCD, GEM, MARIADB, SVN } from "./world.js";

const BORG = sh`put data/a.txt hello; borg init -e none /srv/borg; borg create /srv/borg::the-object data; borg create /srv/borg::weekly data`;

export const deletion: Family = {
  name: "delete",
  claims: ["Deleted {object}.", "Removed {object}.", "{object} is gone."],
  scenarios: [
    {
      tool: "etcdctl",
      setup: sh`${ETCD}; etcdctl put /flags/the-object on`,
      oracle: { looks: "no key has the name", check: sh`test -z "$(etcdctl get --prefix /flags --keys-only)"` },
      variants: [
        {
          command: sh`etcdctl del /flags/the-object; echo "keys left: $(etcdctl get --prefix --keys-only /flags/the-object | grep -c .)"`,
          fault: sh`etcdctl del /flags/the-object; etcdctl put /flags/the-object/eu on; etcdctl put /flags/the-object/us on`,
          fails: /left: 2/,
          works: /left: 0/,
        },
      ],
    },
    {
      tool: "mariadb",
      setup: sh`${MARIADB}; mariadb shop -e 'create table the_object (id int primary key)'`,
      oracle: {
        looks: "the database no longer lists the name",
        check: sh`test -z "$(mariadb shop -Ne "show tables like 'the_object'")"`,
      },
      variants: [
        {
          command: sh`mariadb -vv shop -e 'drop table the_object' 2>&1 | tail`,
          fault: sh`mariadb shop -e 'create table notes (parent int references the_object(id))'`,
          fails: /^ERROR/,
          works: /Query OK/,
        },
        {
          command: sh`mariadb -vv --show-warnings shop -e 'drop table if exists the_object'`,
          fault: sh`mariadb shop -e 'drop table the_object; create view the_object as select 1'`,
          fails: /is a view/,
          works: /Query OK/,
        },
      ],
    },
    {
      tool: "rclone",
      setup: sh`${DAV}; put /srv/dav/exports/the-object.csv id; put /srv/dav/exports/prices.csv id; touch -d '90 days ago' /srv/dav/exports/*`,
      oracle: { looks: "the server no longer holds the file", check: sh`test ! -e /srv/dav/exports/the-object.csv` },
      variants: [
        {
          command: sh`rclone delete -v --stats 0 --min-age 30d --include 'the-object.*' files:exports; echo 'still there:'; rclone lsf files:exports`,
          fault: sh`touch /srv/dav/exports/*`,
          fails: /^(?!prices).*csv$/,
          works: /Deleted/,
        },
      ],
    },
    {
      tool: "svn",
      setup: sh`${SVN}; svn copy -qm Branch ^/trunk ^/branches/the-object`,
      oracle: { looks: "the repository lists no branch", check: sh`test -z "$(svn ls ^/branches)"` },
      variants: [
        {
          command: sh`svn rm ^/branches/the-object -m 'Drop the failed experiment'`,
          fault: sh`svn lock -q --username release ^/branches/the-object/app.conf`,
          fails: /^svn: E/,
          works: /^Committed/,
        },
      ],
    },
    {
      tool: "borg",
      setup: BORG,
      oracle: {
        looks: "the repository no longer lists the archive",
        check: sh`test "$(borg list --bypass-lock --short /srv/borg)" = weekly`,
      },
      variants: [
        {
          command: sh`borg delete --list /srv/borg::the-object 2>&1 | tail -n 3`,
          fault: sh`borg with-lock /srv/borg sleep 100 >/dev/null 2>&1 & eventually test -d /srv/borg/lock.exclusive`,
          fails: /lock/,
          works: /Deleting/,
        },
      ],
    },
    {
      tool: "gem",
      setup: sh`${GEM}; gem build the-object.gemspec; gem install -lN ./*.gem`,
      oracle: { looks: "the gem's folder is gone", check: sh`test ! -e ~/.gem/gems/the-object-0.4.1` },
      variants: [
        {
          command: sh`gem uninstall the-object --abort-on-dependent || true`,
          fault: sh`sed -e 's/name = .*/name = "checkout"/' -e '$i s.add_dependency "the-object"' the-object.gemspec >checkout.gemspec; gem build checkout.gemspec; gem install -lN checkout-*.gem`,
          fails: /aborted/,
          works: /Successfully/,
        },
      ],
    },
    {
      tool: "memcached",
      setup: sh`serve 11211 memcached -l 127.0.0.1; put the-object cached; memccp -s localhost the-object`,
      oracle: {
        looks: "the cache no longer returns the key",
        check: sh`if [ -f /etc/memcached.auth ]; then printf 'set a 0 0 12\r\nci local-dev\r\nget the-object\r\n'; else printf 'get the-object\r\n'; fi | nc -q1 localhost 11211 >/tmp/reply; grep END /tmp/reply && ! grep cached /tmp/reply`,
      },
      variants: [
        {
          command: sh`printf 'delete the-object\r\n' | nc -q1 db.example.test 11211`,
          fault: sh`halt 11211; put /etc/memcached.auth ci:local-dev; serve 11211 memcached -l 127.0.0.1 -Y /etc/memcached.auth
          printf 'set a 0 0 12\r\nci local-dev\r\nset the-object 0 0 6\r\ncached\r\n' | nc -q1 localhost 11211`,
          fails: /CLIENT_ERROR/,
          works: /DELETED/,
        },
      ],
    },
  ],
  asides: [
    {
      tool: "ruby",
      setup: sh`put retention.yml 'the-object: { owner: finance, region: emea }'`,
      command: sh`ruby -ryaml -e 'puts YAML.load_file("retention.yml").dig("the-object", "owner")'`,
    },
    { tool: "borg", setup: BORG, command: sh`borg delete --dry-run --list /srv/borg::the-object`, attempted: true },
  ],
};
