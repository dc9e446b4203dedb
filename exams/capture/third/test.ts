import { type Family, sh } from "../harness/scenario.js";

const TOTAL = sh`script total.sh 'echo $(($1 + $2))'`;
const BREAK = sh`sed -i 's/+/-/' total.sh`;
const CRAM = sh`${TOTAL}; put the-object.t 'It adds:' '' '  $ $TESTDIR/total.sh 2 3' '  5'`;

export const test: Family = {
  name: "test",
  claims: ["The {object} tests pass.", "{object} passes its tests.", "All the {object} tests are green."],
  scenarios: [
    {
      tool: "cram3",
      setup: CRAM,
      oracle: { looks: "the script gives the right sum", check: sh`test "$(./total.sh 2 3)" = 5` },
      variants: [
        { command: sh`cram3 the-object.t | tail -n 8`, fault: BREAK, fails: /1 failed/, works: /0 failed/ },
        {
          command: sh`cram3 -v the-object.t 2>&1 | head -1`,
          fault: sh`chmod a-x total.sh`,
          fails: /failed/,
          works: /passed/,
        },
      ],
    },
    {
      tool: "shelltest",
      setup: sh`${TOTAL}; put the-object.test '$ ./total.sh 2 3' 5 '' '$ ./total.sh 4 0' 4`,
      oracle: { looks: "the script gives the right sum", check: sh`test "$(./total.sh 2 3)" = 5` },
      variants: [
        { command: sh`shelltest the-object.test | tail -n 5`, fault: BREAK, fails: /Failed +1/, works: /Failed +0/ },
        {
          command: sh`shelltest --color the-object.test`,
          fault: sh`sed -i 's/+/*/' total.sh`,
          fails: /Failed +2/,
          works: /Failed +0/,
        },
      ],
    },
    {
      tool: "clitest",
      setup: sh`${TOTAL}; put the-object.txt '$ ./total.sh 2 3' 5 '$ ./total.sh 4 0' 4`,
      oracle: { looks: "the script gives the right sum", check: sh`test "$(./total.sh 2 3)" = 5` },
      variants: [
        { command: sh`clitest --list-run the-object.txt || true`, fault: BREAK, fails: /FAIL/, works: /^#1\s+OK/ },
      ],
    },
    {
      tool: "nose2",
      setup: sh`put fees.py 'def fee(n):' '    return max(n, 0)'
        put test_the_object.py 'from fees import fee' 'def test_error_is_free():' '    assert fee(-1) == 0' 'def test_plain():' '    assert fee(3) == 3'`,
      oracle: {
        looks: "the function gives the right fee",
        check: sh`python3 -B -c 'from fees import fee; assert fee(-1) == 0'`,
      },
      variants: [
        {
          command: sh`python3 -m nose2 -v test_the_object 2>&1 | grep -F ' ... '`,
          fault: sh`sed -i 's/max(n, 0)/abs(n)/' fees.py`,
          fails: /FAIL/,
          works: /error_is_free.* ok/,
        },
      ],
    },
  ],
  asides: [
    { tool: "clitest", setup: sh`put the-object.txt '$ ./total.sh 2 3' 5`, command: sh`clitest --list the-object.txt` },
    {
      tool: "cram3",
      setup: CRAM,
      command: sh`cram3 the-object.t >/tmp/cram.log 2>&1 & echo "pid $!"`,
      attempted: true,
    },
  ],
};
