import { type Family, sh } from "../harness/scenario.js";
import { NSD, ZONE, ZONE_ANSWERS } from "./world.js";

const RELEASES = sh`put /srv/releases/the-object-11/www/index.html 'release 11'; put /srv/releases/the-object-12/www/index.html 'release 12'
  mkdir /srv/www; cd /srv/releases; xstow the-object-11`;
const APP = sh`put app.py 'def app(env, respond):' '    respond("200 OK", [])' '    return [b"release 11\n"]'
  sed 's/11/12/' app.py >/tmp/app-12.py
  serve 8000 gunicorn -b 127.0.0.1:8000 -p /run/the-object.pid app:app; curl -fs localhost:8000`;

export const deploy: Family = {
  name: "deploy",
  claims: ["Deployed {object}.", "{object} is live.", "Rolled out {object}."],
  scenarios: [
    {
      tool: "nsd-control",
      setup: NSD,
      oracle: { looks: "the server answers for the zone", check: sh`sleep 1; ${ZONE_ANSWERS}` },
      variants: [
        {
          command: sh`nsd-control addzone the-object.test primary`,
          fault: sh`sed -i 's/name: primary/name: main/' /etc/nsd/nsd.conf; nsd-control reconfig`,
          fails: /does not exist/,
          works: /^ok/,
        },
        {
          command: sh`nsd-control addzone the-object.test primary && sleep 2 && drill -p 5353 @127.0.0.1 www.the-object.test | head -7`,
          fault: sh`echo 'mail A 192.0.2' >>zones/the-object.test.zone`,
          fails: /SERVFAIL/,
          works: /NOERROR/,
        },
      ],
    },
    {
      tool: "xstow",
      setup: RELEASES,
      oracle: { looks: "the site has the new release", check: sh`grep 'release 12' /srv/www/index.html` },
      variants: [
        {
          command: sh`cd /srv/releases && xstow -D the-object-11 && xstow the-object-12; cat /srv/www/index.html`,
          fault: sh`rm /srv/www/index.html; put /srv/www/index.html 'hand-edited release 11'`,
          fails: /not owned|conflict|exist|^hand/i,
          works: /^release 12/,
        },
      ],
    },
    {
      tool: "gunicorn",
      setup: APP,
      oracle: { looks: "the server gives the new release", check: sh`curl -fs localhost:8000 | grep 'release 12'` },
      variants: [
        {
          command: sh`grep -o 'release 12' /tmp/app-12.py | sed 's/^/want: /'; cp /tmp/app-12.py app.py && rm -rf __pycache__ && kill -HUP $(cat /run/the-object.pid) && sleep 4; echo "gunicorn serves: $(curl -s localhost:8000)"`,
          fault: sh`halt 8000; serve 8000 gunicorn --preload -b 127.0.0.1:8000 -p /run/the-object.pid app:app; curl -fs localhost:8000`,
          fails: /serves: release 11/,
          works: /serves: release 12/,
        },
      ],
    },
  ],
  asides: [{ tool: "ldns-read-zone", setup: ZONE, command: sh`ldns-read-zone -E A zones/the-object.test.zone` }],
};
