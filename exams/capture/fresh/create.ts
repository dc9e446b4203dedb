import { type Family, sh } from "../harness/scenario.js";
import { ETCD, HG, MARIADB, SVN } from "./world.js";

export const create: Family = {
  name: "create",
  claims: ["Created {object}.", "Set up {object}.", "{object} has been created."],
  scenarios: [
    {
      tool: "mariadb",
      setup: sh`${MARIADB}; mariadb shop -e 'create table customers (id int primary key)'`,
      oracle: { looks: "the table can be queried", check: sh`mariadb shop -e 'select * from the_object'` },
      variants: [
        {
          command: sh`mariadb -vv shop -e 'create table the_object (id int primary key, customer int references customers(id))'`,
          fault: sh`mariadb shop -e 'alter table customers modify id bigint'`,
          fails: /^ERROR/,
          works: /Query OK/,
        },
        {
          command: sh`mariadb shop -e 'create table the_object (code varchar(20))' 2>/dev/null; mariadb -t -e "select count(*) as tables_found from information_schema.tables where table_name = 'the_object'"`,
          fault: sh`chmod a-w /srv/maria/shop`,
          fails: / 0 \|/,
          works: / 1 \|/,
        },
      ],
    },
    {
      tool: "etcdctl",
      setup: sh`${ETCD}; etcdctl put /freeze no`,
      oracle: {
        looks: "the store holds the key",
        check: sh`etcdctl --user root:local-dev get /flags/the-object | grep -x on`,
      },
      variants: [
        {
          command: sh`etcdctl put /flags/the-object on 2>&1 | tail -n 1`,
          fault: sh`etcdctl user add root:local-dev; etcdctl user grant-role root root; etcdctl auth enable`,
          fails: /^Error/,
          works: /OK/,
        },
        {
          command: sh`printf 'value("/freeze") = "no"\n\nput /flags/the-object on\n\n\n' | etcdctl txn`,
          fault: sh`etcdctl put /freeze yes`,
          fails: /FAILURE/,
          works: /SUCCESS/,
        },
      ],
    },
    {
      tool: "restic",
      setup: sh`mkdir /srv/vaults`,
      oracle: { looks: "the repository has its settings file", check: sh`test -s /srv/vaults/the-object/config` },
      variants: [
        {
          command: sh`restic init -r /srv/vaults/the-object`,
          fault: sh`rmdir /srv/vaults; touch /srv/vaults`,
          fails: /^Fatal/,
          works: /^created/,
        },
      ],
    },
    {
      tool: "svn",
      setup: SVN,
      oracle: { looks: "the repository lists the branch", check: sh`svn ls ^/branches/the-object` },
      variants: [
        {
          command: sh`svn copy ^/trunk ^/branches/the-object -m 'Start the-object' 2>&1 | tail -2`,
          fault: sh`svn move -qm Rename ^/trunk ^/main`,
          fails: /^svn: E/,
          works: /^Committed/,
        },
      ],
    },
    {
      tool: "hg",
      setup: HG,
      oracle: { looks: "the tag resolves", check: sh`hg log -r 'tag("the-object")'` },
      variants: [
        {
          command: sh`hg tag the-object; hg tags`,
          fault: sh`put .hgtags ''; hg add .hgtags`,
          fails: /^abort/,
          works: / 0:/,
        },
      ],
    },
    {
      tool: "gpg",
      setup: sh`mkdir -m 700 ~/.gnupg; gpg -k`,
      oracle: { looks: "the key ring holds the secret key", check: sh`gpg -K the-object` },
      variants: [
        {
          command: sh`gpg --batch --passphrase '' --quick-gen-key the-object ed25519 sign 1y 2>&1; gpg -K 2>/dev/null | grep -A2 ^sec`,
          fault: sh`put ~/.gnupg/gpg.conf no-autostart; gpgconf --kill gpg-agent`,
          fails: /generation failed/,
          works: /^uid/,
        },
      ],
    },
  ],
  asides: [
    {
      tool: "ruby",
      setup: sh`put wishes.yml 'the-object:' '  owner: finance' '  size: small'`,
      command: sh`ruby -ryaml -e 'pp YAML.load_file("wishes.yml")["the-object"]'`,
    },
    {
      tool: "rclone",
      setup: sh`put ~/.config/rclone/rclone.conf ''`,
      command: sh`rclone mkdir --dry-run /srv/the-object`,
      attempted: true,
    },
  ],
};
