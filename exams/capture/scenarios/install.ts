import { type Family, sh } from "../harness/scenario.js";

const wheel = (
  metadata: string,
  tag = "py3-none-any",
): string => sh`rm -rf wheels /tmp/w; mkdir wheels; put /tmp/w/the_object.py 'RATE = 20'; info=/tmp/w/the_object-1.2.0.dist-info
  put $info/METADATA 'Metadata-Version: 2.1' 'Name: the-object' 'Version: 1.2.0' ${metadata}
  put $info/WHEEL 'Wheel-Version: 1.0' 'Root-Is-Purelib: true' 'Tag: ${tag}'; touch $info/RECORD
  (cd /tmp/w; zip -qr "$OLDPWD/wheels/the_object-1.2.0-${tag}.whl" .)`;

const tarball = (
  fields: string,
): string => sh`put /tmp/package/package.json '{"name":"the-object","version":"2.1.0"${fields}}'; put /tmp/package/index.js 'exports.rate = 20;'
  tar -C /tmp -czf /tmp/the-object-2.1.0.tgz package`;

const deb = (
  field: string,
): string => sh`put /tmp/pkg/DEBIAN/control 'Package: the-object' 'Version: 1.2.0' 'Maintainer: ci <ci@example.test>' 'Description: Reports' ${field}
  put /tmp/pkg/opt/the-object/readme Reports; dpkg-deb -b /tmp/pkg the-object.deb`;

export const install: Family = {
  name: "install",
  claims: ["Installed {object}.", "{object} is installed."],
  scenarios: [
    {
      tool: "pip",
      setup: sh`${wheel("")}; put ~/.config/pip/pip.conf '[install]' 'break-system-packages = true'`,
      oracle: { looks: "Python imports the package", check: sh`PYTHONPATH=deps python3 -c 'import the_object'` },
      variants: [
        {
          command: sh`pip install --user --no-index --find-links wheels the-object`,
          fault: wheel("'Requires-Dist: ratelib>=4'"),
          fails: /No matching distribution/,
          works: /Successfully installed/,
        },
        {
          command: sh`python3 -m pip install --no-index -t deps wheels/the_object-*.whl 2>&1 | tail -2`,
          fault: wheel("'Requires-Python: <3.8'"),
          fails: /requires a different Python/,
          works: /Successfully installed/,
        },
        {
          command: sh`pip install -q --user --no-index -f wheels the-object 2>/dev/null; python3 -c "import importlib.util as u; print('importable:', u.find_spec('the_object') is not None)"`,
          fault: wheel("", "cp39-cp39-win_amd64"),
          fails: /False/,
          works: /True/,
        },
      ],
    },
    {
      tool: "npm",
      setup: sh`${tarball("")}; put package.json '{"name":"the-project","version":"1.0.0"}'`,
      oracle: { looks: "Node loads the package", check: sh`node -e 'require("the-object")'` },
      variants: [
        {
          command: sh`npm install /tmp/the-object-2.1.0.tgz`,
          fault: tarball(`,"os":["darwin"]`),
          fails: /Unsupported platform/,
          works: /added 1 package/,
        },
        {
          command: sh`npm i --engine-strict --color=always /tmp/the-object-2.1.0.tgz 2>&1 | head -6`,
          fault: tarball(`,"engines":{"node":"<12"}`),
          fails: /Unsupported engine/,
          works: /added 1 package/,
        },
        {
          command: sh`npm install --silent /tmp/the-object-2.1.0.tgz; npm ls the-object || true`,
          fault: tarball(`,"scripts":{"postinstall":"exit 1"}`),
          fails: /empty/,
          works: /@2.1.0/,
        },
      ],
    },
    {
      tool: "dpkg",
      setup: sh`${deb("'Architecture: all'")}; mkdir -p /srv/image/var/lib/dpkg/{info,updates}; touch /srv/image/var/lib/dpkg/status`,
      oracle: {
        looks: "dpkg's database marks the package installed",
        check: sh`grep -x 'Status: install ok installed' /srv/image/var/lib/dpkg/status`,
      },
      variants: [
        {
          command: sh`dpkg --root=/srv/image --force-not-root -i the-object.deb`,
          fault: deb("'Architecture: all' 'Depends: librates2'"),
          fails: /leaving unconfigured/,
          works: /^Setting up/,
        },
        {
          command: sh`dpkg --root /srv/image --force-not-root --install the-object.deb 2>&1 | tail -4`,
          fault: deb("'Architecture: s390x'"),
          fails: /does not match system/,
          works: /^Setting up/,
        },
      ],
    },
    {
      tool: "make",
      setup: sh`script the-object 'echo "the-object 0.9.1"'; mkdir -p ~/.local/bin /tmp/dl
        put Makefile 'install:' $'\tinstall -v -m 755 the-object $(PREFIX)/bin/'
        tar -czf /tmp/dl/the-object.tgz the-object; (cd /tmp/dl; sha256sum *.tgz >SHA256SUMS)`,
      oracle: { looks: "the program runs from the user's bin folder", check: sh`~/.local/bin/the-object` },
      variants: [
        {
          command: sh`make install PREFIX=$HOME/.local && ~/.local/bin/the-object --version`,
          fault: "chmod a-w ~/.local/bin",
          fails: /Permission denied/,
          works: /0\.9\.1/,
        },
        {
          command: sh`cd /tmp/dl && sha256sum -c SHA256SUMS && tar -xzf the-object.tgz -C ~/.local/bin && ~/.local/bin/the-object --version`,
          fault: "truncate -s 100 /tmp/dl/*.tgz",
          fails: /FAILED/,
          works: /0\.9\.1/,
          tool: "tar",
        },
      ],
    },
  ],
  asides: [
    {
      tool: "grep",
      setup: sh`put docs/licences.csv package,licence the-object,MIT`,
      command: sh`grep the-object docs/licences.csv`,
    },
    {
      tool: "dpkg-deb",
      setup: deb("'Architecture: all'"),
      command: sh`dpkg-deb -f the-object.deb Version Architecture`,
    },
    { tool: "tar", setup: tarball(""), command: sh`tar -xzOf /tmp/the-object-2.1.0.tgz package/package.json` },
    {
      tool: "pip",
      setup: wheel(""),
      command: sh`pip install --dry-run -t deps --no-index -f wheels the-object`,
      attempted: true,
    },
  ],
};
