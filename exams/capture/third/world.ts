import type { Extras } from "../harness/sandbox.js";
import { sh } from "../harness/scenario.js";

export const EXTRAS: Extras = {
  mounts: { "/etc/services": "/etc/services", "/etc/ldap/schema": "/etc/ldap/schema", "/etc/groff": "/etc/groff" },
  env: {
    LDAPURI: "ldap://db.example.test:3890",
    MIBS: "",
    SNMP_PERSISTENT_DIR: "/tmp/snmp",
    MTOOLS_SKIP_CHECK: "1",
  },
};

/** Leaves no room on the small volume. */
export const FILL_VOLUME = sh`cat /dev/zero >/mnt/backup/last-year.img || true`;

/** Binds as the directory's administrator. */
export const ADMIN = "-x -D cn=admin,o=acme -w local-dev";

export const directory = (...settings: string[]): string => sh`mkdir -p /srv/ldap
  put /etc/slapd.conf 'include /etc/ldap/schema/core.schema' 'modulepath /usr/lib/ldap' 'moduleload back_mdb' \
    'database mdb' 'suffix o=acme' 'rootdn cn=admin,o=acme' 'rootpw local-dev' 'directory /srv/ldap' ${settings.join(" ")}
  serve 3890 slapd -d 0 -f /etc/slapd.conf -h ldap://127.0.0.1:3890`;

export const LDAP = sh`${directory()}
  printf '%s\n' 'dn: o=acme' 'objectClass: organization' '' 'dn: ou=teams,o=acme' 'objectClass: organizationalUnit' |
    ldapmodify -a ${ADMIN}`;

export const addUnit = (dn: string): string =>
  sh`printf '%s\n' 'dn: ${dn}' 'objectClass: organizationalUnit' | ldapmodify -a ${ADMIN}`;

export const ZONE = sh`put zones/the-object.test.zone '$TTL 300' '@ SOA ns hostmaster 7 3600 600 86400 300' '@ NS ns' \
  'ns A 192.0.2.1' 'www A 192.0.2.8'`;

export const NSD = sh`${ZONE}
  put /etc/nsd/nsd.conf server: 'ip-address: 127.0.0.1@5353' 'username: ""' 'database: ""' "zonesdir: $PWD/zones" \
    'zonelistfile: /run/zone.list' 'xfrdfile: /run/xfrd.state' 'pidfile: /run/nsd.pid' \
    remote-control: 'control-enable: yes' 'control-interface: /run/nsd.sock' pattern: 'name: primary' 'zonefile: %s.zone'
  serve 5353 nsd -d; eventually nsd-control status`;

export const ZONE_ANSWERS = sh`drill -p 5353 @127.0.0.1 www.the-object.test | grep 192.0.2.8`;
export const SERVED_ZONE = sh`${NSD}; nsd-control addzone the-object.test primary; eventually sh -c '${ZONE_ANSWERS}'`;

export const ftp = (flags: string): string =>
  sh`serve 2121 python3 -m pyftpdlib -i 127.0.0.1 -p 2121 -d /srv/ftp -u web -P local-dev ${flags}`;
export const FTP = sh`mkdir -p /srv/ftp/drop; ${ftp("-w")}`;

export const GEARMAN = sh`serve 4730 gearmand -L 127.0.0.1 -l stderr`;

export const GDBM = sh`gdbmtool -n flags.gdbm store the-object on ';' store dark-mode off`;
export const FLOPPY = sh`mformat -C -f 1440 -i card.img ::`;

/** A vcsh repository named dotfiles, with a remote. */
export const VCSH = sh`cd; git init -q --bare /srv/git/dotfiles.git; vcsh init dotfiles; put .inputrc 'set bell-style none'
  vcsh dotfiles add .inputrc; vcsh dotfiles commit -qm 'Add inputrc'
  vcsh dotfiles remote add origin /srv/git/dotfiles.git; vcsh dotfiles push -qu origin main
  vcsh dotfiles checkout -qb the-object; put .inputrc 'set bell-style visible'; vcsh dotfiles commit -qam 'Flash the bell'`;

export const DESKTOP = sh`put the-object.desktop '[Desktop Entry]' Type=Application 'Name=Front desk' Exec=desk`;

export const CONTACTS = sh`put the-object.rec '%rec: Contact' '%key: Id' '%mandatory: Email' '' \
  'Id: 1' 'Email: a@example.test' 'Tel: 201' '' 'Id: 2' 'Email: b@example.test' 'Tel: 202'`;
