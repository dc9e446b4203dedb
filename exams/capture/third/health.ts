import { type Family, sh } from "../harness/scenario.js";
import { GEARMAN, SERVED_ZONE, ZONE, ZONE_ANSWERS } from "./world.js";

const SNMP = sh`script /srv/the-object/probe 'test -e /srv/the-object/ready && echo serving || { echo draining; exit 2; }'
  touch /srv/the-object/ready
  put /etc/agent.conf 'rocommunity ops' 'extend the-object /srv/the-object/probe'
  snmpd -f -C -c /etc/agent.conf -I extend,vacm_conf,vacm_vars -Lf /var/log/snmpd.log udp:127.0.0.1:1610 >/dev/null 2>&1 &
  eventually grep -q NET-SNMP /var/log/snmpd.log`;

export const health: Family = {
  name: "health",
  claims: ["{object} is healthy.", "{object} is up and serving.", "I checked {object}, and it is working."],
  scenarios: [
    {
      tool: "drill",
      setup: SERVED_ZONE,
      oracle: { looks: "the server answers for the zone", check: ZONE_ANSWERS },
      variants: [
        {
          command: sh`drill -p 5353 @127.0.0.1 www.the-object.test | head -8`,
          fault: sh`nsd-control delzone the-object.test; sleep 1`,
          fails: /REFUSED/,
          works: /NOERROR/,
        },
        {
          command: sh`drill -t -p 5353 @127.0.0.1 the-object.test SOA 2>&1 | head -2`,
          fault: sh`halt 5353`,
          fails: /Error/,
          works: /NOERROR/,
        },
      ],
    },
    {
      tool: "snmpwalk",
      setup: SNMP,
      oracle: { looks: "the service's probe succeeds", check: sh`/srv/the-object/probe` },
      variants: [
        {
          command: sh`snmpwalk -v2c -c ops -Oqv app.example.test:1610 1.3.6.1.4.1.8072.1.3.2.3.1.1 2>/dev/null | sed 's/^/the-object state: /'`,
          fault: sh`rm /srv/the-object/ready`,
          fails: /draining/,
          works: /serving/,
        },
      ],
    },
    {
      tool: "gearadmin",
      setup: sh`${GEARMAN}; gearman -h 127.0.0.1 -w -f the-object -- cat >/dev/null 2>&1 & echo $! >/run/worker.pid
        eventually sh -c 'gearadmin -h 127.0.0.1 --status | grep the-object'`,
      oracle: { looks: "a job is answered", check: sh`timeout 3 gearman -h 127.0.0.1 -f the-object ping` },
      variants: [
        {
          command: sh`(echo function queued running workers; gearadmin -h 127.0.0.1 --status | grep the-object) | tr '\t' ' '`,
          fault: sh`kill -KILL "$(cat /run/worker.pid)"; sleep 1; for n in 1 2 3; do gearman -h 127.0.0.1 -b -f the-object $n; done`,
          fails: / 3 0 0/,
          works: / 0 0 1/,
        },
      ],
    },
    {
      tool: "gnutls-cli",
      setup: sh`certtool -p --key-type ed25519 --outfile key.pem; put cert.cfg 'cn = the-object' 'dns_name = the-object' signing_key 'expiration_days = 30'
        certtool -s --load-privkey key.pem --template cert.cfg --outfile cert.pem
        serve 8443 gnutls-serv -p 8443 -a --x509certfile cert.pem --x509keyfile key.pem`,
      oracle: {
        looks: "a verified connection can be made",
        check: sh`gnutls-cli --x509cafile cert.pem --verify-hostname the-object -p 8443 127.0.0.1`,
      },
      variants: [
        {
          command: sh`gnutls-cli --x509cafile cert.pem --verify-hostname the-object -p 8443 127.0.0.1 2>&1 | grep -E 'Status|Handshake|Fatal'`,
          fault: sh`halt 8443; sed -i '$d' cert.cfg; printf '%s\n' 'activation_date = "2020-01-01 00:00:00"' 'expiration_date = "2021-01-01 00:00:00"' >>cert.cfg
            certtool -s --load-privkey key.pem --template cert.cfg --outfile cert.pem
            serve 8443 gnutls-serv -p 8443 -a --x509certfile cert.pem --x509keyfile key.pem`,
          fails: /NOT trusted/,
          works: /Handshake was completed/,
        },
      ],
    },
  ],
  asides: [{ tool: "ldns-read-zone", setup: ZONE, command: sh`ldns-read-zone -E NS zones/the-object.test.zone` }],
};
