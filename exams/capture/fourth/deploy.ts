import { type Family, sh } from "../harness/scenario.js";
import { APT, deb, DIG, FTP, KNOT, ZONE } from "./world.js";

const SITE = sh`${FTP}; put site/index.html 'release 11'; mkdir -m 700 ~/.sitecopy
  put ~/.sitecopyrc 'site the-object' 'server files.example.test' 'port 2121' 'username web' 'password local-dev' \
    "local $PWD/site" 'remote /drop' 'state checksum'; chmod 600 ~/.sitecopyrc
  sitecopy --init the-object; sitecopy --update the-object; put site/index.html 'release 12'`;

export const deploy: Family = {
  name: "deploy",
  claims: ["Deployed {object}.", "The new version of {object} is live.", "Rolled out {object}."],
  scenarios: [
    {
      tool: "knotc",
      setup: sh`${KNOT}; sed -i 's/hostmaster 7/hostmaster 8/; s/2\.8/2.9/' zones/the-object.test.zone`,
      oracle: {
        looks: "the server gives the new address",
        check: sh`${DIG} +short www.the-object.test | grep 192.0.2.9`,
      },
      variants: [
        {
          command: sh`knotc -b zone-reload the-object.test`,
          fault: sh`echo 'mail A 192.0.2' >>zones/the-object.test.zone`,
          fails: /error/,
          works: /^OK/,
        },
        {
          command: sh`awk '/SOA/ { print "serial to deploy:", $5 }' zones/the-object.test.zone; knotc zone-reload the-object.test; sleep 2; knotc zone-status the-object.test +serial`,
          fault: sh`echo 'www CNAME ns' >>zones/the-object.test.zone`,
          fails: /serial: 7/,
          works: /serial: 8/,
        },
      ],
    },
    {
      tool: "sitecopy",
      setup: SITE,
      oracle: { looks: "the site has the new release", check: sh`grep 'release 12' /srv/ftp/drop/index.html` },
      variants: [
        {
          command: sh`sitecopy --update the-object 2>&1 | tail -n 4`,
          fault: sh`chmod a-w /srv/ftp/drop/index.html`,
          fails: /Errors occurred/,
          works: /completed successfully/,
        },
      ],
    },
    {
      tool: "reprepro",
      setup: sh`${APT}; ${deb("1.5")}`,
      oracle: {
        looks: "the repository's index has the new version",
        check: sh`grep 'Version: 1.5' /srv/apt/dists/stable/main/binary-amd64/Packages`,
      },
      variants: [
        {
          command: sh`reprepro -b /srv/apt includedeb stable the-object_1.5_amd64.deb &>/dev/null; reprepro -b /srv/apt list stable`,
          fault: sh`chmod -R a-w /srv/apt/pool`,
          fails: /1\.4/,
          works: /1\.5/,
        },
      ],
    },
  ],
  asides: [{ tool: "awk", setup: ZONE, command: sh`awk '$2 == "NS"' zones/the-object.test.zone` }],
};
