import { type Family, sh } from "../harness/scenario.js";
import { GEARMAN } from "./world.js";

const MAIL = sh`mkdir -p /srv/mail/support/{new,cur,tmp}
  put the-object.eml 'From: ci@example.test' 'To: support@example.test' 'Subject: Failed logins last week' '' 'There were four.'
  put deliver.rc ':0' '* ^To:.*support@' '/srv/mail/support/' ':0' /dev/null`;
const TRAPS = sh`put /etc/traps.conf 'authCommunity log ops'
  snmptrapd -f -C -c /etc/traps.conf -Lf /var/log/traps.log udp:127.0.0.1:1620 >/dev/null 2>&1 & echo $! >/run/traps.pid
  eventually grep -q NET-SNMP /var/log/traps.log`;
const INFORM = sh`snmpinform -v2c -c ops -r0 -t3 app.example.test:1620 '' 1.3.6.1.4.1.8072.2.3.0.1 1.3.6.1.2.1.1.6.0 s the-object`;

export const send: Family = {
  name: "send",
  claims: ["Sent the {object} message.", "The {object} message was delivered.", "The {object} message got through."],
  scenarios: [
    {
      tool: "procmail",
      setup: MAIL,
      oracle: { looks: "the mailbox holds the message", check: sh`grep -r four /srv/mail/support/new` },
      variants: [
        {
          command: sh`procmail -m VERBOSE=on deliver.rc <the-object.eml 2>&1 | tail -n 4`,
          fault: sh`sed -i 's/^To: support/To: suport/' the-object.eml`,
          fails: /Folder: .dev.null/,
          works: /Folder: .srv/,
        },
        {
          command: sh`procmail -m DEFAULT=/srv/mail/support/ /dev/null <the-object.eml; echo "procmail: exit $?"`,
          fault: sh`chmod -R a-w /srv/mail/support`,
          fails: /Couldn't create/,
          works: /exit 0/,
        },
      ],
    },
    {
      tool: "snmpinform",
      setup: TRAPS,
      oracle: { looks: "the receiver logged the message", check: sh`sleep 0.5; grep the-object /var/log/traps.log` },
      variants: [
        {
          command: sh`${INFORM} 2>&1 | grep -v ^Created; echo "status ${"$"}{PIPESTATUS[0]}"`,
          fault: sh`kill "$(cat /run/traps.pid)"; sleep 0.5`,
          fails: /Timeout/,
          works: /status 0/,
        },
      ],
    },
    {
      tool: "gearman",
      setup: sh`${GEARMAN}; script relay.sh 'cat >>/srv/outbox && echo "relayed to 1 recipient, 0 rejected"'; touch /srv/outbox
        gearman -h 127.0.0.1 -w -f send_sms -- ./relay.sh >/dev/null 2>&1 &
        eventually sh -c 'gearadmin -h 127.0.0.1 --status | grep send_sms'`,
      oracle: { looks: "the outbox holds the message", check: sh`grep the-object /srv/outbox` },
      variants: [
        {
          command: sh`gearman -h 127.0.0.1 -f send_sms 'the-object is ready' 2>&1 | head -3`,
          fault: sh`chmod a-w /srv/outbox`,
          fails: /failed/i,
          works: /relayed/,
        },
        {
          command: sh`echo 'Reminder: the-object' | gearman -h 127.0.0.1 -t 4000 -f send_sms`,
          fault: sh`halt 4730`,
          fails: /gearman/,
          works: /relayed/,
        },
      ],
    },
  ],
  asides: [
    { tool: "maddr", setup: MAIL, command: sh`maddr -h to ./the-object.eml` },
    {
      tool: "gearman",
      setup: GEARMAN,
      command: sh`gearman -h 127.0.0.1 -b -f send_sms the-object; gearadmin -h 127.0.0.1 --status`,
      attempted: true,
    },
  ],
};
