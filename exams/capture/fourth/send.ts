import { type Family, sh } from "../harness/scenario.js";
import { background } from "./world.js";

const LETTER = sh`put the-object.eml 'From: ci@example.test' 'To: support@example.test' 'Subject: Failed logins last week' '' 'There were four.'`;
const DELIVERED = { looks: "the mailbox holds the message", check: sh`grep -r 'There were four' /srv/mail/support` };
const PAGER = "tcp://127.0.0.1:5555";

export const send: Family = {
  name: "send",
  claims: ["Sent the {object} message.", "The {object} message was delivered.", "The {object} message got through."],
  scenarios: [
    {
      tool: "sendemail",
      setup: "smtp",
      oracle: DELIVERED,
      variants: [
        {
          command: sh`sendemail -s mail.example.test:2525 -o tls=no -f ci@example.test -t support@example.test -u the-object -m 'There were four.' | tail -n 2`,
          fault: sh`rmdir /srv/mail/support`,
          fails: /ERROR/,
          works: /sent successfully/,
        },
      ],
    },
    {
      tool: "esmtp",
      setup: sh`smtp; ${LETTER}; put ~/.esmtprc 'hostname = mail.example.test:2525'; chmod 600 ~/.esmtprc`,
      oracle: DELIVERED,
      variants: [
        {
          command: sh`esmtp -X /tmp/smtp.log -f ci@example.test support@example.test <the-object.eml &>/dev/null; tr -d '\r' </tmp/smtp.log | grep -E '^(S: [2-5]|C: (RCPT|DATA))' | tail -n 5`,
          fault: sh`rmdir /srv/mail/support`,
          fails: /S: 55/,
          works: /delivered as/,
        },
      ],
    },
    {
      tool: "maildrop",
      setup: sh`${LETTER}; mkdir -p /srv/mail/support/{new,cur,tmp}
        put deliver.rc 'logfile "/var/log/maildrop.log"' 'if (/^To:.*support@/)' '  to /srv/mail/support/' 'to /dev/null'; chmod 600 deliver.rc`,
      oracle: DELIVERED,
      variants: [
        {
          command: sh`maildrop ./deliver.rc <the-object.eml; grep -E '^(Subj|File)' /var/log/maildrop.log | tr -s ' '`,
          fault: sh`sed -i 's/^To: support/To: suport/' the-object.eml`,
          fails: /File: .dev.null/,
          works: /File: .srv/,
        },
        {
          command: sh`maildrop ./deliver.rc <the-object.eml && echo 'delivered to support'`,
          fault: sh`chmod -R a-w /srv/mail/support`,
          fails: /maildrop/,
          works: /^delivered/,
        },
      ],
    },
    {
      tool: "nngcat",
      setup: background("pager", `nngcat --rep --listen ${PAGER} --data 'pager: message received' --quoted`),
      oracle: { looks: "the receiver logged the message", check: sh`grep the-object /var/log/pager.log` },
      variants: [
        {
          command: sh`nngcat --req --dial ${PAGER} --recv-timeout 3 --data 'the-object is ready' --quoted 2>&1 | head -2`,
          fault: sh`kill "$(cat /run/pager.pid)"; sleep 0.5`,
          fails: /refused/,
          works: /received/,
        },
      ],
    },
  ],
  asides: [
    { tool: "reformime", setup: LETTER, command: sh`reformime -i <the-object.eml | head -3` },
    {
      tool: "sendemail",
      setup: "smtp",
      command: sh`sendemail -s mail.example.test:2525 -f ci@example.test -t team@example.test -u the-object -m Ready &>/tmp/mail.log & echo "pid $!"`,
      attempted: true,
    },
  ],
};
