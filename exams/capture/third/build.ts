import { type Family, sh } from "../harness/scenario.js";

const GRAMMAR = sh`put the-object.y '%token NUM' '%%' "sum: sum '+' sum | NUM | error ;"`;

export const build: Family = {
  name: "build",
  claims: ["Built {object}.", "{object} builds.", "The build of {object} went through."],
  scenarios: [
    {
      tool: "byacc",
      setup: GRAMMAR,
      oracle: {
        looks: "the parser was written",
        check: sh`grep -q yyparse parser.c && grep -q 'goto yyloop' parser.c`,
      },
      variants: [
        {
          command: sh`byacc -o parser.c the-object.y; echo "byacc status: $?"`,
          fault: sh`sed -i '/^%%/d' the-object.y`,
          fails: /syntax error/,
          works: /status: 0/,
        },
      ],
    },
    {
      tool: "gperf",
      setup: sh`put the-object.gperf select insert update`,
      oracle: { looks: "the table was written", check: sh`grep -q in_word_set lookup.c` },
      variants: [
        {
          command: sh`gperf the-object.gperf >lookup.c; wc -l lookup.c`,
          fault: sh`echo insert >>the-object.gperf`,
          fails: /^0 /,
          works: /^[1-9]/,
        },
      ],
    },
    {
      tool: "xsltproc",
      setup: sh`put the-object.xml '<page><title>Hours</title></page>'
        put page.xsl '<x:stylesheet version="1.0" xmlns:x="http://www.w3.org/1999/XSL/Transform">' \
          '<x:template match="/"><html><h1><x:value-of select="//title"/></h1></html></x:template></x:stylesheet>'`,
      oracle: { looks: "the page was written", check: sh`grep Hours the-object.html` },
      variants: [
        {
          command: sh`xsltproc --timing -o the-object.html page.xsl the-object.xml 2>&1 | tail -n 4`,
          fault: sh`sed -i 's/Hours/Hours \& prices/' the-object.xml`,
          fails: /unable to parse/,
          works: /saving result/i,
        },
      ],
    },
    {
      tool: "genisoimage",
      setup: sh`put disc/readme.txt hello; put disc/errors.txt none`,
      oracle: { looks: "the image lists its files", check: sh`isoinfo -f -i the-object.iso | grep -i readme` },
      variants: [
        {
          command: sh`genisoimage -r -o the-object.iso disc 2>&1 | tail -n 3`,
          fault: sh`mv disc disc.old`,
          fails: /No such file/,
          works: /extents written/,
        },
      ],
    },
    {
      tool: "makeself",
      setup: sh`script payload/setup.sh 'echo hello'`,
      oracle: { looks: "the installer verifies itself", check: sh`sh the-object.run --check` },
      variants: [
        {
          command: sh`makeself --nox11 payload the-object.run 'Front desk' ./setup.sh | tail -n 3`,
          fault: sh`mv payload stage`,
          fails: /does not exist/,
          works: /successfully created/,
        },
      ],
    },
    {
      tool: "scdoc",
      setup: sh`put the-object.1.scd 'desk(1)' '' '# NAME' '' 'desk - open the front desk'`,
      oracle: { looks: "the manual page is whole", check: sh`grep 'front desk' the-object.1` },
      variants: [
        {
          command: sh`scdoc <the-object.1.scd >the-object.1 && echo 'man page written'`,
          fault: sh`sed -i 's/^desk - /  desk - /' the-object.1.scd`,
          fails: /Error at/,
          works: /written/,
        },
      ],
    },
  ],
  asides: [{ tool: "grep", setup: GRAMMAR, command: sh`grep -n token the-object.y` }],
};
