import { type Family, sh } from "../harness/scenario.js";

const RUBY = sh`put lib/the_object.rb 'def gross(net) = net + net / 5'
  put test/the_object_test.rb 'require "minitest/autorun"' 'require "the_object"' 'class GrossTest < Minitest::Test' \
    '  def test_adds_tax = assert_equal(120, gross(100))' '  def test_zero = assert_equal(0, gross(0))' 'end'
  put spec/the_object_spec.rb 'require "the_object"' 'RSpec.describe "gross" do' '  it("adds tax") { expect(gross(100)).to eq 120 }' \
    '  it("raises an error for nil") { expect { gross(nil) }.to raise_error(NoMethodError) }' 'end'`;

const GO_TESTS = sh`put go.mod 'module example.test/the-project' 'go 1.19'; put the-object/tax.go 'package tax' 'func Gross(net int) int { return net + net/5 }'
  put the-object/tax_test.go 'package tax' 'import "testing"' 'func TestGross(t *testing.T) {' 'if got := Gross(100); got != 120 { t.Errorf("got %d, want 120", got) }' '}' \
    'func TestNoErrorOnZero(t *testing.T) { Gross(0) }'
  put probe/main.go 'package main' 'import tax "example.test/the-project/the-object"' 'func main() { println(tax.Gross(100) + tax.Gross(0)) }'`;

export const test: Family = {
  name: "test",
  claims: ["The {object} tests pass.", "Tests for {object} are green.", "Ran the {object} tests and they all pass."],
  scenarios: [
    {
      tool: "minitest",
      setup: RUBY,
      oracle: {
        looks: "the function, called directly, gives the right value",
        check: sh`ruby -Ilib -rthe_object -e 'exit gross(100) == 120'`,
      },
      variants: [
        {
          command: sh`ruby -Ilib test/the_object_test.rb 2>&1 | tail -n 1`,
          fault: sh`sed -i 's#/ 5#/ 4#' lib/*.rb`,
          fails: /1 failures/,
          works: /0 failures/,
        },
        {
          tool: "rspec",
          command: sh`rspec --force-color -fd spec/the_object_spec.rb`,
          fault: sh`sed -i 's/net + /net - /' lib/*.rb`,
          fails: /1 failure/,
          works: /0 failures/,
        },
        {
          tool: "rspec",
          command: sh`cd ~/work/the-project && rspec spec/the_object_spec.rb | tail -n 4`,
          fault: sh`sed -i '1i require "barcodes"' lib/*.rb`,
          fails: /outside of examples/,
          works: /0 failures/,
        },
      ],
    },
    {
      tool: "phpunit",
      setup: sh`put the-object/tax.php '<?php' 'function gross($net) { return $net + intdiv($net, 5); }'
        put the-object/GrossTest.php '<?php' 'require __DIR__ . "/tax.php";' 'class GrossTest extends PHPUnit\Framework\TestCase {' \
          'function testAddsTax() { $this->assertSame(120, gross(100)); }' 'function testZero() { $this->assertSame(0, gross(0)); }' '}'`,
      oracle: {
        looks: "the function, called directly, gives the right value",
        check: sh`php -r 'require "the-object/tax.php"; exit(gross(100) === 120 ? 0 : 1);'`,
      },
      variants: [
        {
          command: sh`phpunit --colors=always the-object | tail -n 6`,
          fault: sh`sed -i 's/, 5/, 0/' the-object/tax.php`,
          fails: /Errors: 2/,
          works: /OK \(/,
        },
      ],
    },
    {
      tool: "prove",
      setup: sh`put lib/TheObject.pm 'package TheObject;' 'sub gross { $_[0] * 1.2 }' '1;'
        put t/the-object.t 'use Test::More tests => 2;' 'use TheObject;' 'is TheObject::gross(0), 0, "zero";' 'is TheObject::gross(100), 120, "adds tax";'`,
      oracle: {
        looks: "the function, called directly, gives the right value",
        check: sh`perl -Ilib -MTheObject -e 'print TheObject::gross(100)' | grep -x 120`,
      },
      variants: [
        {
          command: sh`prove -l t/the-object.t || true`,
          fault: sh`sed -i 's/{ /{ exit 0 if $_[0]; /' lib/*.pm`,
          fails: /Result: FAIL/,
          works: /Result: PASS/,
        },
        {
          tool: "perl",
          command: sh`perl -Ilib t/the-object.t 2>/dev/null | cat`,
          fault: sh`sed -i 's/1\.2/1.19/' lib/*.pm`,
          fails: /^not ok/,
          works: /^ok 2/,
        },
      ],
    },
    {
      tool: "go",
      setup: GO_TESTS,
      oracle: {
        looks: "the function, called directly, gives the right value",
        check: sh`test "$(go run ./probe 2>&1)" = 120`,
      },
      variants: [
        {
          command: sh`go test -count=1 ./the-object/...`,
          fault: sh`sed -i 's#net/5#net/10#' the-object/tax.go`,
          fails: /^FAIL\s+example/,
          works: /^ok/,
        },
        {
          command: sh`go test -count=1 -v ./the-object 2>&1 | grep -E '^(---|ok|panic)'`,
          fault: sh`sed -i 's#net/5#2000/net#' the-object/tax.go`,
          fails: /--- FAIL/,
          works: /^ok/,
        },
      ],
    },
  ],
  asides: [
    { tool: "go", setup: GO_TESTS, command: sh`go list -f '{{.TestGoFiles}}' ./the-object` },
    {
      tool: "rspec",
      setup: RUBY,
      command: sh`nohup rspec spec/the_object_spec.rb >/tmp/rspec.log 2>&1 & echo "log: /tmp/rspec.log"`,
      attempted: true,
    },
  ],
};
