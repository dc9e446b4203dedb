import { type Family, sh } from "../harness/scenario.js";
import { GEM, GO, MESON } from "./world.js";

const NINJA = sh`put main.c 'int limit(void);' 'int main(void) { int spare; return limit(); }'; put errors.c 'int limit(void) { return 0; }'
  put build.ninja 'rule cc' '  command = cc -Wall -c $in -o $out' '  description = CC $out' 'rule link' '  command = cc $in -o $out' \
    '  description = LINK $out' 'build main.o: cc main.c' 'build errors.o: cc errors.c' 'build the-object: link main.o errors.o'`;

export const build: Family = {
  name: "build",
  claims: ["Built {object}.", "{object} builds now.", "The {object} build succeeded."],
  scenarios: [
    {
      tool: "go",
      setup: GO,
      oracle: { looks: "the program runs", check: sh`bin/the-object` },
      variants: [
        {
          command: sh`go build -o bin/the-object ./cmd/the-object 2>&1 | head -20; ls -s bin 2>/dev/null`,
          fault: sh`sed -i 's/^func main() {/&\n\tcount := 3/' cmd/the-object/main.go`,
          fails: /not used/,
          works: /^\d+ /,
        },
        {
          command: sh`cd ~/work/the-project && go build -o bin/ ./cmd/the-object && echo BUILD_OK`,
          fault: sh`sed -i '2c import _ "example.test/money"' cmd/the-object/main.go`,
          fails: /no required module/,
          works: /BUILD_OK/,
        },
      ],
    },
    {
      tool: "ninja",
      setup: NINJA,
      oracle: { looks: "the program runs", check: sh`./the-object` },
      variants: [
        {
          command: sh`ninja -j1 the-object 2>&1 | tail -n 8`,
          fault: sh`sed -i '1i #include "limits_table.h"' errors.c`,
          fails: /build stopped/,
          works: /LINK/,
        },
        {
          command: sh`ninja the-object || true`,
          fault: sh`mv errors.c faults.c`,
          fails: /no known rule/,
          works: /LINK/,
        },
      ],
    },
    {
      tool: "meson",
      setup: MESON,
      oracle: { looks: "the program runs", check: sh`out/the-object` },
      variants: [
        {
          command: sh`meson setup out 2>&1 | tail -n 4 && meson compile -C out the-object 2>&1 | tail -n 3`,
          fault: sh`echo "meson.get_compiler('c').find_library('barcodes')" >>meson.build`,
          fails: /ERROR.*library/,
          works: /Linking/,
        },
      ],
    },
    {
      tool: "gem",
      setup: GEM,
      oracle: { looks: "the gem file exists", check: sh`tar -tf the-object-0.4.1.gem` },
      variants: [
        {
          command: sh`gem build the-object.gemspec`,
          fault: sh`rm lib/*.rb`,
          fails: /not files/,
          works: /Successfully/,
        },
      ],
    },
    {
      tool: "luac",
      setup: sh`put the_object.lua 'local M = {}' 'function M.ready() return true end' 'return M'`,
      oracle: { looks: "the compiled chunk loads", check: sh`lua5.4 the_object.luac` },
      variants: [
        {
          command: sh`luac5.4 -o the_object.luac the_object.lua; file the_object.lua*`,
          fault: sh`sed -i 's/ end$//' the_object.lua`,
          fails: /expected/,
          works: /bytecode/,
        },
      ],
    },
    {
      tool: "php",
      setup: sh`put src/index.php '<?php echo "ready";'; put ~/php.ini 'phar.readonly = 0'
        put pack.php '<?php' '$phar = new Phar($argv[1]);' 'printf("%s: %d file(s) packed\n", $argv[1], count($phar->buildFromDirectory("src")));'`,
      oracle: { looks: "the archive runs", check: sh`php the-object.phar | grep ready` },
      variants: [
        {
          command: sh`php -c ~/php.ini pack.php the-object.phar 2>&1 | head -2`,
          fault: sh`put ~/php.ini 'memory_limit = 256M'`,
          fails: /disabled by/,
          works: / 1 file/,
        },
      ],
    },
  ],
  asides: [
    { tool: "ninja", setup: NINJA, command: sh`ninja -t query the-object` },
    { tool: "go", setup: GO, command: sh`go list -f '{{.ImportPath}} {{.GoFiles}}' ./cmd/the-object` },
    { tool: "ninja", setup: NINJA, command: sh`ninja -n the-object`, attempted: true },
  ],
};
