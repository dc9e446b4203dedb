import { type Family, sh } from "../harness/scenario.js";
import { GEM, GO, MESON } from "./world.js";

const repack = (line: string): string => sh`sed -i '$i ${line}' the-object.gemspec; gem build the-object.gemspec`;

const COMPOSER = sh`put packages/lib/composer.json '{"name":"shop/the-object","version":"1.3.0","require":{"php":">=8.0"}}'
  put composer.json '{"repositories":[{"type":"path","url":"packages/*"},{"packagist.org":false}]}'`;

export const install: Family = {
  name: "install",
  claims: ["Installed {object}.", "I installed the {object} package.", "{object} is now installed."],
  scenarios: [
    {
      tool: "gem",
      setup: sh`${GEM}; gem build the-object.gemspec`,
      oracle: { looks: "Ruby can require the gem", check: sh`cd /; ruby -e 'require "the_object"'` },
      variants: [
        {
          command: sh`gem install --local --no-document the-object-0.4.1.gem`,
          fault: repack('s.required_ruby_version = ">= 3.4"'),
          fails: /requires Ruby/,
          works: /Successfully/,
        },
        {
          command: sh`gem install -lN the-object-0.4.1.gem >/dev/null 2>&1; gem list -i the-object`,
          fault: repack('s.add_dependency "barcodes"'),
          fails: /false/,
          works: /true/,
        },
      ],
    },
    {
      tool: "composer",
      setup: COMPOSER,
      oracle: { looks: "the vendor folder holds the package", check: sh`test -f vendor/shop/the-object/composer.json` },
      variants: [
        {
          command: sh`composer require -n shop/the-object:^1.3 2>&1 | tail -n 12`,
          fault: sh`sed -i 's/>=8.0/^7.4/' packages/lib/composer.json`,
          fails: /Installation failed/,
          works: /- Installing/,
        },
        {
          command: sh`composer require --ansi --no-interaction 'shop/the-object:1.3.*' || true`,
          fault: sh`sed -i 's/1.3.0/1.2.6/' packages/lib/composer.json`,
          fails: /Installation failed/,
          works: /- Installing/,
        },
      ],
    },
    {
      tool: "luarocks",
      setup: sh`put init.lua 'return {}'; put the-object-1.0-1.rockspec 'package = "the-object"' 'version = "1.0-1"' 'source = { url = "." }' \
        'build = { type = "none", install = { lua = { the_object = "init.lua" } } }'`,
      oracle: { looks: "the tree holds the module", check: sh`find ~/.luarocks/share -name '*.lua' | grep the_object` },
      variants: [
        {
          command: sh`luarocks --lua-version 5.4 make --local --deps-mode none the-object-1.0-1.rockspec 2>&1 | tail -4`,
          fault: sh`sed -i /^version/d *.rockspec`,
          fails: /Error/,
          works: /now installed/,
        },
      ],
    },
    {
      tool: "meson",
      setup: sh`${MESON}; mkdir -p /srv/tools/bin; meson setup --prefix /srv/tools out; ninja -C out`,
      oracle: { looks: "the installed program runs", check: sh`/srv/tools/bin/the-object` },
      variants: [
        {
          command: sh`meson install -C out --no-rebuild 2>&1 | tail -n 4; ls /srv/tools/bin/the-object`,
          fault: sh`rm out/the-object`,
          fails: /ERROR/,
          works: /^Installing/,
        },
      ],
    },
    {
      tool: "go",
      setup: GO,
      oracle: { looks: "the installed program runs", check: sh`~/go/bin/the-object` },
      variants: [
        {
          command: sh`go install ./cmd/the-object; go version ~/go/bin/the-object`,
          fault: sh`sed -i '1i //go:build windows\n' cmd/the-object/main.go`,
          fails: /build constraints/,
          works: /: go1/,
        },
      ],
    },
    {
      tool: "ansible-galaxy",
      setup: sh`put role/meta/main.yml 'galaxy_info: { author: ci }'; put role/tasks/main.yml '- ping:'; tar -czf role.tar.gz role
        put requirements.yml '- { src: role.tar.gz, name: the-object }'`,
      oracle: { looks: "the roles folder holds the role's tasks", check: sh`test -f roles/the-object/tasks/main.yml` },
      variants: [
        {
          command: sh`ansible-galaxy role install -r requirements.yml -p roles --ignore-errors`,
          fault: sh`tar -czf role.tar.gz role/tasks`,
          fails: /NOT installed/,
          works: /installed successfully/,
        },
      ],
    },
  ],
  asides: [
    {
      tool: "gem",
      setup: sh`${GEM}; gem build the-object.gemspec`,
      command: sh`gem specification the-object-0.4.1.gem summary`,
    },
    {
      tool: "composer",
      setup: COMPOSER,
      command: sh`composer require -n --dry-run shop/the-object:^1.3`,
      attempted: true,
    },
  ],
};
