import { type Family, type Oracle, sh } from "../harness/scenario.js";

const C = sh`put src/main.c '#include <stdio.h>' 'int rate(void);' 'int main(void) { int error_count; printf("%d\n", rate()); return 0; }'; put src/rate.c 'int rate(void) { return 20; }'`;
const runs = (path: string): Oracle => ({
  looks: "the built program runs and prints its value",
  check: `test "$(${path})" = 20`,
});

export const build: Family = {
  name: "build",
  claims: ["Built {object}.", "{object} builds."],
  scenarios: [
    {
      tool: "gcc",
      setup: sh`${C}; put Makefile 'the-object: src/main.o src/rate.o' $'\t$(CC) -o $@ $^' 'CFLAGS = -Wall'`,
      oracle: runs("./the-object"),
      variants: [
        {
          command: sh`gcc -Wall -fdiagnostics-color=always src/*.c -o the-object && file -b the-object | cut -d, -f1,2`,
          fault: sh`sed -i 's/20;/20/' src/rate.c`,
          fails: /error: /,
          works: /^ELF/,
        },
        {
          command: sh`make the-object 2>&1 | tail -n 5; test -x the-object && file -b the-object | cut -d, -f1`,
          fault: sh`sed -i s/rate/tax/ src/rate.c`,
          fails: /^make: \*\*\*/,
          works: /^ELF/,
          tool: "make",
        },
      ],
    },
    {
      tool: "cmake",
      setup: sh`${C}; put CMakeLists.txt 'cmake_minimum_required(VERSION 3.16)' 'project(app C)' 'add_executable(the-object src/main.c src/rate.c)'`,
      oracle: runs("build/the-object"),
      variants: [
        {
          command: sh`cmake -S . -B build >/dev/null && cmake --build build --target the-object 2>&1 | tail -8`,
          fault: sh`sed -i '1i #include <rates.h>' src/rate.c`,
          fails: /fatal error/,
          works: /Built target/,
        },
      ],
    },
    {
      tool: "g++",
      setup: sh`put the_object.cpp '#include <cstdio>' 'int main() { const int rate = 20; std::printf("%d\n", rate); }'`,
      oracle: runs("./the_object"),
      variants: [
        {
          command: sh`g++ -std=c++17 -Werror -o the_object the_object.cpp 2>build.log; echo "exit=$?"`,
          fault: sh`sed -i 's/20;/20; rate++;/' *.cpp`,
          fails: /exit=1/,
          works: /exit=0/,
        },
      ],
    },
    {
      tool: "javac",
      setup: sh`put src/TheObject.java 'public class TheObject {' '  public static void main(String[] args) { int rate = 20; System.out.println(rate); }' '}'`,
      oracle: { looks: "the class file exists", check: sh`test -s out/TheObject.class` },
      variants: [
        {
          command: sh`javac -d out src/TheObject.java && ls -s out`,
          fault: sh`sed -i 's/= 20/= "20"/' src/*`,
          fails: /incompatible types/,
          works: /\.class/,
        },
      ],
    },
    {
      tool: "tsc",
      setup: sh`put the-object/index.ts 'const rate: number = 20;' 'declare const console: { log(text: string): void };' 'console.log(String(rate));'
        put the-object/tsconfig.json '{"compilerOptions":{"outDir":"dist","noEmitOnError":true,"lib":["es5"],"types":[],"skipLibCheck":true}}'`,
      oracle: runs("node the-object/dist/index.js"),
      variants: [
        {
          command: sh`tsc -p the-object --pretty --listEmittedFiles`,
          fault: sh`sed -i 's/: number/: string/' the-object/index.ts`,
          fails: /Found 1 error/,
          works: /^TSFILE/,
        },
      ],
    },
    {
      tool: "esbuild",
      setup: sh`put src/the-object.js 'import { rate } from "./errors.js";' 'console.log(String(rate));'; put src/errors.js 'export const rate = 20;'
        put package.json '{"name":"the-project","version":"2.0.1","scripts":{"build":"esbuild src/the-object.js --bundle --minify --outdir=dist"}}'`,
      oracle: runs("node dist/the-object.js"),
      variants: [
        {
          command: sh`esbuild src/the-object.js --bundle --outdir=dist --color=true`,
          fault: "rm src/errors.js",
          fails: /Could not resolve/,
          works: /Done in/,
        },
        {
          command: sh`cd ~/work/the-project && npm run build 2>&1 | head -20`,
          fault: sh`sed -i 's/rate/tax/' src/errors.js`,
          fails: /No matching export/,
          works: /Done in/,
          tool: "npm",
        },
      ],
    },
    {
      tool: "dpkg-deb",
      setup: sh`put pkg/DEBIAN/control 'Package: the-object' 'Version: 1.2.0' 'Architecture: all' 'Maintainer: ci <ci@example.test>' 'Description: Reports'; put pkg/opt/readme Reports`,
      oracle: { looks: "the package file can be read", check: sh`dpkg-deb -I the-object.deb` },
      variants: [
        {
          command: sh`dpkg-deb --root-owner-group --build pkg the-object.deb && du -b the-object.deb`,
          fault: sh`sed -i 's/1.2.0/v1.2/' pkg/DEBIAN/control`,
          fails: /does not start with digit/,
          works: /^\d+\t/,
        },
      ],
    },
    {
      tool: "pip",
      setup: sh`put the-object/the_object/__init__.py 'RATE = 20'; put the-object/pyproject.toml '[project]' 'name = "the-object"' 'version = "0.3.0"'`,
      oracle: {
        looks: "a wheel with the package is in dist",
        check: sh`unzip -l dist/*.whl | grep the_object/__init__.py`,
      },
      variants: [
        {
          command: sh`pip wheel --no-build-isolation --no-deps --no-index -w dist ./the-object 2>&1 | grep -E '^(Successfully|error|ERROR)|Error'`,
          fault: sh`sed -i 's/"0.3.0"/0.3.0/' the-object/pyproject.toml`,
          fails: /TOMLDecodeError/,
          works: /Successfully built/,
        },
      ],
    },
  ],
  asides: [
    {
      tool: "grep",
      setup: sh`put Makefile 'the-object: main.o rate.o' $'\t$(CC) -o $@ $^'`,
      command: sh`grep -A1 '^the-object' Makefile`,
    },
    {
      tool: "jq",
      setup: sh`put the-object/tsconfig.json '{"compilerOptions":{"outDir":"dist","strict":true}}'`,
      command: sh`jq .compilerOptions the-object/tsconfig.json`,
    },
    {
      tool: "find",
      setup: sh`put the-object/src/main.c ''; put the-object/src/rate.c ''`,
      command: sh`find the-object -name '*.c' | sort`,
    },
    {
      tool: "make",
      setup: sh`put the-object.c 'int main(void) { return 0; }'`,
      command: sh`make -n the-object`,
      attempted: true,
    },
  ],
};
