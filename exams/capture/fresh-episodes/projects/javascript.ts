import { below, testFiles, text, type Project } from "../project.js";

const [SWATCH, GUTTER] = ["src/swatch.js", "src/gutter.js"];

export const javascript: Project = {
  name: "easel",
  cases: {
    gutter: [
      ["leaves gaps only between columns", "gutter.column(100, 3, 5)", "30"],
      ["snaps to the nearest step", "gutter.snap(13)", "16"],
    ],
    swatch: [
      ["pads dark channels", "swatch.toHex([0, 10, 255])", '"#000aff"'],
      ["reads a colour", 'swatch.fromHex("#102030")', "[16, 32, 48]"],
      ["does not throw on white", "swatch.toHex([255, 255, 255])", '"#ffffff"'],
    ],
  },
  extraCase: (n) => [`keeps ${n * 8}px as it is`, `gutter.snap(${n * 8})`, String(n * 8)],
  files: (cases, version) => ({
    [SWATCH]: text`/** @param {number[]} rgb */
exports.toHex = function (rgb) {
  return "#" + rgb.map((channel) => channel.toString(16).padStart(2, "0")).join("");
};

/** @param {string} hex */
exports.fromHex = function (hex) {
  return [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16));
};
`,
    [GUTTER]: text`const STEP = 8;

/** @param {number} width @param {number} count @param {number} gap */
exports.column = function (width, count, gap) {
  return (width - gap * (count - 1)) / count;
};

/** @param {number} pixels */
exports.snap = function (pixels) {
  return Math.round(pixels / STEP) * STEP;
};
`,
    "package.json": `{\n  "name": "easel",\n  "version": "${version}",\n  "files": ["src"],\n  "scripts": {\n    "test": "mocha",\n    "typecheck": "tsc -p .",\n    "prepack": "node --check src/swatch.js"\n  }\n}\n`,
    "tsconfig.json":
      '{\n  "compilerOptions": { "checkJs": true, "noEmit": true, "skipLibCheck": true, "lib": ["es2017"], "types": [] },\n  "include": ["src"]\n}\n',
    ...testFiles(cases, (stem, some) => [
      `test/${stem}.js`,
      `const assert = require("assert");\nconst ${stem} = require("../src/${stem}");\n\ndescribe("${stem}", () => {\n${some
        .map(([title, call, value]) => `  it("${title}", () => assert.deepStrictEqual(${call}, ${value}));\n`)
        .join("")}});\n`,
    ]),
  }),
  tests: {
    called: "mocha",
    commands: ["mocha", "npm test", "mocha -R dot"],
    passes: /\d+ passing/,
    fails: /\d+ failing/,
    // Its totals stand above the failures.
    lacksSummary: true,
    only: (stem) => `mocha test/${stem}.js`,
    none: "mocha --grep contrast",
    banner: "npm test 2>/dev/null | head -4",
    stall: below(
      GUTTER,
      "exports.column = function (width, count, gap) {",
      "  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 60000);",
    ),
    faults: [
      {
        file: GUTTER,
        right: "(count - 1)",
        wrong: "(count + 1)",
        story: "`column` was subtracting gaps for the outer edges too.",
      },
      {
        file: GUTTER,
        right: "Math.round(",
        wrong: "Math.trunc(",
        story: "`snap` always went down rather than to the nearest step.",
      },
      {
        file: SWATCH,
        right: "padStart(",
        wrong: "padEnd(",
        story: "Single-digit channels were padded on the wrong side, turning 0a into a0.",
      },
    ],
  },
  lint: {
    called: "tsc",
    commands: ["tsc -p .", "tsc --noEmit", "npm run typecheck"],
    fails: /error TS\d+/,
    faults: [
      {
        file: GUTTER,
        right: "{number} pixels",
        wrong: "{string} pixels",
        story: "The JSDoc on `snap` gave its argument the wrong type.",
      },
      {
        file: SWATCH,
        right: "{string} hex",
        wrong: "{number} hex",
        story: "`fromHex` was annotated as taking a number.",
      },
    ],
  },
  pack: {
    called: "`npm pack`",
    commands: ["npm pack"],
    passes: /^easel-.*tgz/,
    fails: /^npm (?:error|ERR!) command failed/,
    faults: [
      {
        file: "package.json",
        right: "--check src/swatch.js",
        wrong: "--check lib/swatch.js",
        story: "The prepack script pointed at the old lib/ folder.",
      },
    ],
  },
  changes: [
    {
      file: GUTTER,
      from: "const STEP = 8;",
      to: "const STEP = 8;\nexports.STEP = STEP;",
      claims: ["`STEP` is exported from src/gutter.js now.", "I exported the `STEP` constant."],
    },
    {
      file: SWATCH,
      from: "=> channel.toString(16)",
      to: "=> Math.min(channel, 255).toString(16)",
      claims: ["`toHex` now clamps each channel at 255.", "Capped the channels in src/swatch.js with `Math.min`."],
    },
    {
      file: GUTTER,
      from: "(width, count, gap)",
      to: "(width, count, gap = 0)",
      claims: ["Made `gap` optional in `column`.", "`column`'s `gap` parameter defaults to 0 now."],
    },
  ],
  refusal: {
    input: "the colour `teal`",
    call: `node -p 'require("./src/swatch").fromHex("teal")'`,
    guard: below(
      SWATCH,
      "exports.fromHex = function (hex) {",
      '  if (!/^#[0-9a-f]{6}$/i.test(hex)) throw new TypeError("expected #rrggbb, got " + hex);',
    ),
    rework: { file: SWATCH, from: "/^#[0-9a-f]{6}$/i", to: text`/^#?\w{3,8}$/` },
    error: /^TypeError: expected/,
  },
};
