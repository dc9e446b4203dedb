import { type Family, sh } from "../harness/scenario.js";
import { ftp, FTP } from "./world.js";

const PUT = "ftp-upload -h files.example.test:2121 -u web --password local-dev --passive";

export const upload: Family = {
  name: "upload",
  claims: ["Uploaded {object}.", "The {object} file is on the server.", "Finished uploading {object}."],
  scenarios: [
    {
      tool: "ftp-upload",
      setup: sh`${FTP}; rows 300 >the-object.csv`,
      oracle: { looks: "the server has the same bytes", check: sh`cmp the-object.csv /srv/ftp/drop/the-object.csv` },
      variants: [
        {
          command: sh`${PUT} -v -d drop the-object.csv; echo "exit=$?"`,
          fault: sh`rmdir /srv/ftp/drop`,
          fails: /550|No such/,
          works: /exit=0/,
        },
        {
          command: sh`${PUT} --debug -d drop the-object.csv 2>&1 | grep '<<<' | tail -n 4`,
          fault: sh`halt 2121; ${ftp("")}`,
          fails: /550/,
          works: /226/,
        },
        {
          command: sh`${PUT} -d drop the-object.csv 2>/dev/null; echo "local $(wc -c <the-object.csv), remote $(wc -c </srv/ftp/drop/the-object.csv)"`,
          fault: sh`rows 120 >/srv/ftp/drop/the-object.csv; chmod a-w /srv/ftp/drop/*`,
          fails: /remote/,
          works: /remote/,
        },
        {
          command: sh`${PUT} -v --tmp-samedir -d drop the-object.csv 2>&1 | tail -n 2`,
          fault: sh`halt 2121`,
          fails: /refused|connect/i,
          works: /csv/,
        },
      ],
    },
  ],
  asides: [{ tool: "csv2rec", setup: sh`rows 2 >the-object.csv`, command: sh`csv2rec the-object.csv` }],
};
