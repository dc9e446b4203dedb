import { type Family, sh } from "../harness/scenario.js";
import { SUPERVISED } from "./world.js";

const SERVICE = "/srv/service/the-object";
const PID = sh`svstat ${SERVICE} | grep -o 'pid [0-9]*'`;
const PANE = "tmux list-panes -t the-object";
const UWSGI = sh`put the-object.ini '[uwsgi]' 'master = true' 'socket = 127.0.0.1:3031' 'need-app = false' 'pidfile = /run/the-object.pid' \
    'daemonize = /var/log/the-object.log' 'chdir = /srv/app'; mkdir /srv/app
  uwsgi the-object.ini; eventually grep -q 'spawned uWSGI worker' /var/log/the-object.log; cp /run/the-object.pid /run/before`;

export const restart: Family = {
  name: "restart",
  claims: ["Restarted {object}.", "{object} is back up after a restart.", "I restarted the {object} service."],
  scenarios: [
    {
      tool: "svc",
      setup: sh`${SUPERVISED}; ${PID} >/run/before`,
      oracle: { looks: "a new process is running", check: sh`${PID} >/run/after && ! cmp -s /run/before /run/after` },
      variants: [
        {
          command: sh`svstat ${SERVICE}; svc -t ${SERVICE}; sleep 2; svstat ${SERVICE}`,
          fault: sh`script ${SERVICE}/run "trap '' TERM" 'exec sleep 900'; svc -t ${SERVICE}; sleep 4; ${PID} >/run/before`,
          fails: /: up/,
          works: /: up/,
        },
        {
          command: sh`svc -d ${SERVICE}; sleep 1; svc -o ${SERVICE}; sleep 3; svstat ${SERVICE}`,
          fault: sh`script ${SERVICE}/run 'exec /srv/bin/v2/worker'`,
          fails: /: down/,
          works: /: up/,
        },
      ],
    },
    {
      tool: "tmux",
      setup: sh`script /srv/bin/worker 'exec sleep 900'; put ~/.tmux.conf 'set -g remain-on-exit on'
        tmux new -d -s the-object /srv/bin/worker; ${PANE} -F '#{pane_pid}' >/run/before`,
      oracle: {
        looks: "a new process is running",
        check: sh`pid=$(${PANE} -F '#{pane_pid}'); test "$pid" != "$(cat /run/before)" && kill -0 "$pid"`,
      },
      variants: [
        {
          command: sh`show() { ${PANE} -F '#S pid #{pane_pid} #{?pane_dead,dead,running}'; }; show; tmux respawn-pane -k -t the-object; sleep 2; show`,
          fault: sh`script /srv/bin/worker 'exit 3'`,
          fails: /dead/,
          works: /running/,
        },
      ],
    },
    {
      tool: "uwsgi",
      setup: UWSGI,
      oracle: {
        looks: "a new process is listening",
        check: sh`listening 3031 && ! cmp -s /run/before /run/the-object.pid`,
      },
      variants: [
        {
          command: sh`uwsgi --stop /run/the-object.pid; sleep 3; uwsgi the-object.ini 2>/dev/null; sleep 2; tail -n 2 /var/log/the-object.log; echo "uwsgi processes: $(pgrep -c uwsgi)"`,
          fault: sh`sed -i 's,/srv/app,/srv/app-v2,' the-object.ini`,
          fails: /No such file/,
          works: /spawned uWSGI worker/,
        },
      ],
    },
  ],
  asides: [{ tool: "cat", setup: sh`script ${SERVICE}/run 'exec /srv/bin/worker'`, command: sh`cat ${SERVICE}/run` }],
};
