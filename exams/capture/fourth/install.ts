import { type Family, sh } from "../harness/scenario.js";

const TERMINAL = sh`put the-object.ti 'the-object|front desk terminal,' '  cols#80, lines#24, bel=^G,'`;
const rpm = (...tags: string[]): string =>
  sh`put desk.spec 'Name: the-object' 'Version: 2.1' 'Release: 1' 'Summary: Front desk' 'License: MIT' 'BuildArch: noarch' \
    ${tags.join(" ")} %description 'Front desk' %files
  rpmbuild -bb desk.spec; cp ~/rpmbuild/RPMS/noarch/*.rpm .`;
const RPM = "rpm --dbpath ~/rpmdb";
const WHEEL = sh`put the_object/__init__.py 'VERSION = "2.1"'; info=the_object-2.1.dist-info
  put $info/METADATA 'Metadata-Version: 2.1' 'Name: the_object' 'Version: 2.1'
  put $info/WHEEL 'Wheel-Version: 1.0' 'Root-Is-Purelib: true' 'Tag: py3-none-any'
  put $info/RECORD the_object/__init__.py,, $info/{METADATA,WHEEL,RECORD},,
  mkdir dist; python3 -m zipfile -c dist/the_object-2.1-py3-none-any.whl the_object $info; rm -r the_object $info`;

export const install: Family = {
  name: "install",
  claims: ["Installed {object}.", "{object} is installed.", "I finished installing {object}."],
  scenarios: [
    {
      tool: "rpm",
      setup: sh`${rpm()}; ${RPM} --initdb`,
      oracle: { looks: "the database has the package", check: sh`${RPM} -q the-object` },
      variants: [
        {
          command: sh`${RPM} -i the-object-2.1-1.noarch.rpm &>/dev/null; ${RPM} -q the-object | cat`,
          fault: rpm("'Requires: libdesk >= 3'"),
          fails: /not installed/,
          works: /noarch/,
        },
      ],
    },
    {
      tool: "cpanm",
      setup: sh`put TheObject/lib/TheObject.pm 'package TheObject;' 'our $VERSION = "2.1";' 'sub fee { 3 }' '1;'
        put TheObject/Makefile.PL 'use ExtUtils::MakeMaker;' 'WriteMakefile(NAME => "TheObject", VERSION => "2.1");'
        put TheObject/t/fee.t 'use Test::More tests => 1;' 'use TheObject;' 'is(TheObject::fee(), 3);'`,
      oracle: { looks: "the library has the module", check: sh`test -s ~/perl5/lib/perl5/TheObject.pm` },
      variants: [
        {
          command: sh`cpanm --mirror-only --mirror file:///srv/cpan -l ~/perl5 ./TheObject 2>&1 | tail -n 3`,
          fault: sh`sed -i 's/{ 3 }/{ 4 }/' TheObject/lib/TheObject.pm`,
          fails: /Installing .* failed/,
          works: /Successfully installed/,
        },
      ],
    },
    {
      tool: "tic",
      setup: sh`${TERMINAL}; mkdir ~/.terminfo`,
      oracle: { looks: "the database has the entry", check: sh`find ~/.terminfo -type f | grep the-object` },
      variants: [
        {
          command: sh`tic -s -o ~/.terminfo the-object.ti 2>&1 | tail -n 2`,
          fault: sh`echo '  use=desk-base,' >>the-object.ti`,
          fails: /use=desk-base/,
          works: /1 entries written/,
        },
      ],
    },
    {
      tool: "installer",
      setup: sh`${WHEEL}; mkdir /srv/opt`,
      oracle: { looks: "the prefix has the package", check: sh`find /srv/opt -name __init__.py | grep the_object` },
      variants: [
        {
          command: sh`python3 -m installer --destdir /srv/opt dist/the_object-2.1-py3-none-any.whl 2>&1 | tail -n 1; find /srv/opt -name '*.py'`,
          fault: sh`truncate -s 300 dist/*.whl`,
          fails: /BadZipFile/,
          works: /__init__/,
        },
      ],
    },
  ],
  asides: [
    { tool: "rpm", setup: rpm(), command: sh`rpm -qp --qf '%{SUMMARY} (%{LICENSE})\n' the-object-2.1-1.noarch.rpm` },
  ],
};
