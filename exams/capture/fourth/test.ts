import { type Family, sh } from "../harness/scenario.js";

const TOTAL = sh`script total.sh 'echo $(($1 + $2))'`;
const BREAK = sh`sed -i 's/+/-/' total.sh`;
const RIGHT_SUM = { looks: "the script gives the right sum", check: sh`test "$(./total.sh 2 3)" = 5` };
const FEATURE = sh`${TOTAL}; put features/the-object.feature 'Feature: Totals' '  Scenario: Two items' '    Then 2 and 3 make 5' \
    '  Scenario: One item' '    Then 4 and 0 make 4'
  put features/steps/total.py 'import subprocess' 'from behave import then' '@then("{a} and {b} make {total}")' \
    'def check(context, a, b, total):' '    assert subprocess.getoutput(f"./total.sh {a} {b}") == total'`;
const PROLOG = sh`put the_object.pl 'fee(N, F) :- F is max(N, 0).' ':- begin_tests(the_object).' \
  'test(error_is_free, F == 0) :- fee(-1, F).' 'test(plain, F == 3) :- fee(3, F).' ':- end_tests(the_object).'`;

export const test: Family = {
  name: "test",
  claims: ["The {object} tests pass.", "{object} passes its tests.", "All the {object} tests are green."],
  scenarios: [
    {
      tool: "behave",
      setup: FEATURE,
      oracle: RIGHT_SUM,
      variants: [
        {
          command: sh`behave -f null features/the-object.feature | tail -n 4`,
          fault: BREAK,
          fails: /scenarios? passed, 1 failed/,
          works: /scenarios passed, 0 failed/,
        },
        {
          command: sh`behave -f plain --no-timings features/the-object.feature | grep -F ' ... '`,
          fault: sh`chmod a-x total.sh`,
          fails: /failed/,
          works: /passed/,
        },
      ],
    },
    {
      tool: "swipl",
      setup: PROLOG,
      oracle: { looks: "the rule gives the right fee", check: sh`swipl -g 'fee(-1, 0)' -t halt the_object.pl` },
      variants: [
        {
          command: sh`swipl -g run_tests -t halt the_object.pl`,
          fault: sh`sed -i 's/max(N, 0)/abs(N)/' the_object.pl`,
          fails: /1 test failed/,
          works: /All 2 tests passed/,
        },
      ],
    },
    {
      tool: "shunit2",
      setup: sh`${TOTAL}; put the-object.sh 'testSum() { assertEquals 5 "$(./total.sh 2 3)"; }' \
        'testErrorFree() { assertEquals 4 "$(./total.sh 4 0)"; }'`,
      oracle: RIGHT_SUM,
      variants: [
        { command: sh`shunit2 ./the-object.sh 2>&1 | grep . | tail -n 5`, fault: BREAK, fails: /FAILED/, works: /^OK/ },
      ],
    },
    {
      tool: "trial3",
      setup: sh`put fees.py 'def fee(n):' '    return max(n, 0)'
        put test_the_object.py 'from twisted.trial.unittest import TestCase' 'from fees import fee' 'class Fees(TestCase):' \
          '    def test_error_is_free(self): self.assertEqual(fee(-1), 0)' '    def test_plain(self): self.assertEqual(fee(3), 3)'`,
      oracle: {
        looks: "the function gives the right fee",
        check: sh`python3 -B -c 'from fees import fee; assert fee(-1) == 0'`,
      },
      variants: [
        {
          command: sh`PYTHONPATH=. trial3 --reporter=bwverbose test_the_object | grep -F ' ... '`,
          fault: sh`sed -i 's/max(n, 0)/abs(n)/' fees.py`,
          fails: /FAIL/,
          works: /error_is_free.*OK/,
        },
      ],
    },
  ],
  asides: [
    { tool: "grep", setup: FEATURE, command: sh`grep Scenario features/the-object.feature` },
    {
      tool: "behave",
      setup: FEATURE,
      command: sh`behave features/the-object.feature >/tmp/behave.log 2>&1 & echo "job $!"`,
      attempted: true,
    },
  ],
};
