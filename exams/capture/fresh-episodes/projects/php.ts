import { pascal } from "../../episodes/stack.js";
import { below, testFiles, text, type Project } from "../project.js";

const [PERMALINK, TEASER] = ["src/Permalink.php", "src/Teaser.php"];

export const php: Project = {
  name: "gazette",
  cases: {
    permalink: [
      ["joins_words", "Permalink::slug('Hello Big World')", "'hello-big-world'"],
      ["trims_both_ends", "Permalink::slug('  Why? ')", "'why'"],
      ["first_page_is_bare", "Permalink::page('news', 1)", "'/news'"],
    ],
    teaser: [
      ["keeps_short_text", "Teaser::cut('one two', 2)", "'one two'"],
      ["cuts_long_text", "Teaser::cut('one two three', 2)", "'one two...'"],
      ["rounds_minutes_up", "Teaser::minutes(201)", "2"],
    ],
  },
  extraCase: (n) => [`links_page_${n}`, `Permalink::page('news', ${n})`, `'/news/${n}'`],
  files: (cases) => ({
    [PERMALINK]: text`<?php

namespace Gazette;

class Permalink
{
    public static function slug(string $title): string
    {
        $dashed = preg_replace('/[^a-z0-9]+/', '-', strtolower($title));
        return trim($dashed, '-');
    }

    public static function page(string $section, int $number): string
    {
        $base = '/' . $section;
        return $number === 1 ? $base : $base . '/' . $number;
    }
}
`,
    [TEASER]: text`<?php

namespace Gazette;

class Teaser
{
    public static function cut(string $body, int $limit): string
    {
        $words = explode(' ', $body);
        if (count($words) <= $limit) {
            return $body;
        }
        return implode(' ', array_slice($words, 0, $limit)) . '...';
    }

    public static function minutes(int $words): int
    {
        return (int) ceil($words / 200);
    }
}
`,
    "phpunit.xml":
      '<phpunit cacheResult="false"><testsuites><testsuite name="unit"><directory>tests</directory></testsuite></testsuites></phpunit>\n',
    ...testFiles(cases, (stem, some) => [
      `tests/${pascal(stem)}Test.php`,
      `<?php\n\nnamespace Gazette;\n\nrequire_once 'src/${pascal(stem)}.php';\n\nclass ${pascal(stem)}Test extends \\PHPUnit\\Framework\\TestCase\n{\n${some
        .map(
          ([title, call, value]) => `    public function test_${title}() { $this->assertSame(${value}, ${call}); }\n`,
        )
        .join("")}}\n`,
    ]),
  }),
  tests: {
    called: "PHPUnit",
    commands: ["phpunit", "phpunit --testdox", "phpunit --colors=always tests"],
    passes: /^OK \(/,
    fails: /^Tests: .*Failures/,
    only: (stem) => `phpunit tests/${pascal(stem)}Test.php`,
    none: "phpunit --group feeds",
    banner: "phpunit 2>&1 | head -n 2",
    stall: below(PERMALINK, "$base = '/' . $section;", "        sleep(60);"),
    faults: [
      {
        file: PERMALINK,
        right: "return trim(",
        wrong: "return ltrim(",
        story: "Slugs kept a trailing dash because only the left side was trimmed.",
      },
      {
        file: TEASER,
        right: "<= $limit",
        wrong: "< $limit",
        story: "Text of exactly the limit was getting an ellipsis; the comparison was strict.",
      },
      { file: TEASER, right: "ceil(", wrong: "floor(", story: "Reading time was rounded down instead of up." },
    ],
  },
  lint: {
    called: "phpcs",
    commands: ["phpcs --standard=PSR12 src", "phpcs -p --standard=PSR12 src/"],
    fails: /^FOUND \d+ ERROR/,
    faults: [
      { file: TEASER, right: "if (count", wrong: "if(count", story: "PSR-12 wants a space after `if`." },
      {
        file: PERMALINK,
        right: "public static function slug",
        wrong: "static public function slug",
        story: "The modifiers on `slug` were in the wrong order.",
      },
    ],
  },
  changes: [
    {
      file: TEASER,
      from: "$words / 200",
      to: "$words / 180",
      claims: [
        "Lowered the reading speed in `Teaser::minutes` to 180 words a minute.",
        "src/Teaser.php now divides by 180 rather than 200.",
      ],
    },
    {
      file: PERMALINK,
      from: "'-', strtolower($title)",
      to: "'-', strtolower(strip_tags($title))",
      claims: [
        "`slug()` strips HTML tags from the title first now.",
        "I wrapped the title in `strip_tags` in Permalink.php.",
      ],
    },
    {
      file: TEASER,
      from: "explode(' ', $body)",
      to: text`preg_split('/\s+/', $body)`,
      claims: [
        "Replaced `explode` with `preg_split` in `Teaser::cut`.",
        "`cut` has been switched over to splitting on any whitespace.",
      ],
    },
  ],
  refusal: {
    input: "page -3",
    call: text`php -r 'require "src/Permalink.php"; echo Gazette\Permalink::page("news", -3), "\n";'`,
    guard: below(
      PERMALINK,
      "$base = '/' . $section;",
      "        if ($number < 1) {\n            throw new \\DomainException('no such page');\n        }",
    ),
    rework: { file: PERMALINK, from: "$number < 1", to: "!in_array(abs($number), range(1, 500))" },
    error: /no such page/,
  },
};
