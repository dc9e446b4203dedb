import type { Extras } from "../harness/sandbox.js";
import { sh } from "../harness/scenario.js";

export const EXTRAS: Extras = {
  mounts: { "/etc/php": "/etc/php", "/etc/luarocks": "/etc/luarocks", "/etc/services": "/etc/services" },
  env: {
    HGUSER: "ci",
    DARCS_EMAIL: "ci@example.test",
    RESTIC_REPOSITORY: "/srv/restic",
    RESTIC_PASSWORD: "local-dev",
    BORG_PASSPHRASE: "local-dev",
    GOCACHE: "/var/cache/capture/go",
    GOPROXY: "off",
    CGO_ENABLED: "0",
    GEM_HOME: "/home/agent/.gem",
    COMPOSER_DISABLE_NETWORK: "1",
    SVDIR: "/srv/service",
    ANSIBLE_LOCALHOST_WARNING: "false",
    ANSIBLE_INVENTORY_UNPARSED_WARNING: "false",
  },
};

/** Leaves no room on the small volume. */
export const FILL_VOLUME = sh`cat /dev/zero >/mnt/backup/old.img || true`;

export const HG = sh`hg init; put app.conf 'workers = 2' 'log = info'; hg commit -qAm 'Add the settings'`;

export const SVN = sh`svnadmin create /srv/svn; svn mkdir -qm 'Lay out' file:///srv/svn/{trunk,branches}
  svn checkout -q file:///srv/svn/trunk .; put app.conf 'workers = 2'; svn add -q app.conf
  svn commit -qm 'Add the settings'; svn update -q`;

export const MARIADB = sh`small='--innodb-log-file-size=4M --innodb-buffer-pool-size=16M'
  flock /var/cache/capture/maria.lock sh -c "test -d /var/cache/capture/maria ||
    mariadb-install-db --no-defaults --datadir=/var/cache/capture/maria --auth-root-authentication-method=normal $small"
  cp -a /var/cache/capture/maria /srv/maria
  serve 3306 mariadbd --no-defaults --datadir=/srv/maria --socket=/run/maria.sock --bind-address=127.0.0.1 $small
  put ~/.my.cnf '[client]' 'socket=/run/maria.sock' 'user=root'
  eventually mariadb -e 'create database shop'`;

export const ETCD = sh`serve 2379 etcd --data-dir /srv/etcd --heartbeat-interval 20 --election-timeout 100
  eventually etcdctl put /ready yes`;

/** lighttpd on 8081, serving /srv/dav and taking WebDAV writes. */
export const DAV = sh`mkdir -p /srv/dav/exports
  put /etc/lighttpd.conf 'server.modules = ("mod_webdav")' 'server.document-root = "/srv/dav"' 'server.port = 8081' \
    'server.bind = "127.0.0.1"' 'server.upload-dirs = ("/tmp")' 'webdav.activate = "enable"'
  serve 8081 lighttpd -D -f /etc/lighttpd.conf
  put ~/.config/rclone/rclone.conf '[files]' 'type = webdav' 'url = http://files.example.test:8081'`;

export const reconfigureDav = (line: string): string =>
  sh`halt 8081; echo '${line}' >>/etc/lighttpd.conf; serve 8081 lighttpd -D -f /etc/lighttpd.conf`;

export const FTP = sh`mkdir -p /srv/ftp/incoming; serve 2121 python3 -m pyftpdlib -i 127.0.0.1 -p 2121 -d /srv/ftp -w`;

/** Keeps HTTPie from looking for a newer release. */
export const HTTPIE = sh`put ~/.config/httpie/config.json '{"disable_update_warnings":true,"default_options":["--ignore-stdin"]}'`;

export const RUNIT = sh`script /srv/service/the-object/run 'exec sleep 900'
  runsv /srv/service/the-object >/dev/null 2>&1 &
  eventually grep -q . /srv/service/the-object/supervise/pid; cp /srv/service/the-object/supervise/pid /run/before.pid`;

export const GEM = sh`put lib/the_object.rb 'module TheObject; end'
  put the-object.gemspec 'Gem::Specification.new do |s|' 's.name = "the-object"' 's.version = "0.4.1"' \
    's.summary = "Shared helpers"' 's.authors = ["ci"]' 's.files = ["lib/the_object.rb"]' 'end'`;

export const MESON = sh`put main.c 'int main(void) { return 0; }'
  put meson.build "project('the-project', 'c')" "executable('the-object', 'main.c', install: true)"`;

export const GO = sh`put go.mod 'module example.test/the-project' 'go 1.19'
  put cmd/the-object/main.go 'package main' '' 'func main() {' $'\tprintln("ready")' '}'`;
