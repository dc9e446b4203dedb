import { type Family, sh } from "../harness/scenario.js";
import { BREEZY, FTP, ftp } from "./world.js";

const BRANCH = sh`repo; remote; topic the-object`;
const ON_REMOTE = { looks: "the remote has the branch", check: sh`git -C "$ORIGIN" rev-parse --verify the-object` };

export const push: Family = {
  name: "push",
  claims: ["Pushed {object}.", "{object} is on the remote now.", "I've pushed my {object} changes."],
  scenarios: [
    {
      tool: "brz",
      setup: sh`${BREEZY}; mkdir /srv/bzr; brz branch -q --no-tree trunk /srv/bzr/site`,
      oracle: { looks: "the remote has the revision", check: sh`brz log --line /srv/bzr/site | grep Raise` },
      variants: [
        {
          command: sh`brz push -d the-object /srv/bzr/site 2>&1 | tail -n 2`,
          fault: sh`brz commit -q --unchanged -m 'Mark the release' trunk; brz push -q -d trunk /srv/bzr/site`,
          fails: /diverged/,
          works: /Pushed up to/,
        },
        {
          command: sh`cd the-object && brz push -q /srv/bzr/site 2>/dev/null; brz missing --mine-only --line /srv/bzr/site | cat`,
          fault: sh`chmod -R a-w /srv/bzr/site`,
          fails: /1 extra revision/,
          works: /no new revisions|up to date/,
        },
      ],
    },
    {
      tool: "dulwich",
      setup: BRANCH,
      oracle: ON_REMOTE,
      variants: [
        {
          command: sh`dulwich push origin the-object 2>&1 | tail -n 2`,
          fault: sh`chmod -R a-w "$ORIGIN/objects"`,
          fails: /Permission/,
          works: /successful/,
        },
      ],
    },
    {
      tool: "git-ftp",
      setup: sh`${FTP}; repo; git config git-ftp.url ftp://files.example.test:2121/drop; git ftp init; topic the-object`,
      oracle: { looks: "the server has the change", check: sh`grep 'retries = 5' /srv/ftp/drop/settings.ini` },
      variants: [
        {
          command: sh`git branch --show-current; git-ftp push`,
          fault: sh`halt 2121; ${ftp("")}`,
          fails: /fatal/,
          works: /Last deployment changed/,
        },
      ],
    },
    {
      tool: "mr",
      setup: sh`git init -q the-object; cd the-object; repo; remote; put settings.ini 'retries = 5'; commit 'Retry more'
        put ~/.mrconfig "[$PWD]" 'checkout = true'`,
      oracle: {
        looks: "the remote has the commit",
        check: sh`git -C "$ORIGIN" log --format=%s main | grep 'Retry more'`,
      },
      variants: [
        {
          command: sh`mr -d the-object push 2>&1 | tail -n 5`,
          fault: sh`hook pre-receive 'echo "main is frozen for the audit"; exit 1'`,
          fails: /1 failed/,
          works: /1 ok/,
        },
      ],
    },
  ],
  asides: [
    { tool: "brz", setup: BREEZY, command: sh`brz log --line -l1 the-object` },
    {
      tool: "brz",
      setup: BREEZY,
      command: sh`brz push -d the-object /srv/site >/tmp/push.log 2>&1 & echo "started as $!"`,
      attempted: true,
    },
  ],
};
