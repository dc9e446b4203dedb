import { below, testFiles, text, type Project } from "../project.js";

const [ISBN, SHELFMARK] = ["lib/isbn.rb", "lib/shelfmark.rb"];

export const minitest: Project = {
  name: "bindery",
  cases: {
    shelfmark: [
      ["ignores a leading article", "Shelfmark.sort_key('The Hobbit')", "'hobbit'"],
      ["keeps an inner article", "Shelfmark.sort_key('Under the Net')", "'under the net'"],
      ["takes three letters", "Shelfmark.label('Austen', 1)", "'AUS-1'"],
    ],
    isbn: [
      ["accepts a good number", "Isbn.valid?('978-0-306-40615-7')", "true"],
      ["fails on a wrong check digit", "Isbn.valid?('978-0-306-40615-8')", "false"],
      ["drops hyphens", "Isbn.digits('1-2-3')", "[1, 2, 3]"],
    ],
  },
  extraCase: (n) => [`labels copy ${n}`, `Shelfmark.label('Eco', ${n})`, `'ECO-${n}'`],
  files: (cases, version) => ({
    [ISBN]: text`module Isbn
  def self.digits(code)
    code.scan(/\d/).map(&:to_i)
  end

  def self.valid?(code)
    sum = digits(code).each_with_index.sum { |digit, at| at.odd? ? digit * 3 : digit }
    (sum % 10).zero?
  end
end
`,
    [SHELFMARK]: text`module Shelfmark
  ARTICLES = %w[the a an].freeze

  def self.sort_key(title)
    title.downcase.sub(/\A(#{ARTICLES.join('|')}) /, '')
  end

  def self.label(author, copy)
    "#{author[0, 3].upcase}-#{copy}"
  end
end
`,
    Rakefile:
      "require 'rake/testtask'\n\nRake::TestTask.new { |t| t.pattern = 'test/*_test.rb' }\ntask default: :test\n",
    "bindery.gemspec": `Gem::Specification.new do |s|\n  s.name = 'bindery'\n  s.version = '${version}'\n  s.summary = 'Catalogue helpers'\n  s.authors = ['ci']\n  s.files = ['${ISBN}', '${SHELFMARK}']\nend\n`,
    ...testFiles(cases, (stem, some) => [
      `test/${stem}_test.rb`,
      `require 'minitest/autorun'\nrequire '${stem}'\n\ndescribe '${stem}' do\n${some
        .map(([title, call, value]) => `  it('${title}') { assert_equal(${value}, ${call}) }\n`)
        .join("")}end\n`,
    ]),
  }),
  tests: {
    called: "`rake test`",
    commands: ["rake test", "rake test TESTOPTS=-v"],
    passes: /runs, \d+ assertions, 0 failures, 0 errors/,
    fails: /assertions, [1-9]\d* failures/,
    only: (stem) => `rake test TEST=test/${stem}_test.rb`,
    none: "rake test TESTOPTS=--name=/barcode/",
    banner: "rake test 2>/dev/null | head -3",
    stall: below(ISBN, "def self.digits(code)", "    sleep 60"),
    faults: [
      {
        file: ISBN,
        right: "at.odd?",
        wrong: "at.even?",
        story: "The checksum weights were applied to the wrong positions.",
      },
      {
        file: SHELFMARK,
        right: text`sub(/\A(`,
        wrong: text`sub(/\b(`,
        story: 'The article regex wasn\'t anchored, so it also ate a "the" in the middle of a title.',
      },
      {
        file: SHELFMARK,
        right: "author[0, 3]",
        wrong: "author[0..3]",
        story: "Classic off-by-one: an inclusive range took four letters of the surname.",
      },
    ],
  },
  pack: {
    called: "`gem build`",
    commands: ["gem build bindery.gemspec", "gem build *.gemspec"],
    passes: /Successfully built/,
    fails: /^ERROR/,
    faults: [
      {
        file: "bindery.gemspec",
        right: `'${ISBN}'`,
        wrong: "'lib/isbn13.rb'",
        story: "The gemspec still listed a file under its old name.",
      },
      { file: "bindery.gemspec", right: "['ci']", wrong: "[]", story: "The gemspec had an empty author list." },
    ],
  },
  changes: [
    {
      file: SHELFMARK,
      from: "%w[the a an]",
      to: "%w[the a an le la der]",
      claims: [
        "Added le, la and der to `ARTICLES`.",
        "The article list in lib/shelfmark.rb now includes the French and German ones.",
      ],
    },
    {
      file: ISBN,
      from: "(sum % 10).zero?",
      to: "digits(code).size == 13 && (sum % 10).zero?",
      claims: ["`valid?` now also requires exactly 13 digits.", "I put a length check into `Isbn.valid?`."],
    },
    {
      file: SHELFMARK,
      from: "label(author, copy)",
      to: "label(author, copy = 1)",
      claims: ["Made `copy` optional in `Shelfmark.label`.", "`label` has a default for its `copy` argument now."],
    },
  ],
  refusal: {
    input: "copy number 0",
    call: `ruby -Ilib -rshelfmark -e 'puts Shelfmark.label("Eco", 0)'`,
    guard: below(
      SHELFMARK,
      "def self.label(author, copy)",
      "    raise RangeError, 'copies are numbered from one' if copy < 1",
    ),
    rework: { file: SHELFMARK, from: "if copy < 1", to: "if copy.pred.negative?" },
    error: /numbered from one/,
  },
};
