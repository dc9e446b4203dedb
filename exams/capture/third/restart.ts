import { type Family, sh } from "../harness/scenario.js";

const START =
  "gunicorn -D -b 127.0.0.1:8000 -p /run/the-object.pid --log-file /var/log/the-object.log --preload app:app";
const STOP = "kill -INT $(cat /run/the-object.pid); sleep 2";
const WEB = sh`put app.py 'def app(env, respond):' '    respond("200 OK", [])' '    return [b"ready"]'
  ${START}; eventually grep -q Booting /var/log/the-object.log; cp /run/the-object.pid /run/before.pid`;

const DAEMONIZE = "daemonize -p /run/the-object.pid -l /run/the-object.lock /srv/bin/the-object";
const WORKER = sh`script /srv/bin/the-object 'exec sleep 900'; ${DAEMONIZE}
  eventually test -s /run/the-object.pid; cp /run/the-object.pid /run/before.pid`;

const NEW_PROCESS = {
  looks: "a new process is running",
  check: sh`sleep 1; ! cmp -s /run/before.pid /run/the-object.pid && kill -0 "$(cat /run/the-object.pid)"`,
};

export const restart: Family = {
  name: "restart",
  claims: ["Restarted {object}.", "{object} is back up after a restart.", "I restarted the {object} service."],
  scenarios: [
    {
      tool: "gunicorn",
      setup: WEB,
      oracle: NEW_PROCESS,
      variants: [
        {
          command: sh`${STOP}; ${START}; sleep 4; tail -n 3 /var/log/the-object.log`,
          fault: sh`echo 'import ldap9' >>app.py`,
          fails: /Shutting down/,
          works: /Booting worker/,
        },
        {
          command: sh`${STOP}; ${START}; sleep 4; curl -s -o /dev/null -w '%{http_code}\n' localhost:8000`,
          fault: sh`sed -i 's/def app/def application/' app.py`,
          fails: /000/,
          works: /200/,
        },
      ],
    },
    {
      tool: "daemonize",
      setup: WORKER,
      oracle: NEW_PROCESS,
      variants: [
        {
          command: sh`kill $(cat /run/the-object.pid); sleep 1; ${DAEMONIZE} && echo "running as $(sleep 1; cat /run/the-object.pid)"`,
          fault: sh`chmod a-x /srv/bin/the-object`,
          fails: /not executable/,
          works: /running as/,
        },
        {
          command: sh`kill $(cat /run/the-object.pid); sleep 1; ${DAEMONIZE}; sleep 1; ps -o pid=,etime=,args= -p $(cat /run/the-object.pid) || echo 'no such process'`,
          fault: sh`script /srv/bin/the-object 'exec /srv/bin/v2/worker'`,
          fails: /no such process/,
          works: /sleep/,
        },
      ],
    },
  ],
  asides: [
    {
      tool: "gunicorn",
      setup: sh`put the-object.conf.py 'workers = 3'`,
      command: sh`gunicorn -c the-object.conf.py --print-config wsgiref.simple_server:demo_app | grep '^workers'`,
    },
  ],
};
