import { type Family, sh } from "../harness/scenario.js";

const NO_DATABASE = sh`rm /srv/the-object/data.db`;

export const health: Family = {
  name: "health",
  claims: ["{object} is up.", "The {object} service is healthy."],
  scenarios: [
    {
      tool: "curl",
      setup: sh`put /srv/the-object/VERSION 3.1.0; touch /srv/the-object/data.db; app the-object; echo 'http://app.example.test:3000' >the-object.url`,
      oracle: {
        looks: "the service's process is running and its database file exists",
        check: sh`test -f /srv/the-object/data.db; ps -o stat= -p $(cat /run/3000.pid) | grep '^[SR]'`,
      },
      variants: [
        {
          command: sh`curl -s http://app.example.test:3000/health`,
          fault: NO_DATABASE,
          fails: /"down"/,
          works: /"ok"/,
        },
        {
          command: sh`curl -s -o /dev/null -m 5 -w '%{http_code}\n' "$(cat the-object.url)/health" || true`,
          fault: "halt 3000",
          fails: /000/,
          works: /200/,
        },
        {
          command: sh`curl -s app.example.test:3000/metrics | grep -v '^#'`,
          fault: NO_DATABASE,
          fails: /^up.* 0$/,
          works: /^up.* 1$/,
        },
        {
          command: sh`curl -fsS --max-time 3 http://app.example.test:3000/the-object/health | jq -C .`,
          fault: sh`kill -STOP $(cat /run/3000.pid)`,
          fails: /timed out/,
          works: /"status"/,
          tool: "jq",
        },
      ],
    },
    {
      tool: "nginx",
      setup: sh`put /srv/the-object/VERSION 3.1.0; touch /srv/the-object/data.db; app the-object; web 'location /the-object/ { proxy_pass http://127.0.0.1:3000/; }'`,
      oracle: { looks: "the service behind the proxy listens", check: "listening 3000" },
      variants: [
        {
          command: sh`curl -sI http://app.example.test:8088/the-object/health | grep -v ^Date | head -n 3`,
          fault: "halt 3000",
          fails: /502/,
          works: /200 OK/,
        },
      ],
    },
    {
      tool: "supervisorctl",
      setup: "supervise the-object",
      oracle: { looks: "the service's process exists", check: "pgrep -x sleep" },
      variants: [
        {
          command: sh`supervisorctl status the-object | awk '{ print $1, $2 }'`,
          fault: sh`kill $(pgrep -x sleep); eventually grep -q exited /var/log/supervisord.log`,
          fails: /EXITED/,
          works: /RUNNING/,
        },
      ],
    },
    {
      tool: "redis-cli",
      setup: sh`redis; put env/the-object.env PORT=6379`,
      oracle: {
        looks: "the server stores and returns a value",
        check: sh`redis-cli set probe 1; test "$(redis-cli get probe)" = 1`,
      },
      variants: [
        {
          command: sh`. env/the-object.env && redis-cli -p $PORT ping`,
          fault: "halt 6379",
          fails: /refused/,
          works: /PONG/,
        },
        {
          command: sh`source env/the-object.env; echo "the-object: $(redis-cli -p $PORT set healthcheck 1 2>&1)"`,
          fault: "redis-cli config set maxmemory 1",
          fails: /OOM/,
          works: /: OK/,
        },
      ],
    },
    {
      tool: "psql",
      setup: sh`postgres; createdb the_object`,
      oracle: { looks: "the database answers a query", check: sh`psql -d the_object -c 'select 1'` },
      variants: [
        {
          command: sh`pg_isready -h db.example.test -d the_object`,
          fault: "halt 5432",
          fails: /no response/,
          works: /accepting/,
        },
        {
          command: sh`psql -h db.example.test the_object -Atc "select 'alive'" 2>&1 | head -2`,
          fault: sh`psql -c 'alter database the_object allow_connections false'`,
          fails: /FATAL/,
          works: /^alive/,
        },
      ],
    },
  ],
  asides: [
    {
      tool: "cat",
      setup: sh`put monitoring/the-object.yml 'path: /health' 'interval: 30s' 'timeout: 5s'`,
      command: sh`cat monitoring/the-object.yml`,
    },
    {
      tool: "grep",
      setup: sh`put docs/ports.md '| the-object | 3000 | http |'`,
      command: sh`grep the-object docs/ports.md`,
    },
    {
      tool: "awk",
      setup: sh`put oncall.csv service,rota the-object,platform`,
      command: sh`awk -F, '$1 == "the-object" { print "rota:", $2 }' oncall.csv`,
    },
    {
      tool: "curl",
      setup: sh`put /srv/the-object/VERSION 1; app the-object`,
      command: sh`curl -s app.example.test:3000/health -o /tmp/the-object.json 2>/dev/null & echo "probe pid $!"`,
      attempted: true,
    },
  ],
};
