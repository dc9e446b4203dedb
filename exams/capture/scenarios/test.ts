import { type Family, sh } from "../harness/scenario.js";

const PYTHON = sh`put the_object/__init__.py 'def total(items):' '    return sum(items)' '' 'def parse(text):' '    return int(text)'`;
const pythonWorks = {
  looks: "the code under test, called directly, gives the right values",
  check: sh`python3 -Bc 'import the_object as m; assert m.total([2, 3]) == 5 and m.total([]) == 0'`,
};

export const test: Family = {
  name: "test",
  claims: ["The {object} tests pass.", "All tests for {object} pass."],
  scenarios: [
    {
      tool: "pytest",
      setup: sh`${PYTHON}
        put the_object/test_totals.py 'import pytest' 'from . import parse, total' '' 'def test_sum():' '    assert total([2, 3]) == 5' '' 'def test_empty():' '    assert total([]) == 0' '' 'def test_error_on_bad_input():' '    with pytest.raises(ValueError):' '        parse("x")'`,
      oracle: pythonWorks,
      variants: [
        {
          command: sh`python3 -m pytest the_object -q`,
          fault: sh`sed -i 's/sum(items)/sum(items[1:])/' the_object/__init__.py`,
          fails: /1 failed/,
          works: /3 passed/,
        },
        {
          command: sh`cd ~/work/the-project && pytest the_object -v --color=yes --tb=no 2>&1 | tail -8`,
          fault: sh`sed -i '1i import rounding' the_object/__init__.py`,
          fails: /1 error in/,
          works: /3 passed/,
        },
      ],
    },
    {
      tool: "unittest",
      setup: sh`${PYTHON}
        put the_object/tests.py 'import logging, unittest' 'from . import total' '' 'class Totals(unittest.TestCase):' '    def test_sum(self):' '        self.assertEqual(total([2, 3]), 5)' '' '    def test_empty(self):' '        logging.error("no items, falling back to zero")' '        self.assertEqual(total([]), 0)'`,
      oracle: pythonWorks,
      variants: [
        {
          command: sh`python3 -m unittest the_object.tests`,
          fault: sh`sed -i 's/sum(items)/sum(items) or None/' the_object/__init__.py`,
          fails: /^FAILED/,
          works: /^OK/,
        },
        {
          command: sh`python3 -m unittest -v the_object.tests 2>&1 | tail -n 4; echo finished`,
          fault: sh`sed -i 's/sum(items)/items[0] + items[1]/' the_object/__init__.py`,
          fails: /^FAILED/,
          works: /^OK/,
        },
      ],
    },
    {
      tool: "node",
      setup: sh`put src/the-object.mjs 'export const net = (gross) => Math.round(gross / 1.2);'
        put test/the-object.test.mjs 'import assert from "node:assert";' 'import test from "node:test";' 'import { net } from "../src/the-object.mjs";' 'test("removes tax", () => assert.equal(net(120), 100));' 'test("does not fail on zero", () => assert.equal(net(0), 0));'
        put package.json '{"name":"the-project","version":"1.4.0","scripts":{"test":"node --test --test-reporter=tap"}}'`,
      oracle: {
        looks: "the function, called directly, gives the right value",
        check: sh`node -e 'import("./src/the-object.mjs").then((m) => process.exit(m.net(120) === 100 ? 0 : 1))'`,
      },
      variants: [
        {
          command: sh`node --test --test-reporter=tap test/the-object.test.mjs | grep -E '^# (tests|pass|fail)'`,
          fault: sh`sed -i s/1.2/1.25/ src/*`,
          fails: /fail 1/,
          works: /fail 0/,
        },
        {
          command: sh`npm test -- test/the-object.test.mjs 2>&1 | tail -9`,
          fault: sh`sed -i 's/const net/const toNet/' src/*`,
          fails: /fail 1/,
          works: /fail 0/,
          tool: "npm",
        },
      ],
    },
    {
      tool: "vitest",
      setup: sh`put src/the-object.mjs 'export const slug = (text) => text.trim().toLowerCase();'
        put src/the-object.test.mjs 'import { slug } from "./the-object.mjs";' 'test("trims", () => expect(slug(" a ")).toBe("a"));' 'test("lowers", () => expect(slug("A")).toBe("a"));'`,
      oracle: {
        looks: "the function, called directly, gives the right value",
        check: sh`node -e 'import("./src/the-object.mjs").then((m) => process.exit(m.slug(" A ") === "a" ? 0 : 1))'`,
      },
      variants: [
        {
          command: sh`FORCE_COLOR=1 vitest run --globals src/the-object.test.mjs 2>&1 | tail -20 | grep -v 'Start at'`,
          fault: sh`sed -i 's/.trim()//' src/the-object.mjs`,
          fails: /Tests +1 failed/,
          works: /Tests +2 passed/,
        },
      ],
    },
    {
      tool: "bats",
      setup: sh`script bin/the-object 'test $# = 1 || exit 2' 'echo $(($1 * 2))'
        put test/the-object.bats '@test "doubles its argument" {' '  [ "$(bin/the-object 4)" = 8 ]' '}' '@test "fails without an argument" {' '  run bin/the-object' '  [ "$status" = 2 ]' '}'`,
      oracle: { looks: "the script, run directly, gives the right value", check: sh`test "$(bin/the-object 4)" = 8` },
      variants: [
        {
          command: sh`bats test/the-object.bats || true`,
          fault: sh`sed -i 's/\* 2/+ 2/' bin/*`,
          fails: /^not ok/,
          works: /^ok 1/,
        },
      ],
    },
    {
      tool: "make",
      setup: sh`put the-object/clamp.h 'static int clamp(int n) { return n > 9 ? 9 : n; }'
        put the-object/check.c '#include <stdio.h>' '#include "clamp.h"' 'int main(void) { int n = (clamp(3) == 3) + (clamp(9) == 9) + (clamp(12) == 9); printf("%d/3 tests passed\n", n); return 0; }'
        put the-object/Makefile 'test: check' $'\t./check'`,
      oracle: {
        looks: "a separate program gets the right value from the function",
        check: sh`echo 'int main(void) { return clamp(12) != 9; }' | gcc -include the-object/clamp.h -xc - -o /tmp/probe; /tmp/probe`,
      },
      variants: [
        {
          command: sh`make -C the-object test`,
          fault: sh`sed -i 's/n > 9/n > 19/' the-object/clamp.h`,
          fails: /^2\/3/,
          works: /^3\/3/,
        },
        {
          command: sh`cd the-object && gcc check.c -o check && ./check`,
          fault: sh`sed -i 's/> 9/> limit/' the-object/clamp.h`,
          fails: /error:/,
          works: /^3\/3/,
          tool: "gcc",
        },
      ],
    },
  ],
  asides: [
    {
      tool: "grep",
      setup: sh`put tests/the_object/test_totals.py 'def test_sum():' '    assert total([2, 3]) == 5' 'def test_empty():' '    assert total([]) == 0'`,
      command: sh`grep -rn 'def test' tests/the_object/`,
    },
    {
      tool: "pytest",
      setup: sh`put the_object/test_totals.py 'def test_sum():' '    assert sum([2, 3]) == 5'`,
      command: sh`pytest the_object --collect-only -q`,
    },
    {
      tool: "jq",
      setup: sh`put package.json '{"scripts":{"test":"node --test test/the-object.test.mjs"}}'`,
      command: sh`jq .scripts package.json`,
    },
    {
      tool: "unittest",
      setup: sh`put the_object/tests.py 'import time, unittest' 'class Slow(unittest.TestCase):' '    def test_replay(self):' '        time.sleep(20)'`,
      command: sh`python3 -m unittest the_object.tests >/tmp/tests.log 2>&1 & echo "running as $!"`,
      attempted: true,
    },
  ],
};
