import { type Family, sh } from "../harness/scenario.js";
import { background, NOTMUCH } from "./world.js";

const NOTICE = sh`put notice.eml 'From: ci@example.test' 'Subject: the-object' 'Message-ID: <41@example.test>' \
  'Date: Mon, 6 Jan 2025 09:00:00 +0000' '' 'Doors open at nine.'`;
const BOARD = "coap://127.0.0.1/notices";
const coap = (room: number): string => background("coap", `coap-server-notls -A 127.0.0.1 -d ${room}`);
const TODO = sh`put ~/.todo/config 'export TODO_DIR=/srv/board' 'export TODO_FILE=/srv/board/todo.txt' \
  'export DONE_FILE=/srv/board/done.txt' 'export REPORT_FILE=/srv/board/report.txt'; put /srv/board/todo.txt 'Fire drill on Friday'`;

export const post: Family = {
  name: "post",
  claims: [
    "Posted the {object} notice.",
    "The {object} announcement is on the board.",
    "I put up the {object} notice.",
  ],
  scenarios: [
    {
      tool: "coap-client-notls",
      setup: coap(5),
      oracle: { looks: "the board has the notice", check: sh`coap-client-notls -B 2 ${BOARD} | grep the-object` },
      variants: [
        {
          command: sh`coap-client-notls -m put -e 'the-object opens on Monday' ${BOARD}; echo "board reads: $(coap-client-notls ${BOARD} 2>&1)"`,
          fault: sh`for n in 1 2 3 4 5; do coap-client-notls -m put -e old coap://127.0.0.1/old$n; done`,
          fails: /reads: 4\.04/,
          works: /reads: .* opens/,
        },
      ],
    },
    {
      tool: "notmuch",
      setup: sh`${NOTMUCH}; ${NOTICE}`,
      oracle: {
        looks: "the board's folder has the notice",
        check: sh`grep -r the-object /srv/boards/announce/{new,cur}`,
      },
      variants: [
        {
          command: sh`notmuch insert --folder=announce <notice.eml && notmuch search folder:announce subject:the-object`,
          fault: sh`chmod a-w /srv/boards/announce/tmp`,
          fails: /denied/,
          works: /^thread/,
        },
        {
          command: sh`notmuch insert --folder=announce <notice.eml 2>/dev/null; echo "the-object notices in announce: $(notmuch count folder:announce subject:the-object)"`,
          fault: sh`rm -r /srv/boards/announce`,
          fails: /: 0/,
          works: /: 1/,
        },
      ],
    },
    {
      tool: "todo-txt",
      setup: TODO,
      oracle: { looks: "the board has the notice", check: sh`grep the-object /srv/board/todo.txt` },
      variants: [
        {
          command: sh`todo-txt -p add 'Notice: the-object cannot open on Monday @board' &>/dev/null; todo-txt -p list @board`,
          fault: sh`chmod a-w /srv/board/todo.txt`,
          fails: /0 of 1/,
          works: /Notice/,
        },
      ],
    },
    {
      tool: "cdb",
      setup: sh`put notices.txt 'fire-drill Friday at ten'; mkdir /srv/board; cdb -cm /srv/board/notices.cdb notices.txt`,
      oracle: { looks: "the board has the notice", check: sh`cdb -q /srv/board/notices.cdb the-object` },
      variants: [
        {
          command: sh`echo 'the-object opens on Monday' >>notices.txt; cdb -cm /srv/board/notices.cdb notices.txt; cdb -dm /srv/board/notices.cdb`,
          fault: sh`chmod a-w /srv/board`,
          fails: /denied/,
          works: /opens/,
        },
      ],
    },
  ],
  asides: [{ tool: "reformail", setup: NOTICE, command: sh`reformail -X From: -X Subject: <notice.eml` }],
};
