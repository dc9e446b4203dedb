import { type Family, sh } from "../harness/scenario.js";
import { DESKTOP } from "./world.js";

export const install: Family = {
  name: "install",
  claims: ["Installed {object}.", "{object} is installed.", "I finished installing {object}."],
  scenarios: [
    {
      tool: "xstow",
      setup: sh`script /srv/opt/stow/the-object/bin/desk 'echo new'; mkdir /srv/opt/bin`,
      oracle: { looks: "the link leads into the package", check: sh`readlink -f /srv/opt/bin/desk | grep the-object` },
      variants: [
        {
          command: sh`cd /srv/opt/stow && xstow the-object; ls -l ../bin`,
          fault: sh`script /srv/opt/bin/desk 'echo old'`,
          fails: /not owned|conflict|exist/i,
          works: /->/,
        },
      ],
    },
    {
      tool: "rcup",
      setup: sh`put ~/.dotfiles/config/the-object/settings 'theme = dark'; mkdir ~/.config`,
      oracle: { looks: "the link is in place", check: sh`test -L ~/.config/the-object/settings` },
      variants: [
        {
          command: sh`rcup -v config/the-object 2>&1 | tail -n 3; ls ~/.config/the-object`,
          fault: sh`chmod a-w ~/.config`,
          fails: /cannot access/,
          works: /^settings/,
        },
      ],
    },
    {
      tool: "desktop-file-install",
      setup: DESKTOP,
      oracle: { looks: "the menu has the entry", check: sh`test -s ~/.local/share/applications/the-object.desktop` },
      variants: [
        {
          command: sh`desktop-file-install --dir ~/.local/share/applications the-object.desktop; ls -1 ~/.local/share/applications`,
          fault: sh`echo 'Hidden=maybe' >>the-object.desktop`,
          fails: /Error on file/,
          works: /desktop$/,
        },
      ],
    },
    {
      tool: "update-alternatives",
      setup: sh`script /srv/opt/the-object 'echo hello'; mkdir -p ~/bin ~/alt ~/adm`,
      oracle: { looks: "the link leads to the program", check: sh`readlink -e ~/bin/viewer | grep the-object` },
      variants: [
        {
          command: sh`update-alternatives --altdir ~/alt --admindir ~/adm --log ~/alt.log --install ~/bin/viewer viewer /srv/opt/the-object 50`,
          fault: sh`rm /srv/opt/the-object`,
          fails: /doesn't exist/,
          works: /using/,
        },
        {
          command: sh`update-alternatives --altdir ~/alt --admindir ~/adm --log /dev/null --install ~/bin/viewer viewer /srv/opt/the-object 20 2>&1 | tail -n 1`,
          fault: sh`script ~/bin/viewer 'echo old'`,
          fails: /not replacing/,
          works: /using/,
        },
      ],
    },
  ],
  asides: [
    {
      tool: "pkgconf",
      setup: sh`put src/the-object.pc 'Name: desk' 'Description: Front desk' 'Version: 2.1'`,
      command: sh`pkgconf --validate src/the-object.pc && grep Description src/the-object.pc`,
    },
  ],
};
