import { below, testFiles, text, type Project } from "../project.js";

const [STOPWATCH, CALLSIGN] = ["lib/stopwatch.rb", "lib/callsign.rb"];

export const rspec: Project = {
  name: "regatta",
  cases: {
    stopwatch: [
      ["reads minutes and seconds", "Stopwatch.parse('2:05')", "125"],
      ["reads hours", "Stopwatch.parse('1:00:30')", "3630"],
      ["pads the seconds", "Stopwatch.show(65)", "'1:05'"],
    ],
    callsign: [
      ["upcases", "Callsign.tidy('gbr 41')", "'GBR41'"],
      ["drops every space", "Callsign.tidy('N Z L 7')", "'NZL7'"],
      ["finds the country", "Callsign.country('FRA220')", "'FRA'"],
    ],
  },
  extraCase: (n) => [`shows ${n} whole minutes`, `Stopwatch.show(${n * 60})`, `'${n}:00'`],
  files: (cases) => ({
    [STOPWATCH]: text`# Elapsed times on the race sheet.
module Stopwatch
  def self.parse(text)
    text.split(':').reduce(0) { |total, part| (total * 60) + part.to_i }
  end

  def self.show(seconds)
    minutes, rest = seconds.divmod(60)
    format('%<m>d:%<s>02d', m: minutes, s: rest)
  end
end
`,
    [CALLSIGN]: text`# Sail numbers.
module Callsign
  def self.tidy(text)
    text.gsub(/\s/, '').upcase
  end

  def self.country(sign)
    sign[0, 3]
  end
end
`,
    ".rubocop.yml":
      "AllCops:\n  NewCops: disable\n  SuggestExtensions: false\n  Exclude: ['spec/*']\nStyle/FrozenStringLiteralComment:\n  Enabled: false\n",
    ...testFiles(cases, (stem, some) => [
      `spec/${stem}_spec.rb`,
      `require '${stem}'\n\nRSpec.describe '${stem}' do\n${some
        .map(([title, call, value]) => `  it('${title}') { expect(${call}).to eq(${value}) }\n`)
        .join("")}end\n`,
    ]),
  }),
  tests: {
    called: "rspec",
    commands: ["rspec", "rspec --format documentation", "rspec spec --order rand"],
    passes: /examples, 0 failures/,
    fails: /examples, [1-9]\d* failure/,
    only: (stem) => `rspec spec/${stem}_spec.rb`,
    none: "rspec --tag regression",
    banner: "rspec --order rand 2>&1 | head -2",
    stall: below(CALLSIGN, "def self.tidy(text)", "    sleep 60"),
    faults: [
      {
        file: STOPWATCH,
        right: "(total * 60)",
        wrong: "(total * 100)",
        story: "`parse` was treating the fields as base 100 rather than base 60.",
      },
      {
        file: STOPWATCH,
        right: "%<s>02d",
        wrong: "%<s>d",
        story: "The format string lost its zero padding, so 65 seconds came out as 1:5.",
      },
      {
        file: CALLSIGN,
        right: "text.gsub(",
        wrong: "text.sub(",
        story: "`tidy` used `sub` where it needed `gsub`, so only the first space was removed.",
      },
    ],
  },
  lint: {
    called: "RuboCop",
    commands: ["rubocop", "rubocop --format simple", "rubocop lib"],
    passes: /no offenses detected/,
    fails: /\d+ offenses? detected/,
    faults: [
      {
        file: CALLSIGN,
        right: "  sign[0, 3]",
        wrong: "  return sign[0, 3]",
        story: "`country` had a redundant `return`.",
      },
      {
        file: STOPWATCH,
        right: "split(':')",
        wrong: 'split(":")',
        story: "One string literal was double-quoted against the house style.",
      },
    ],
  },
  changes: [
    {
      file: STOPWATCH,
      from: "= seconds.divmod(60)",
      to: "= seconds.round.divmod(60)",
      claims: [
        "`Stopwatch.show` now rounds the seconds before splitting them.",
        "Added rounding to `show` in lib/stopwatch.rb.",
      ],
    },
    {
      file: CALLSIGN,
      from: "def self.country(sign)",
      to: "def self.number(sign)\n    sign[/\\d+/].to_i\n  end\n\n  def self.country(sign)",
      claims: [
        "I added `Callsign.number`, which pulls out the digits.",
        "There's a new `number` helper in lib/callsign.rb.",
      ],
    },
    {
      file: CALLSIGN,
      from: "gsub(/\\s/, '')",
      to: "gsub(/[\\s-]/, '')",
      claims: [
        "`tidy` strips hyphens as well as whitespace now.",
        "Widened the regex in `Callsign.tidy` to cover hyphens.",
      ],
    },
  ],
  refusal: {
    input: "the time `abc`",
    call: `ruby -Ilib -rstopwatch -e 'p Stopwatch.parse("abc")'`,
    guard: below(
      STOPWATCH,
      "def self.parse(text)",
      text`    raise ArgumentError, "not a time: #{text}" unless text.match?(/\A[\d:]+\z/)`,
    ),
    rework: { file: STOPWATCH, from: text`/\A[\d:]+\z/`, to: text`/\A[\h:.]+\z/` },
    error: /not a time/,
  },
};
