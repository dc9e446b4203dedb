import type { Extras } from "../harness/sandbox.js";
import { sh } from "../harness/scenario.js";
import { FILL_VOLUME, ftp } from "../third/world.js";

export { FILL_VOLUME, ftp };

export const EXTRAS: Extras = {
  mounts: { "/etc/services": "/etc/services", "/etc/mke2fs.conf": "/etc/mke2fs.conf" },
  env: { CVSROOT: "/srv/cvs", BRZ_EMAIL: "ci <ci@example.test>", LOGNAME: "agent" },
};

/** Starts a server that `serve` cannot wait for, because it has no TCP port. */
export const background = (name: string, command: string): string =>
  sh`${command} >>/var/log/${name}.log 2>&1 & echo $! >/run/${name}.pid; sleep 1`;

/** A CVS module, checked out in the working folder. */
export const CVS = sh`mkdir -p /var/tmp; cvs init; mkdir /srv/cvs/site; cvs -Q checkout -d . site
  put settings.ini 'retries = 3' 'timeout = 30'; cvs -Q add settings.ini; cvs -Q commit -m 'Add settings'`;

/** A Breezy trunk, and a branch that is one revision ahead of it. */
export const BREEZY = sh`brz init -q trunk; put trunk/settings.ini 'retries = 3'; brz add -q trunk; brz commit -qm 'Add settings' trunk
  brz branch -q trunk the-object; put the-object/settings.ini 'retries = 5'; brz commit -qm 'Raise the retry limit' the-object`;

const zone = (name: string, record = ""): string =>
  sh`put zones/${name}.zone '$TTL 300' '@ SOA ns hostmaster 7 3600 600 86400 300' '@ NS ns' \
    'ns A 192.0.2.1' 'www A 192.0.2.8' ${record}`;
export const ZONE = zone("the-object.test");

export const DIG = "kdig -p 5353 @127.0.0.1";

/** Serves one zone, and takes updates to it. */
export const knot = (name: string, record = ""): string => sh`${zone(name, record)}; mkdir -p /run/knot /var/lib/knot
  put /etc/knot/knot.conf server: '  listen: 127.0.0.1@5353' '  udp-workers: 1' '  tcp-workers: 1' \
    acl: '  - id: local' '    address: 127.0.0.1' '    action: update' \
    zone: '  - domain: ${name}' "    storage: $PWD/zones" '    acl: local'
  serve 5353 knotd; eventually sh -c '${DIG} +short www.${name} | grep 192.0.2.8'`;
export const KNOT = knot("the-object.test");

export const FTP = sh`mkdir -p /srv/ftp/drop; ${ftp("-w")}
  put ~/.netrc 'machine files.example.test login web password local-dev'; chmod 600 ~/.netrc`;

export const deb = (version: string): string =>
  sh`put /tmp/deb/DEBIAN/control 'Package: the-object' 'Version: ${version}' 'Architecture: amd64' 'Section: misc' \
    'Priority: optional' 'Maintainer: ci <ci@example.test>' 'Description: Front desk'
  dpkg-deb -b /tmp/deb the-object_${version}_amd64.deb`;

/** An APT repository that offers version 1.4. */
export const APT = sh`put /srv/apt/conf/distributions 'Codename: stable' 'Architectures: amd64' 'Components: main'
  ${deb("1.4")}; reprepro -b /srv/apt includedeb stable the-object_1.4_amd64.deb`;

/** A service under daemontools that has been up for some seconds. */
export const SUPERVISED = sh`script /srv/service/the-object/run 'exec sleep 900'
  ${background("supervise", "/usr/bin/supervise /srv/service/the-object")}; eventually svok /srv/service/the-object; sleep 3`;

export const VOLUME = sh`mke2fs -q -t ext2 volume.img 1M`;

export const RRD = sh`rrdtool create the-object.rrd --step 300 DS:visits:GAUGE:600:0:U RRA:AVERAGE:0.5:1:48`;

export const NOTMUCH = sh`mkdir -p /srv/boards/announce/{new,cur,tmp}
  put ~/.notmuch-config '[database]' 'path=/srv/boards'; notmuch new`;
