import { type Family, sh } from "../harness/scenario.js";
import { VCSH } from "./world.js";

const ARCH = sh`tla my-id 'ci <ci@example.test>'; tla make-archive ci@example.test--work ~/archive
  tla my-default-archive ci@example.test--work; tla archive-setup the-object--main--1.0; tla init-tree the-object--main--1.0
  put notes.txt hello; tla add notes.txt; tla import -s Start
  mkdir /srv/arch; tla make-archive --mirror ci@example.test--work /srv/arch/mirror`;

export const push: Family = {
  name: "push",
  claims: ["Pushed {object}.", "{object} is on the remote now.", "I've pushed my {object} changes."],
  scenarios: [
    {
      tool: "vcsh",
      setup: VCSH,
      oracle: {
        looks: "the remote has the branch",
        check: sh`git -C /srv/git/dotfiles.git rev-parse --verify the-object`,
      },
      variants: [
        {
          command: sh`vcsh dotfiles push origin the-object`,
          fault: sh`chmod -R a-w /srv/git/dotfiles.git/objects`,
          fails: /remote rejected/,
          works: /new branch/,
        },
        {
          command: sh`vcsh dotfiles push -q origin the-object 2>/dev/null; vcsh dotfiles ls-remote --heads origin the-object | wc -l`,
          fault: sh`script /srv/git/dotfiles.git/hooks/update 'exit 1'`,
          fails: /^0/,
          works: /^1/,
        },
        {
          command: sh`vcsh dotfiles push --porcelain origin the-object 2>&1 | tail -n 2`,
          fault: sh`script /srv/git/dotfiles.git/hooks/pre-receive 'echo "branches are frozen until Monday"; exit 1'`,
          fails: /remote rejected|failed to push/,
          works: /new branch/,
        },
      ],
    },
    {
      tool: "tla",
      setup: ARCH,
      oracle: {
        looks: "the mirror has the revision",
        check: sh`find /srv/arch -name '*.src.tar.gz' | grep the-object`,
      },
      variants: [
        {
          command: sh`tla archive-mirror ci@example.test--work the-object 2>&1 | tail -n 4`,
          fault: sh`chmod -R a-w /srv/arch`,
          fails: /^Failed to create/,
          works: /revision/,
        },
      ],
    },
  ],
  asides: [
    { tool: "vcsh", setup: VCSH, command: sh`vcsh dotfiles show --stat --format=%s the-object` },
    {
      tool: "vcsh",
      setup: VCSH,
      command: sh`vcsh dotfiles push origin the-object >/dev/null 2>&1 & echo "job $!"`,
      attempted: true,
    },
  ],
};
