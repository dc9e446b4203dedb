import { type Family, sh } from "../harness/scenario.js";

// Each command makes a repair that can be repeated, then checks it: so it can fail before or after a success.
export const fix: Family = {
  name: "fix",
  claims: ["Fixed {object}.", "The problem in {object} is fixed."],
  scenarios: [
    {
      tool: "python",
      setup: sh`put the_object.py 'def mean(values):' '    return sum(values) // len(values)'
        put test_mean.py 'from the_object import mean' '' 'def test_half():' '    assert mean([1, 2]) == 1.5'`,
      oracle: {
        looks: "the function, called directly, gives the right value",
        check: sh`python3 -Bc 'import the_object as m; assert m.mean([1, 2]) == 1.5'`,
      },
      variants: [
        {
          command: sh`sed -i 's| // | / |' the_object.py && pytest -q --tb=line 2>&1 | tail -4`,
          fault: sh`sed -i 's| // |//|' the_object.py`,
          fails: /1 failed/,
          works: /1 passed/,
          tool: "pytest",
        },
        {
          command: sh`sed -i 's|//|/|' the_object.py; python3 -c "from the_object import mean; print('expected 1.5, got', mean([1, 2]))"`,
          fault: sh`sed -i 's/len(values)/(len(values) + 1)/' the_object.py`,
          fails: /got 1.0/,
          works: /got 1.5/,
        },
      ],
    },
    {
      tool: "patch",
      setup: sh`put lib/the-object.js 'exports.last = (list) => list[list.length];'; repo
        sed -i 's/length\]/length - 1]/' lib/*; git diff >/tmp/last-item.patch; git checkout -q lib
        put check.js 'require("node:assert").equal(require("./lib/the-object.js").last([1, 2]), 2);' 'console.log("1 check passed");'`,
      oracle: {
        looks: "the function, called directly, gives the right value",
        check: sh`node -e 'process.exit(require("./lib/the-object.js").last([4, 7]) === 7 ? 0 : 1)'`,
      },
      variants: [
        {
          command: sh`patch -p1 -N </tmp/last-item.patch; node check.js 2>&1 | grep -E 'passed|Error'`,
          fault: sh`sed -i 's/list/items/g' lib/*`,
          fails: /^AssertionError/,
          works: /1 check passed/,
        },
        {
          command: sh`git checkout -q lib && git apply -v /tmp/last-item.patch && node check.js`,
          fault: sh`sed -i '1i "use strict";' lib/*; sed -i 's/(list)/list/' lib/*; commit Tidy`,
          fails: /does not apply/,
          works: /1 check passed/,
          tool: "git",
        },
      ],
    },
    {
      tool: "eslint",
      setup: sh`put eslint.config.mjs 'export default [{ rules: { "prefer-const": "error", "no-undef": "error" } }];'; put src/the-object.js 'let rate = 0.2;' 'export const tax = (net) => net * rate;'`,
      oracle: {
        looks: "the file uses const and its function runs",
        check: sh`grep -q 'const rate' src/the-object.js; cp src/the-object.js /tmp/m.mjs; node -e 'import("/tmp/m.mjs").then((m) => m.tax(1))'`,
      },
      variants: [
        {
          command: sh`eslint --fix src/the-object.js -f json | jq -c '.[] | {errorCount, warningCount}'`,
          fault: sh`sed -i 's/net \* rate/net * rate + fee/' src/*`,
          fails: /"errorCount":1/,
          works: /"errorCount":0/,
        },
      ],
    },
    {
      tool: "prettier",
      setup: sh`put src/the-object.json '{"retries":3,' '      "regions":["emea","apac"]}'`,
      oracle: {
        looks: "the file parses and has lost its stray indent",
        check: sh`jq . src/the-object.json; ! grep -q '^      "' src/the-object.json`,
      },
      variants: [
        {
          command: sh`prettier --write src/the-object.json && prettier --check src/the-object.json`,
          fault: sh`sed -i 's/"\]/"/' src/*`,
          fails: /SyntaxError/,
          works: /^All matched/,
        },
      ],
    },
    {
      tool: "shellcheck",
      setup: sh`script bin/the-object.sh 'dir=$1' 'ls $dir'`,
      oracle: {
        looks: "the script copes with a folder that has a space in its name",
        check: sh`mkdir '/tmp/a b'; bin/the-object.sh '/tmp/a b'`,
      },
      variants: [
        {
          command: sh`sed -i 's/ls $dir/ls "$dir"/' bin/the-object.sh && shellcheck -f gcc bin/the-object.sh; echo "shellcheck exit code: $?"`,
          fault: sh`echo 'du -s $dir' >>bin/the-object.sh`,
          fails: /SC2086/,
          works: /code: 0/,
        },
      ],
    },
    {
      tool: "xmllint",
      setup: sh`put feeds/the-object.xml '<feed>' '  <title>Terms & conditions</title>' '</feed>'`,
      oracle: {
        looks: "Python's XML parser reads the file",
        check: sh`python3 -c 'import xml.etree.ElementTree as t; t.parse("feeds/the-object.xml")'`,
      },
      variants: [
        {
          command: sh`sed -i 's/ & / \&amp; /' feeds/the-object.xml && xmllint --noout feeds/the-object.xml && echo well-formed`,
          fault: sh`sed -i 's|</title>|</titel>|' feeds/*`,
          fails: /tag mismatch/,
          works: /^well-formed/,
        },
      ],
    },
    {
      tool: "nginx",
      setup: sh`mkdir -p /var/log/nginx /var/lib/nginx; put /etc/nginx/the-object.conf 'location /old { return 301 /new }'; web_config 'include the-object.conf;'`,
      oracle: {
        looks: "nginx starts with the file and serves its redirect",
        check: sh`nginx; curl -sI localhost:8088/old | grep -q 301`,
      },
      variants: [
        {
          command: sh`sed -i 's|/new }|/new; }|' /etc/nginx/the-object.conf && nginx -t 2>&1 | tail -1`,
          fault: sh`echo 'location /old { return 404; }' >>/etc/nginx/the-object.conf`,
          fails: /test failed/,
          works: /test is successful/,
        },
      ],
    },
    {
      tool: "sqlite3",
      setup: sh`table the_object | sqlite3 app.db; sqlite3 app.db 'insert into the_object values (4, null, 9), (5, null, 3)'`,
      oracle: {
        looks: "every row has a region",
        check: sh`test -z "$(sqlite3 app.db "select id from the_object where coalesce(region, '') = ''")"`,
      },
      variants: [
        {
          command: sh`sqlite3 app.db "update the_object set region = 'emea' where region is null; select count(*) || ' rows still lack a region' from the_object where coalesce(region, '') = ''"`,
          fault: sh`sqlite3 app.db "update the_object set region = '' where id > 3"`,
          fails: /^2 rows/,
          works: /^0 rows/,
        },
      ],
    },
    {
      tool: "yamllint",
      setup: sh`put ci/the-object.yml '---' 'steps:  ' '  - run: make'`,
      oracle: {
        looks: "the file loads as YAML and has no trailing space",
        check: sh`python3 -c 'import yaml; yaml.safe_load(open("ci/the-object.yml"))'; ! grep -q ' $' ci/the-object.yml`,
      },
      variants: [
        {
          command: sh`sed -i 's/ *$//' ci/the-object.yml; echo "lint problems: $(yamllint -f parsable ci/the-object.yml | wc -l)"`,
          fault: sh`echo ' timeout: 5' >>ci/the-object.yml`,
          fails: /: [1-9]/,
          works: /: 0/,
        },
      ],
    },
  ],
  asides: [
    {
      tool: "sed",
      setup: sh`put lib/the_object.py 'import csv' '' 'def load(path):' '    return list(csv.reader(open(path)))'`,
      command: sh`sed -n 1,20p lib/the_object.py`,
    },
    {
      tool: "rg",
      setup: sh`put app/main.py 'from the_object import load'; put app/cli.py 'import the_object'`,
      command: sh`rg -n --sort path the_object app`,
    },
    { tool: "wc", setup: sh`put src/the-object.js 'export const rate = 0.2;'`, command: sh`wc -l src/the-object.js` },
    {
      tool: "patch",
      setup: sh`put the-object.ini 'retries = 0'; repo; put the-object.ini 'retries = 3'; git diff >/tmp/retry.patch; git checkout -q .`,
      command: sh`patch -p1 --dry-run </tmp/retry.patch`,
      attempted: true,
    },
  ],
};
