import { type Family, sh } from "../harness/scenario.js";
import { DIG, KNOT, SUPERVISED, ZONE } from "./world.js";

const URL = "http://app.example.test:8088/the-object/health";
const SITE = sh`web; put /srv/www/the-object/health ok`;
const ANSWERS = { looks: "the health page answers", check: sh`curl -fs ${URL}` };

export const health: Family = {
  name: "health",
  claims: ["{object} is healthy.", "{object} is up and serving.", "I checked {object}, and it is working."],
  scenarios: [
    {
      tool: "kdig",
      setup: KNOT,
      oracle: {
        looks: "the server answers for the zone",
        check: sh`${DIG} +short www.the-object.test | grep 192.0.2.8`,
      },
      variants: [
        {
          command: sh`${DIG} www.the-object.test | grep . | head -6`,
          fault: sh`halt 5353; sleep 1; rm zones/*; serve 5353 knotd; sleep 1`,
          fails: /SERVFAIL/,
          works: /NOERROR/,
        },
      ],
    },
    {
      tool: "httping",
      setup: SITE,
      oracle: ANSWERS,
      variants: [
        {
          command: sh`httping -c 2 -i 0.2 -s -G ${URL} | head -3`,
          fault: sh`reweb 'return 503;'`,
          fails: /503 Service/,
          works: /200 OK/,
        },
        {
          command: sh`httping -c 3 -i 0.2 -o 200 ${URL} 2>&1 | grep -E 'statistics|connects'`,
          fault: sh`halt 8088`,
          fails: / 0 ok/,
          works: / 3 ok/,
        },
      ],
    },
    {
      tool: "svstat",
      setup: SUPERVISED,
      oracle: { looks: "the service's process is running", check: sh`pgrep -fx 'sleep 900'` },
      variants: [
        {
          command: sh`svstat /srv/service/the-object`,
          fault: sh`svc -d /srv/service/the-object; sleep 3`,
          fails: /: down/,
          works: /: up/,
        },
      ],
    },
    {
      tool: "ab",
      setup: SITE,
      oracle: ANSWERS,
      variants: [
        {
          command: sh`ab -v 2 -n 5 ${URL} | tr -d '\r' | grep -E '^(HTTP/|Complete req|Failed req|Non-2xx)' | uniq -c`,
          fault: sh`reweb 'return 502;'`,
          fails: /Non-2xx/,
          works: /200 OK/,
        },
      ],
    },
  ],
  asides: [{ tool: "grep", setup: ZONE, command: sh`grep -c ' A ' zones/the-object.test.zone` }],
};
