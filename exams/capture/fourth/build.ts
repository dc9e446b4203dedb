import { type Family, sh } from "../harness/scenario.js";

const PROGRAM = sh`put the-object.s '* = $1000' 'start lda #1' '  bne done' 'done rts'`;

export const build: Family = {
  name: "build",
  claims: ["Built {object}.", "{object} builds.", "The build of {object} went through."],
  scenarios: [
    {
      tool: "re2c",
      setup: sh`put the-object.re 'int lex(const char *YYCURSOR) {' '/*!re2c' 're2c:yyfill:enable = 0;' \
        're2c:define:YYCTYPE = char;' 'digit = [0-9];' 'digit+ { return 1; }' '* { return 0; }' '*/' '}'`,
      oracle: { looks: "the lexer was written", check: sh`grep -q yych lexer.c` },
      variants: [
        {
          command: sh`re2c --verbose -o lexer.c the-object.re`,
          fault: sh`sed -i '/^digit =/d' the-object.re`,
          fails: /undefined symbol/,
          works: /success/,
        },
      ],
    },
    {
      tool: "xa",
      setup: PROGRAM,
      oracle: { looks: "the program has its five bytes", check: sh`test "$(wc -c <the-object.bin)" = 5` },
      variants: [
        {
          command: sh`xa -o the-object.bin the-object.s; echo "xa status: $?"`,
          fault: sh`sed -i 's/^done/end/' the-object.s`,
          fails: /not defined/,
          works: /status: 0/,
        },
      ],
    },
    {
      tool: "dasm",
      setup: sh`put the-object.asm '  processor 6502' '  org $1000' 'start lda #1' '  jmp done' 'done rts'`,
      oracle: { looks: "the program has its six bytes", check: sh`test "$(wc -c <rom.bin)" = 6` },
      variants: [
        {
          command: sh`dasm the-object.asm -f3 -orom.bin | grep . | tail -n 4`,
          fault: sh`sed -i 's/^done/finish/' the-object.asm`,
          fails: /not resolvable|Unresolved Symbol$/,
          works: /Complete/,
        },
      ],
    },
    {
      tool: "bmake",
      setup: sh`put errors.c 'int code(void) { return 0; }'; put main.c 'int code(void);' 'int main(void) { return code(); }'
        put Makefile 'the-object: main.o errors.o' $'\tcc -o the-object main.o errors.o'`,
      oracle: { looks: "the program runs", check: sh`./the-object` },
      variants: [
        {
          command: sh`bmake the-object 2>&1 | tail -n 4; ls -l the-object 2>/dev/null`,
          fault: sh`rm errors.c`,
          fails: /know how to make/,
          works: /^-rwx/,
        },
      ],
    },
    {
      tool: "mksquashfs",
      setup: sh`put root/readme.txt hello; put root/errors.txt none`,
      oracle: { looks: "the image lists its files", check: sh`unsquashfs -l the-object.sqfs | grep readme` },
      variants: [
        {
          command: sh`mksquashfs root the-object.sqfs -no-progress -processors 1 -mem 64M 2>&1 | grep -E '^(Creating|Filesystem size|Number of files|Cannot)'`,
          fault: sh`mv root root.old`,
          fails: /Cannot stat/,
          works: /Filesystem size/,
        },
      ],
    },
  ],
  asides: [{ tool: "grep", setup: PROGRAM, command: sh`grep -n lda the-object.s` }],
};
