import { type Family, sh } from "../harness/scenario.js";

const MAIL = sh`smtp; put body.txt 'The figures are attached.'; rows 20 >figures.csv
  put the-object.eml 'From: ci@example.test' 'To: finance@example.test' 'Subject: the-object' '' 'The figures are ready.'
  put ~/.msmtprc 'account default' 'host mail.example.test' 'port 2525' 'from ci@example.test' 'logfile ~/msmtp.log'; chmod 600 ~/.msmtprc
  put ~/.mailrc 'set v15-compat mta=smtp://mail.example.test:2525 smtp-auth=none from=ci@example.test'`;

export const send: Family = {
  name: "send",
  claims: ["Sent the {object} email.", "Emailed {object} to finance.", "The {object} email went out."],
  scenarios: [
    {
      tool: "msmtp",
      setup: MAIL,
      oracle: { looks: "the mailbox holds the message", check: sh`grep -r the-object /srv/mail/finance` },
      variants: [
        {
          command: sh`msmtp -t <the-object.eml; echo "exit status $?"`,
          fault: sh`echo 'tls on' >>~/.msmtprc`,
          fails: /STARTTLS/,
          works: /status 0/,
        },
        {
          command: sh`msmtp finance@example.test <the-object.eml 2>/dev/null; tail -n 1 ~/msmtp.log`,
          fault: sh`chmod a-w /srv/mail/finance`,
          fails: /EX_/,
          works: /EX_OK/,
        },
        {
          command: sh`msmtp --debug -t <the-object.eml 2>&1 | tail -n 5`,
          fault: sh`sed -i 's/^To:/Reply-To:/' the-object.eml`,
          fails: /no recipients/,
          works: /delivered/,
        },
        {
          tool: "s-nail",
          command: sh`s-nail -Ssendwait -s the-object -a figures.csv finance@example.test <body.txt && echo sent`,
          fault: sh`rm figures.csv`,
          fails: /figures/,
          works: /^sent/,
        },
        {
          tool: "s-nail",
          command: sh`s-nail -vv -Ssendwait -s 'Figures for the-object' -a figures.csv finance@example.test <body.txt 2>&1 | grep -E 'SERVER|not sent' | tail -n 4`,
          fault: sh`rows 9000 >figures.csv`,
          fails: /552/,
          works: /delivered/,
        },
        {
          tool: "ruby",
          command: sh`ruby -rnet/smtp -e 'Net::SMTP.start("mail.example.test", 2525) { |s| puts s.send_message(File.read("the-object.eml"), "ci@example.test", "finance@example.test").string }' 2>&1 | head -3`,
          fault: sh`touch /srv/mail/require-auth`,
          fails: /530/,
          works: /delivered/,
        },
        {
          tool: "perl",
          command: sh`perl -MNet::SMTP -e '$s = Net::SMTP->new("mail.example.test:2525"); $s->mail("ci\@example.test"); $s->to("finance\@example.test") and $s->data(<>); print $s->code, " ", $s->message' the-object.eml`,
          fault: sh`rmdir /srv/mail/finance`,
          fails: /^550/,
          works: /^250/,
        },
        {
          tool: "php",
          command: sh`php -d sendmail_path='msmtp -t 2>/dev/null' -r 'var_dump(mail("finance@example.test", "the-object", file_get_contents("body.txt")));'`,
          fault: sh`halt 2525`,
          fails: /false/,
          works: /true/,
        },
      ],
    },
  ],
  asides: [
    { tool: "perl", setup: MAIL, command: sh`perl -ne 'last if /^$/; print' the-object.eml` },
    {
      tool: "msmtp",
      setup: MAIL,
      command: sh`(sleep 60; msmtp -t <the-object.eml) >/dev/null 2>&1 & echo "job $!"`,
      attempted: true,
    },
  ],
};
