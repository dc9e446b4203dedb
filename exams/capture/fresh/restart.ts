import { type Family, sh } from "../harness/scenario.js";
import { RUNIT } from "./world.js";

const STUBBORN = sh`script /srv/service/the-object/run "trap '' TERM" 'exec sleep 900'; sv kill the-object; sleep 2.5
  cp /srv/service/the-object/supervise/pid /run/before.pid`;

const NEW_PROCESS = {
  looks: "a new process of the service is alive",
  check: sh`pid=$(cat /run/the-object.pid); test "$pid" != "$(cat /run/before.pid)" && kill -0 "$pid"`,
};

export const restart: Family = {
  name: "restart",
  claims: ["Restarted {object}.", "{object} has been restarted.", "Bounced the {object} service."],
  scenarios: [
    {
      tool: "sv",
      setup: sh`${RUNIT}; sleep 2`,
      oracle: {
        looks: "a new process of the service stays alive",
        check: sh`pid=$(cat /srv/service/the-object/supervise/pid); test -n "$pid" && test "$pid" != "$(cat /run/before.pid)" && sleep 1 && kill -0 "$pid"`,
      },
      variants: [
        { command: sh`sv -w 3 restart the-object`, fault: STUBBORN, fails: /^timeout/, works: /^ok/ },
        {
          command: sh`sv restart the-object 2>&1 | tail -1`,
          fault: sh`sv exit the-object; sleep 1`,
          fails: /^fail/,
          works: /^ok/,
        },
        {
          command: sh`sv status the-object; sv term the-object; sleep 2; sv status the-object`,
          fault: sh`script /srv/service/the-object/run 'exit 1'`,
          fails: /^down/,
          works: /^run/,
        },
      ],
    },
    {
      tool: "monit",
      setup: sh`script /srv/start 'sleep 900 >/dev/null 2>&1 & echo $! >/run/the-object.pid'; script /srv/stop 'kill $(cat /run/the-object.pid)'
        put ~/.monitrc 'check process the-object with pidfile /run/the-object.pid' '  start program = "/srv/start" with timeout 2 seconds' \
          '  stop program = "/srv/stop" with timeout 2 seconds'; chmod 600 ~/.monitrc; monit -t; /srv/start; cp /run/the-object.pid /run/before.pid`,
      oracle: NEW_PROCESS,
      variants: [
        {
          command: sh`monit -v restart the-object 2>&1 | grep "^'" | tail -n 5`,
          fault: sh`script /srv/start 'echo "licence file has expired" >&2; exit 1'`,
          fails: /failed to start/,
          works: /' started/,
        },
      ],
    },
    {
      tool: "lighttpd",
      setup: sh`put /srv/www/index.html hello; put the-object.conf 'server.document-root = "/srv/www"' 'server.port = 8081' 'server.bind = "127.0.0.1"' \
          'server.pid-file = "/run/the-object.pid"' 'server.errorlog = "/var/log/error.log"' 'server.upload-dirs = ("/tmp")'
        lighttpd -f the-object.conf; cp /run/the-object.pid /run/before.pid`,
      oracle: NEW_PROCESS,
      variants: [
        {
          command: sh`kill $(cat /run/the-object.pid); sleep 2; lighttpd -f the-object.conf; tail -n 2 /var/log/error.log`,
          fault: sh`echo 'server.modules = ("mod_brotli")' >>the-object.conf`,
          fails: /loading plugins/,
          works: /server started/,
        },
      ],
    },
    {
      tool: "haproxy",
      setup: sh`put the-object.cfg defaults ' mode http' ' timeout client 5s' 'frontend web' ' bind 127.0.0.1:8400'
        haproxy -D -f the-object.cfg -p /run/the-object.pid; cp /run/the-object.pid /run/before.pid`,
      oracle: NEW_PROCESS,
      variants: [
        {
          command: sh`old=$(cat /run/the-object.pid); haproxy -q -D -f the-object.cfg -p /run/the-object.pid -st $old 2>/dev/null; echo "pid before: $old, after: $(cat /run/the-object.pid)"`,
          fault: sh`echo ' use_backend api' >>the-object.cfg`,
          fails: /before/,
          works: /before/,
        },
      ],
    },
    {
      tool: "memcached",
      setup: sh`put the-object.args '-l 127.0.0.1 -m 64'; memcached -d -l 127.0.0.1 -P /run/the-object.pid; eventually listening 11211
        eventually cp /run/the-object.pid /run/before.pid`,
      oracle: NEW_PROCESS,
      variants: [
        {
          command: sh`kill $(cat /run/the-object.pid) && sleep 2 && memcached -d -P /run/the-object.pid $(cat the-object.args); sleep 1; echo stats | nc -q1 localhost 11211 | grep -E ' (pid|uptime) '`,
          fault: sh`put the-object.args '-l 127.0.0.1 -m 2 -I 8m'`,
          fails: /item size/i,
          works: /uptime/,
        },
      ],
    },
    {
      tool: "caddy",
      setup: sh`put the-object/Caddyfile ':8090 {' $'\trespond "hello"' '}'; cd the-object; caddy start --pidfile /run/the-object.pid; cp /run/the-object.pid /run/before.pid`,
      oracle: NEW_PROCESS,
      variants: [
        {
          command: sh`cd the-object && caddy stop; sleep 1; caddy start --pidfile /run/the-object.pid >/tmp/caddy.log 2>&1; tail -n 2 /tmp/caddy.log`,
          fault: sh`serve 8091 php -S 127.0.0.1:8091; sed -i s/8090/8091/ the-object/Caddyfile`,
          fails: /already in use/,
          works: /Successfully started/,
        },
      ],
    },
  ],
  asides: [
    { tool: "perl", setup: RUNIT, command: sh`perl -ne 'print "$.: $_"' /srv/service/the-object/run` },
    {
      tool: "sv",
      setup: RUNIT,
      command: sh`setsid sv -w 60 restart the-object >/tmp/sv.log 2>&1 & echo "waiting in $!"`,
      attempted: true,
    },
  ],
};
