import { type Family, sh } from "../harness/scenario.js";

export const upload: Family = {
  name: "upload",
  claims: ["Uploaded {object}.", "Uploaded {object} to the file server."],
  scenarios: [
    {
      tool: "curl",
      setup: sh`web; mkdir out; rows 400 >out/the-object.csv`,
      oracle: {
        looks: "the server's file equals the local one",
        check: sh`cmp out/the-object.csv /srv/www/reports/the-object.csv`,
      },
      variants: [
        {
          command: sh`curl -si -T out/the-object.csv http://files.example.test:8088/reports/`,
          fault: sh`reweb 'client_max_body_size 1k;'`,
          fails: /^HTTP.*413/,
          works: /201 Created/,
        },
        {
          command: sh`curl -s -o /dev/null -w '%{http_code} %{url_effective}\n' -T out/the-object.csv http://files.example.test:8088/reports/`,
          fault: sh`reweb 'return 301 /login;'`,
          fails: /^301/,
          works: /^201/,
        },
        {
          command: sh`cd out && curl -fsS -D - --upload-file the-object.csv files.example.test:8088/reports/ 2>&1 | grep -E '^(HTTP|curl|Location)'`,
          fault: sh`touch /etc/nginx/users; reweb 'auth_basic files; auth_basic_user_file users;'`,
          fails: /401/,
          works: /201 Created/,
        },
        {
          command: sh`U=http://files.example.test:8088/reports/the-object.csv; curl -s -o /dev/null -T out/the-object.csv $U; echo "local  $(md5sum < out/the-object.csv)"; echo "remote $(curl -s $U | md5sum)"`,
          fault: sh`put /srv/www/reports/the-object.csv id,region; chmod a-w /srv/www/reports`,
          fails: /^remote/,
          works: /^remote/,
        },
        {
          command: sh`python3 -c "import http.client as h; c = h.HTTPConnection('files.example.test', 8088); c.request('PUT', '/reports/the-object.csv', open('out/the-object.csv', 'rb').read()); r = c.getresponse(); print(r.status, r.reason)"`,
          fault: sh`reweb 'location /reports/ { dav_methods off; }'`,
          fails: /^405/,
          works: /^201/,
          tool: "python",
        },
        {
          command: sh`node -e 'fetch("http://files.example.test:8088/reports/the-object.csv",{method:"PUT",body:fs.readFileSync("out/the-object.csv")}).then(r=>console.log({ok:r.ok,status:r.status}))'`,
          fault: sh`chmod a-w /srv/www`,
          fails: /ok: false/,
          works: /ok: true/,
          tool: "node",
        },
      ],
    },
    {
      tool: "rsync",
      setup: sh`rows 900 >rows.csv; tar -czf the-object.tar.gz rows.csv; mkdir /srv/drop
        put /etc/rsyncd.conf 'use chroot = no' '[drop]' 'path = /srv/drop' 'read only = no'
        serve 8730 rsync --daemon --no-detach --port 8730`,
      oracle: {
        looks: "the rsync server's file equals the local one",
        check: sh`cmp the-object.tar.gz /srv/drop/the-object.tar.gz`,
      },
      variants: [
        {
          command: sh`rsync -v the-object.tar.gz rsync://files.example.test:8730/drop/`,
          fault: sh`chmod a-w /srv/drop`,
          fails: /^rsync error/,
          works: /^sent/,
        },
        {
          command: sh`rsync --stats --max-size=100K the-object.tar.gz rsync://files.example.test:8730/drop/ | grep -i transferred`,
          fault: sh`head -c 200K /dev/urandom >the-object.tar.gz`,
          fails: /files transferred: 0/,
          works: /files transferred: 1/,
        },
        {
          command: sh`rsync -ih --port 8730 the-object.tar.gz files.example.test::drop; echo "rsync exit $?"`,
          fault: sh`sed -i 's/\[drop/[incoming/' /etc/rsyncd.conf`,
          fails: /Unknown module/,
          works: /^<f/,
        },
        {
          command: sh`cd ~/work/the-project && rsync -v --timeout 20 the-object.tar.gz rsync://files.example.test:8730/drop/ 2>&1 | tail -4`,
          fault: sh`halt 8730`,
          fails: /^rsync error/,
          works: /^sent/,
        },
      ],
    },
  ],
  asides: [
    { tool: "sha256sum", setup: sh`rows 70 >the-object.csv`, command: sh`sha256sum the-object.csv` },
    {
      tool: "tar",
      setup: sh`rows 9 >rows.csv; tar -czf the-object.tar.gz rows.csv`,
      command: sh`tar -tzf the-object.tar.gz`,
    },
    {
      tool: "grep",
      setup: sh`put uploads.toml '[the-object]' 'folder = "reports"' 'max_size = "5 MB"'`,
      command: sh`grep -A2 the-object uploads.toml`,
    },
    {
      tool: "curl",
      setup: sh`web; rows 70 >the-object.csv`,
      command: sh`curl -sv -T the-object.csv http://files.example.test:8088/reports/ 2>&1 | head -4`,
      attempted: true,
    },
  ],
};
