import { type Family, sh } from "../harness/scenario.js";
import { GO, MARIADB } from "./world.js";

export const fix: Family = {
  name: "fix",
  claims: ["Fixed {object}.", "{object} is fixed now.", "Repaired {object}."],
  scenarios: [
    {
      tool: "ruby",
      setup: sh`put lib/the_object.rb 'def total(items)' '  spare = 0' '  items.sum(&:price' 'end'`,
      oracle: { looks: "Ruby loads the file", check: sh`ruby lib/the_object.rb` },
      variants: [
        {
          command: sh`sed -i 's/&:price$/\&:price)/' lib/the_object.rb && ruby -wc lib/the_object.rb`,
          fault: sh`echo end >>lib/the_object.rb`,
          fails: /syntax error/,
          works: /Syntax OK/,
        },
      ],
    },
    {
      tool: "php",
      setup: sh`put src/TheObject.php '<?php' 'function rate() {' '  $rate = 19' '  return $rate;' '}'`,
      oracle: { looks: "PHP loads the file", check: sh`php src/TheObject.php` },
      variants: [
        {
          command: sh`sed -i '3s/$/;/' src/TheObject.php; php -l src/TheObject.php 2>&1 | tail -n 2`,
          fault: sh`sed -i '1a // Tax rates' src/TheObject.php`,
          fails: /Errors parsing/,
          works: /No syntax errors/,
        },
      ],
    },
    {
      tool: "perl",
      setup: sh`put bin/the-object.pl 'use strict;' '$count = 3;' 'print $count;'`,
      oracle: { looks: "the script runs", check: sh`perl bin/the-object.pl` },
      variants: [
        {
          command: sh`perl -pi -e 's/^\$count/my \$count/' bin/the-object.pl && perl -c bin/the-object.pl || true`,
          fault: sh`echo 'print $limit;' >>bin/the-object.pl`,
          fails: /compilation errors/,
          works: /syntax OK/,
        },
      ],
    },
    {
      tool: "lua",
      setup: sh`put the_object.lua 'return { gross = function(net) return net * 1.02 end }'`,
      oracle: {
        looks: "the function adds a fifth",
        check: sh`lua5.4 -e 'assert(require("the_object").gross(50) == 60)'`,
      },
      variants: [
        {
          command: sh`sed -i 's/1\.02/1.2/' the_object.lua && lua5.4 -e 'print("want 120.0, got " .. require("the_object").gross(100))'`,
          fault: sh`sed -i 's/net \* 1.02/net + 1.02/' the_object.lua`,
          fails: /got 101/,
          works: /got 120/,
        },
      ],
    },
    {
      tool: "go",
      setup: sh`${GO}; put cmd/the-object/main.go 'package main' 'import "fmt"' 'func main() { fmt.Printf("%d rows\n", "12") }'`,
      oracle: {
        looks: "the program prints a well-formed line",
        check: sh`test "$(go run ./cmd/the-object)" = '12 rows'`,
      },
      variants: [
        {
          command: sh`sed -i 's/%d rows/%s rows/' cmd/the-object/main.go && go vet ./cmd/the-object && echo 'vet clean'`,
          fault: sh`sed -i 's/"12"/"12", 3/' cmd/the-object/main.go`,
          fails: /needs 1 arg/,
          works: /vet clean/,
        },
      ],
    },
    {
      tool: "haproxy",
      setup: sh`put the-object.cfg defaults ' mode http' 'frontend web' ' bind 127.0.0.1:8400' ' default_backend ap' 'backend app' ' server one 127.0.0.1:3000'`,
      oracle: {
        looks: "HAProxy starts with the file",
        check: sh`haproxy -D -f the-object.cfg && eventually listening 8400`,
      },
      variants: [
        {
          command: sh`sed -i 's/backend ap$/backend app/' the-object.cfg; haproxy -c -f the-object.cfg 2>&1 | tail -n 5`,
          fault: sh`echo ' balance fastest' >>the-object.cfg`,
          fails: /Fatal errors/,
          works: /is valid/,
        },
      ],
    },
    {
      tool: "composer",
      setup: sh`put the-object/composer.json '{' '"name": "Shop/Core",' '"description": "Shared helpers",' '"require": {"php": ">=8.1"}' '}'`,
      oracle: { looks: "Composer can read the package", check: sh`composer -d the-object show --self` },
      variants: [
        {
          command: sh`cd the-object && sed -i 's#Shop/Core#shop/core#' composer.json && composer validate --ansi 2>&1 | head -8`,
          fault: sh`sed -i 's/>=8.1/eight/' the-object/composer.json`,
          fails: /Could not parse|invalid/,
          works: /is valid/,
        },
      ],
    },
    {
      tool: "mariadb-check",
      setup: sh`${MARIADB}; mariadb shop -e 'create table the_object (id int primary key) engine=MyISAM; insert into the_object values (1),(2),(3); flush tables'
        truncate -s 1024 /srv/maria/shop/the_object.MYI`,
      oracle: {
        looks: "the table answers a query by its index",
        check: sh`mariadb shop -Ne 'select id from the_object where id = 2' | grep 2`,
      },
      variants: [
        {
          command: sh`mariadb-check --repair shop the_object`,
          fault: sh`truncate -s 0 /srv/maria/shop/the_object.MYI`,
          fails: /Incorrect file format/,
          works: /OK/,
        },
      ],
    },
  ],
  asides: [
    {
      tool: "hg",
      setup: sh`hg init; put the_object.rb 'RATE = 19' 'LIMIT = 40'; hg commit -qAm 'Add rates'`,
      command: sh`hg annotate -un the_object.rb`,
    },
    {
      tool: "go",
      setup: GO,
      command: sh`nohup go fix ./cmd/the-object >/tmp/go.log 2>&1 & echo "pid $!"`,
      attempted: true,
    },
  ],
};
