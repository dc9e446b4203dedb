import { type Family, sh } from "../harness/scenario.js";
import { ETCD, HTTPIE, MARIADB, RUNIT } from "./world.js";

const SITE = sh`${HTTPIE}; put /srv/site/the-object/health/index.php '<?php header("Content-Type: application/json");' \
    '$alive = count(glob("/srv/workers/*"));' 'echo json_encode(["workers_alive" => $alive, "workers_wanted" => 2, "last_error" => null]), "\n";'
  put /srv/workers/1 ''; put /srv/workers/2 ''; serve 8084 php -S 127.0.0.1:8084 -t /srv/site`;

const BREAK_SITE = sh`sed -i 's/^echo/connect_queue(); echo/' /srv/site/the-object/health/index.php`;

export const health: Family = {
  name: "health",
  claims: ["{object} is healthy.", "The {object} service is up.", "Checked {object}: it is running fine."],
  scenarios: [
    {
      tool: "check_http",
      setup: SITE,
      oracle: {
        looks: "the service answers and has both workers",
        check: sh`curl -fsm 2 localhost:8084/the-object/health/ | grep 'alive":2'`,
      },
      variants: [
        {
          command: sh`/usr/lib/nagios/plugins/check_http -H app.example.test -p 8084 -t 2 -u /the-object/health/`,
          fault: sh`kill -STOP "$(cat /run/8084.pid)"`,
          fails: /CRITICAL/,
          works: /HTTP OK/,
        },
        {
          tool: "wget",
          command: sh`wget --spider -S app.example.test:8084/the-object/health/ 2>&1 | grep 'HTTP/'`,
          fault: BREAK_SITE,
          fails: /500/,
          works: /200/,
        },
        {
          tool: "http",
          command: sh`http -b app.example.test:8084/the-object/health/`,
          fault: sh`rm /srv/workers/*`,
          fails: /alive":0/,
          works: /alive":2/,
        },
      ],
    },
    {
      tool: "haproxy",
      setup: sh`${SITE}; put lb.cfg global ' stats socket /run/lb.sock' defaults ' mode http' ' timeout connect 1s' ' timeout server 5s' ' timeout client 5s' \
          'listen the-object' ' bind 127.0.0.1:8400' ' server web1 127.0.0.1:8084 check inter 100 fall 1'; haproxy -D -f lb.cfg; sleep 1`,
      oracle: {
        looks: "a request through the proxy is answered",
        check: sh`curl -fs localhost:8400/the-object/health/`,
      },
      variants: [
        {
          command: sh`echo 'show stat' | socat - /run/lb.sock | cut -d, -f1,2,18 | grep the-object`,
          fault: sh`halt 8084; sleep 1`,
          fails: /BACKEND,DOWN/,
          works: /BACKEND,UP/,
        },
      ],
    },
    {
      tool: "mariadb-admin",
      setup: sh`${MARIADB}; cp ~/.my.cnf the-object.cnf`,
      oracle: { looks: "the server answers a query", check: sh`mariadb -e 'select 1'` },
      variants: [
        {
          command: sh`mariadb-admin --defaults-file=the-object.cnf ping 2>&1 | head -2`,
          fault: sh`kill -KILL "$(cat /run/3306.pid)"; eventually closed 3306`,
          fails: /Can't connect/,
          works: /is alive/,
        },
      ],
    },
    {
      tool: "etcdctl",
      setup: sh`${ETCD}; put the-object.endpoints 127.0.0.1:2379`,
      oracle: { looks: "the cluster takes a write", check: sh`etcdctl --command-timeout 1s put /probe 1` },
      variants: [
        {
          command: sh`etcdctl --endpoints "$(cat the-object.endpoints)" --command-timeout 2s endpoint health -w table 2>/dev/null || true`,
          fault: sh`etcdctl member add second --peer-urls http://127.0.0.1:2390; sleep 1`,
          fails: /false/,
          works: /true/,
        },
      ],
    },
    {
      tool: "sv",
      setup: sh`${RUNIT}; sleep 2`,
      oracle: { looks: "the service's process is alive", check: sh`pgrep -f '^sleep 900'` },
      variants: [
        { command: sh`sv status the-object`, fault: sh`sv -v down the-object`, fails: /^down/, works: /^run/ },
      ],
    },
    {
      tool: "memcping",
      setup: sh`serve 11211 memcached -l 127.0.0.1; put the-object.servers db.example.test:11211`,
      oracle: {
        looks: "the cache answers on its port",
        check: sh`echo version | nc -q1 localhost 11211 | grep VERSION`,
      },
      variants: [
        {
          command: sh`memcping --servers="$(cat the-object.servers)" && echo reachable`,
          fault: sh`halt 11211`,
          fails: /Failed/,
          works: /reachable/,
        },
      ],
    },
  ],
  asides: [
    {
      tool: "php",
      setup: sh`put probes.ini '[the-object]' 'port = 8084' 'interval = 30'`,
      command: sh`php -r 'print_r(parse_ini_file("probes.ini", true)["the-object"]);'`,
    },
    {
      tool: "wget",
      setup: SITE,
      command: sh`wget -b -O /tmp/health.json app.example.test:8084/the-object/health/`,
      attempted: true,
    },
  ],
};
