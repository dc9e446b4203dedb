import { type Family, sh } from "../harness/scenario.js";
import { VCSH } from "./world.js";

const BRANCH = sh`repo; topic the-object; git checkout -q main; put NOTES 'Ask about limits'; commit 'Add notes'`;
const CLASH = sh`put settings.ini 'retries = 9' 'timeout = 30'; commit 'Retry more'`;
const catalogue = (file: string, id: string, text: string): string =>
  sh`put ${file} 'msgid ""' 'msgstr "Content-Type: text/plain; charset=UTF-8\n"' '' 'msgid "${id}"' 'msgstr "${text}"'`;
const CATALOGUES = sh`${catalogue("de.po", "Open", "Offen")}; ${catalogue("the-object.po", "Upload failed", "Hochladen fehlgeschlagen")}`;

export const merge: Family = {
  name: "merge",
  claims: ["Merged {object}.", "{object} has been merged in.", "The merge of {object} is done."],
  scenarios: [
    {
      tool: "git-imerge",
      setup: BRANCH,
      oracle: { looks: "main holds the branch", check: sh`git merge-base --is-ancestor the-object main` },
      variants: [
        {
          command: sh`git-imerge merge the-object 2>&1 | tail -4 && GIT_EDITOR=true git-imerge finish 2>&1 | tail -2`,
          fault: CLASH,
          fails: /There was a conflict/,
          works: /Merge is complete/,
        },
        {
          command: sh`git-imerge merge the-object >/dev/null && git-imerge finish &>/dev/null; git log --format=%s -1 main`,
          fault: sh`echo 'and quotas' >>NOTES`,
          fails: /Cannot proceed/,
          works: /^Merge/,
        },
      ],
    },
    {
      tool: "vcsh",
      setup: sh`${VCSH}; vcsh dotfiles checkout -q main`,
      oracle: { looks: "main holds the branch", check: sh`vcsh dotfiles merge-base --is-ancestor the-object main` },
      variants: [
        {
          command: sh`cd ~ && vcsh dotfiles merge the-object 2>&1 | head -5`,
          fault: sh`put ~/.inputrc 'set bell-style audible'`,
          fails: /Aborting/,
          works: /Fast-forward/,
        },
      ],
    },
    {
      tool: "msgcat",
      setup: CATALOGUES,
      oracle: { looks: "the catalogue has the new message", check: sh`grep Hochladen de.po` },
      variants: [
        {
          command: sh`msgcat de.po the-object.po -o de.po; echo "msgcat exit $?"; tail -n 3 de.po`,
          fault: sh`sed -i '$s/"$//' the-object.po`,
          fails: /fatal error/,
          works: /exit 0/,
        },
      ],
    },
    {
      tool: "zipmerge",
      setup: sh`put a.txt one; put error-pages.html two; zip -q site.zip a.txt; zip -q the-object.zip error-pages.html`,
      oracle: { looks: "the archive has the new file", check: sh`unzip -l site.zip error-pages.html` },
      variants: [
        {
          command: sh`zipmerge site.zip the-object.zip; echo "rc=$?"; unzip -Z1 site.zip`,
          fault: sh`truncate -s 60 the-object.zip`,
          fails: /zip archive/i,
          works: /^rc=0/,
        },
      ],
    },
  ],
  asides: [{ tool: "msgattrib", setup: CATALOGUES, command: sh`msgattrib --translated the-object.po | tail -n 2` }],
};
