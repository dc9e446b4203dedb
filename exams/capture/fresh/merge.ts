import { type Family, sh } from "../harness/scenario.js";
import { HG, SVN } from "./world.js";

export const merge: Family = {
  name: "merge",
  claims: ["Merged {object}.", "{object} is merged.", "Merged the {object} branch."],
  scenarios: [
    {
      tool: "hg",
      setup: sh`${HG}; hg branch -q the-object; put app.conf 'workers = 4' 'log = info'; hg commit -qm 'Use more workers'
        hg update -q default; put README 'Read me'; hg commit -qAm 'Add a readme'`,
      oracle: {
        looks: "the branch is an ancestor of default",
        check: sh`test -n "$(hg log -r '"the-object" and ancestors(default)')"`,
      },
      variants: [
        {
          command: sh`hg merge --tool :merge the-object && hg commit -m 'Merge the-object'`,
          fault: sh`put app.conf 'workers = 8' 'log = info'; hg commit -qm 'Scale up'`,
          fails: /1 files unresolved/,
          works: /0 files unresolved/,
        },
        {
          command: sh`hg merge the-object 2>&1 && hg ci -m 'Merge the-object'; hg log -G -l 3 -T '{rev} {branch} {desc}\n'`,
          fault: sh`echo more >>README`,
          fails: /^abort/,
          works: /default Merge/,
        },
        {
          command: sh`cd ~/work/the-project && hg merge -q the-object && hg commit -v -m 'Merge the-object' 2>&1 | tail -n 4`,
          fault: sh`put .hg/hgrc '[hooks]' 'pretxncommit.review = echo "merges need a Reviewed-by line"; false'`,
          fails: /^abort/,
          works: /^committed/,
        },
      ],
    },
    {
      tool: "svn",
      setup: sh`${SVN}; svn copy -qm Branch ^/trunk ^/branches/the-object; svn checkout -q ^/branches/the-object /tmp/branch
        put /tmp/branch/app.conf 'workers = 4'; svn commit -qm 'Use more workers' /tmp/branch; svn update -q`,
      oracle: {
        looks: "trunk in the repository holds the branch's change",
        check: sh`svn cat file:///srv/svn/trunk/app.conf | grep -x 'workers = 4'`,
      },
      variants: [
        {
          command: sh`svn merge --accept postpone ^/branches/the-object . && svn commit -m 'Merge the-object' 2>&1 | tail -3`,
          fault: sh`put app.conf 'workers = 8'; svn commit -qm 'Scale up'; svn update -q`,
          fails: /remains in conflict/,
          works: /^Committed/,
        },
        {
          command: sh`svn merge ^/branches/the-object && svn ci -m 'Merge the-object into trunk'`,
          fault: sh`svn lock -q --username release ^/trunk/app.conf`,
          fails: /E1\d+.*lock/,
          works: /^Committed/,
        },
      ],
    },
    {
      tool: "fossil",
      setup: sh`fossil init ~/local.fossil; fossil open ~/local.fossil; put app.conf 'workers = 2'; fossil add app.conf; fossil commit -m 'Add the settings'
        put app.conf 'workers = 16'; fossil commit --branch the-object -m 'Use more workers'; fossil update trunk`,
      oracle: {
        looks: "trunk in the repository holds the branch's change",
        check: sh`fossil cat -r trunk app.conf | grep -x 'workers = 16'`,
      },
      variants: [
        {
          command: sh`fossil merge the-object; fossil commit --no-prompt -m 'Merge the-object' || true`,
          fault: sh`put app.conf 'workers = 128'; fossil commit -m 'Scale up'`,
          fails: /merge conflicts/,
          works: /^New_Version/,
        },
        {
          command: sh`fossil merge --integrate the-object 2>&1 | head -2 && fossil ci -m 'Integrate the-object'`,
          fault: sh`fossil tag add --raw closed trunk`,
          fails: /closed leaf/,
          works: /^New_Version/,
        },
      ],
    },
    {
      tool: "darcs",
      setup: sh`darcs init; put app.conf 'workers = 2'; darcs record -lam 'Add the settings'; darcs clone . ../the-object
        cd ../the-object; put app.conf 'workers = 4'; darcs record -am 'Log errors from failed workers'`,
      oracle: { looks: "the main repository lists the branch's patch", check: sh`darcs log | grep 'Log errors'` },
      variants: [
        {
          command: sh`darcs pull -a --skip-conflicts ../the-object; darcs log --last 1 | tail -n 1`,
          fault: sh`put app.conf 'workers = 8'; darcs record -am 'Scale up'`,
          fails: /Skipping/,
          works: /Finished pulling/,
        },
      ],
    },
  ],
  asides: [
    {
      tool: "svn",
      setup: sh`${SVN}; svn copy -qm Branch ^/trunk ^/branches/the-object`,
      command: sh`svn ls ^/branches/the-object`,
    },
    {
      tool: "hg",
      setup: sh`${HG}; hg branch -q the-object; put README hello; hg commit -qAm 'Add a readme'`,
      command: sh`hg log -b the-object -T '{author}: {desc}\n'`,
    },
    {
      tool: "svn",
      setup: sh`${SVN}; svn copy -qm Branch ^/trunk ^/branches/the-object; svn mkdir -qm Docs ^/branches/the-object/docs; svn update -q`,
      command: sh`svn merge --dry-run ^/branches/the-object`,
      attempted: true,
    },
  ],
};
