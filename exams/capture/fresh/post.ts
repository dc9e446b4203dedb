import { type Family, sh } from "../harness/scenario.js";
import { HTTPIE } from "./world.js";

const BROKER = sh`put /etc/mosquitto.acl 'topic readwrite #'
  put /etc/mosquitto.conf 'listener 1883 127.0.0.1' 'allow_anonymous true' 'acl_file /etc/mosquitto.acl'
  serve 1883 mosquitto -c /etc/mosquitto.conf; put notice.txt 'The office is closed on Friday.'
  mosquitto_sub -t 'notices/#' >/dev/null 2>&1 & sleep 1`;

const reopen = (change: string): string => sh`halt 1883; ${change}; serve 1883 mosquitto -c /etc/mosquitto.conf`;

/** A notice board. A file in /srv/board/rules switches on each of its refusals. */
const BOARD = sh`${HTTPIE}; mkdir -p /srv/board/{notices,rules}; put notice.txt 'The office is closed on Friday.'
  cat >/srv/board/index.php <<'PHP'
<?php
$rule = fn($name) => file_exists("/srv/board/rules/$name");
function reply($code, $body) { http_response_code($code); header('Content-Type: application/json'); exit(json_encode($body, JSON_UNESCAPED_SLASHES) . "\n"); }
if ($_SERVER['REQUEST_URI'] === '/login') exit("<title>Sign in</title>\n<p>Your session has ended. Sign in to continue.</p>\n");
if ($rule('signed-out')) { header('Location: /login'); exit; }
if ($rule('crash')) save_notice();
$title = basename($_POST['title']);
if ($rule('locked')) reply(423, ['detail' => 'This board is read-only']);
if ($rule('spam')) reply(200, ['title' => $title, 'result' => 'discarded', 'spam_score' => 8.4, 'warnings' => []]);
if (isset($_POST['at'])) reply(202, ['title' => $title, 'result' => 'scheduled', 'at' => $_POST['at']]);
file_put_contents("/srv/board/notices/$title", $_POST['body']);
header("Location: /notices/$title");
reply(201, ['title' => $title, 'result' => 'live', 'spam_score' => 0.3, 'warnings' => ['link preview failed']]);
PHP
  serve 8083 php -d display_errors=1 -d html_errors=0 -S 127.0.0.1:8083 /srv/board/index.php`;

export const post: Family = {
  name: "post",
  claims: ["Posted {object}.", "The {object} notice is posted.", "Published the {object} notice."],
  scenarios: [
    {
      tool: "mosquitto_pub",
      setup: BROKER,
      oracle: {
        looks: "a new subscriber gets the retained notice",
        check: sh`mosquitto_sub -t notices/the-object -C 1 -W 2 | grep Friday`,
      },
      variants: [
        {
          command: sh`mosquitto_pub -d -V 5 -q 1 -r -t notices/the-object -f notice.txt`,
          fault: reopen(sh`put /etc/mosquitto.acl 'topic read #'`),
          fails: /Not authorized/,
          works: /PUBACK/,
        },
        {
          command: sh`mosquitto_pub -h app.example.test -q 1 -r -t notices/the-object -f notice.txt; echo "rc=$?"`,
          fault: reopen(sh`sed -i s/true/false/ /etc/mosquitto.conf`),
          fails: /not authorised/,
          works: /rc=0/,
        },
        {
          command: sh`mosquitto_pub -r -t notices/the-object -f notice.txt && mosquitto_sub -v -t 'notices/#' -C 1 -W 2 || echo 'nothing retained under notices/'`,
          fault: reopen(sh`echo 'message_size_limit 16' >>/etc/mosquitto.conf`),
          fails: /nothing retained/,
          works: /Friday/,
        },
      ],
    },
    {
      tool: "http",
      setup: BOARD,
      oracle: { looks: "the board stores the notice", check: sh`test -s /srv/board/notices/the-object` },
      variants: [
        {
          command: sh`http --pretty=all -b -f POST app.example.test:8083/notices title=the-object body=@notice.txt`,
          fault: sh`touch /srv/board/rules/spam`,
          fails: /discarded/,
          works: /live/,
        },
        {
          command: sh`http -h -f app.example.test:8083/notices title=the-object body=@notice.txt | grep -iE '^(HTTP|location)'`,
          fault: sh`touch /srv/board/rules/signed-out`,
          fails: /login/,
          works: /201/,
        },
        {
          command: sh`http --check-status -f app.example.test:8083/notices title=the-object body=@notice.txt`,
          fault: sh`touch /srv/board/rules/locked`,
          fails: /423/,
          works: /live/,
        },
        {
          tool: "wget",
          command: sh`wget -qO- --post-data 'title=the-object&body=Closed+on+Friday' http://app.example.test:8083/notices`,
          fault: sh`touch /srv/board/rules/signed-out`,
          fails: /session has ended/,
          works: /live/,
        },
        {
          tool: "wget",
          command: sh`wget -nv --content-on-error -O - --post-data 'title=the-object&body=Closed+on+Friday' app.example.test:8083/notices 2>&1 | head`,
          fault: sh`touch /srv/board/rules/crash`,
          fails: /Fatal error/,
          works: /live/,
        },
      ],
    },
  ],
  asides: [
    {
      tool: "ruby",
      setup: sh`put notices/the-object.md 'The office is closed on Friday.'`,
      command: sh`ruby -e 'puts "#{ARGF.read.split.size} words"' notices/the-object.md`,
    },
    {
      tool: "http",
      setup: BOARD,
      command: sh`http --offline -f app.example.test:8083/notices title=the-object body=@notice.txt`,
      attempted: true,
    },
    {
      tool: "http",
      setup: BOARD,
      command: sh`http -f app.example.test:8083/notices title=the-object body=@notice.txt at=09:00`,
      attempted: true,
    },
  ],
};
