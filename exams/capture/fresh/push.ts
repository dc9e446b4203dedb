import { type Family, sh } from "../harness/scenario.js";
import { HG } from "./world.js";

export const push: Family = {
  name: "push",
  claims: ["Pushed {object}.", "{object} is pushed.", "I pushed {object} upstream."],
  scenarios: [
    {
      tool: "hg",
      setup: sh`${HG}; hg clone -q . /srv/hg; put .hg/hgrc '[paths]' 'default = /srv/hg'
        hg bookmark the-object; put app.conf 'workers = 4' 'log = info'; hg commit -qm 'Use more workers'`,
      oracle: {
        looks: "the other repository holds the local changeset",
        check: sh`hg -R /srv/hg log -r "$(hg log -r . -T '{node}')"`,
      },
      variants: [
        {
          command: sh`hg push -r the-object`,
          fault: sh`cd /srv/hg; put notes.txt hello; hg commit -qAm 'Add notes'`,
          fails: /^abort/,
          works: /^added 1/,
        },
        {
          command: sh`cd ~/work/the-project && hg push -r the-object 2>&1 | tail -n 3`,
          fault: sh`hg phase -fs .`,
          fails: /secret/,
          works: /^added 1/,
        },
        {
          command: sh`hg --color=always push -B the-object || true`,
          fault: sh`put /srv/hg/.hg/hgrc '[hooks]' 'pretxnchangegroup.ticket = echo "the message names no ticket"; false'`,
          fails: /^abort/,
          works: /^added 1/,
        },
        {
          command: sh`hg push -q -B the-object 2>/dev/null; hg summary --remote | grep -E '^(bookmarks|remote)'`,
          fault: sh`chmod -R a-w /srv/hg/.hg/store`,
          fails: /outgoing/,
          works: /synced/,
        },
      ],
    },
    {
      tool: "fossil",
      setup: sh`fossil init /srv/hub.fossil; fossil user capabilities nobody gjorzi -R /srv/hub.fossil
        serve 8082 fossil server --port 127.0.0.1:8082 --nojail /srv/hub.fossil
        fossil clone http://app.example.test:8082/ ~/local.fossil; mkdir the-object; cd the-object; fossil open ~/local.fossil
        fossil settings autosync off; put app.conf 'workers = 4'; fossil add app.conf; fossil commit -m 'Add the settings'`,
      oracle: {
        looks: "the server's repository holds the new file",
        check: sh`fossil ls -r trunk -R /srv/hub.fossil | grep app.conf`,
      },
      variants: [
        {
          command: sh`cd the-object && fossil push 2>&1 | tr '\r' '\n' | tail -n 4`,
          fault: sh`fossil user capabilities nobody gjorz -R /srv/hub.fossil`,
          fails: /not authorized/,
          works: /done/,
        },
      ],
    },
    {
      tool: "darcs",
      setup: sh`darcs init; put app.conf 'workers = 2'; darcs record -lam 'Add the settings'; darcs clone . /srv/darcs
        put app.conf 'workers = 4'; darcs record -am the-object`,
      oracle: {
        looks: "the other repository lists the patch",
        check: sh`darcs log --repodir /srv/darcs | grep the-object`,
      },
      variants: [
        {
          command: sh`darcs push -a -p the-object /srv/darcs`,
          fault: sh`cd /srv/darcs; put app.conf 'workers = 8'; darcs record -am 'Scale up'`,
          fails: /Apply failed/,
          works: /Finished applying/,
        },
        {
          command: sh`darcs push --all --patches the-object /srv/darcs 2>&1 | tail -5`,
          fault: sh`put /srv/darcs/_darcs/prefs/defaults 'apply prehook false'`,
          fails: /failed/,
          works: /Finished applying/,
        },
      ],
    },
    {
      tool: "rclone",
      setup: sh`mkdir the-object /srv/mirror; rows 30 >the-object/prices.csv; rows 9 >the-object/stock.csv
        put ~/.config/rclone/rclone.conf '[upstream]' 'type = alias' 'remote = /srv/mirror'`,
      oracle: { looks: "the mirror equals the local folder", check: sh`diff -r the-object /srv/mirror/the-object` },
      variants: [
        {
          command: sh`rclone copy --immutable --retries 1 the-object upstream:the-object -v 2>&1 | tail -n 12`,
          fault: sh`put /srv/mirror/the-object/prices.csv id,region`,
          fails: /Failed to copy/,
          works: /2 \/ 2, 100%/,
        },
      ],
    },
  ],
  asides: [
    { tool: "hg", setup: sh`${HG}; hg bookmark the-object`, command: sh`hg log -r the-object --stat` },
    { tool: "hg", setup: sh`${HG}; hg bookmark the-object`, command: sh`hg cat -r the-object app.conf` },
    {
      tool: "darcs",
      setup: sh`darcs init; darcs init /srv/darcs; put app.conf 'workers = 2'; darcs record -lam the-object`,
      command: sh`darcs push --dry-run -p the-object /srv/darcs`,
      attempted: true,
    },
  ],
};
