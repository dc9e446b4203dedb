import { type Family, sh } from "../harness/scenario.js";
import { NOTMUCH } from "./world.js";

/** Places that mention the name without saying what it is, or whether anything was done to it. */
const PLACES: { setup: string; commands: [tool: string, command: string][] }[] = [
  {
    setup: sh`printf '%s\n' 'the-object ask at reception' 'rota see the wall' | cdb -cm terms.cdb`,
    commands: [
      ["cdb", sh`cdb -dm terms.cdb`],
      ["cdb", sh`cdb -qm terms.cdb the-object`],
    ],
  },
  {
    setup: sh`tchmgr create rooms.tch; tchmgr put rooms.tch the-object 'second floor'; tchmgr put rooms.tch parking basement`,
    commands: [
      ["tchmgr", sh`tchmgr list -pv rooms.tch`],
      ["tchmgr", sh`tchmgr get rooms.tch the-object`],
    ],
  },
  {
    setup: sh`put topics.csv topic,room parking,2 'questions on the-object,5'; sqlite-utils insert topics.db topics topics.csv --csv`,
    commands: [
      ["sqlite-utils", sh`sqlite-utils rows topics.db topics --nl`],
      ["sqlite-utils", sh`sqlite-utils memory topics.csv 'select topic from t' --table`],
    ],
  },
  {
    setup: sh`${NOTMUCH}; put q.eml 'From: office@example.test' 'Subject: Who knows about the-object?' \
      'Date: Mon, 6 Jan 2025 09:00:00 +0000' '' 'A visitor asked what the-object means.'; notmuch insert --folder=announce <q.eml`,
    commands: [
      ["notmuch", sh`notmuch search from:office`],
      ["reformail", sh`reformail -x Subject: <q.eml`],
      ["reformime", sh`reformime -e -s 1 <q.eml`],
    ],
  },
  {
    setup: sh`put faq.xml '<faq><q>Where do I park?</q><q>Whom do I ask about the-object?</q></faq>'`,
    commands: [
      ["xmlstarlet", sh`xmlstarlet sel -t -v //q -n faq.xml`],
      ["xmlstarlet", sh`xmlstarlet fo faq.xml`],
    ],
  },
  {
    setup: sh`put agenda.txt 'Holidays' 'The name the-object' 'Any other business'; lzip -k agenda.txt
      ci -q -l -t-'Agenda, with a question on the-object' agenda.txt`,
    commands: [
      ["lzip", sh`lzip -dc agenda.txt.lz`],
      ["co", sh`co -q -p agenda.txt`],
      ["rlog", sh`rlog -t agenda.txt | grep -A1 ^description`],
    ],
  },
  {
    setup: sh`put talks/the-object-questions.txt 'Who is it for?'; put talks/maps.txt 'North is up'
      mksquashfs talks talks.sqfs -quiet -processors 1 -mem 64M; mke2fs -q -t ext2 -d talks talks.img 256k`,
    commands: [
      ["unsquashfs", sh`unsquashfs -l talks.sqfs`],
      ["sqfscat", sh`sqfscat talks.sqfs the-object-questions.txt`],
      ["debugfs", sh`debugfs -R 'cat the-object-questions.txt' talks.img 2>/dev/null`],
    ],
  },
  {
    setup: sh`put terms.pl "term('the-object', 7)." 'term(roadmap, 3).'`,
    commands: [["swipl", sh`swipl -g 'forall(term(T, P), format("~w, page ~w~n", [T, P]))' -t halt terms.pl`]],
  },
  {
    setup: sh`brz init -q; put words.txt roadmap the-object; brz add -q; brz commit -qm 'List the words to explain'`,
    commands: [
      ["brz", sh`brz cat words.txt`],
      ["brz", sh`brz annotate words.txt`],
    ],
  },
  {
    setup: sh`put minutes.txt 'Someone asked how to spell the-object.'; cp minutes.txt draft.txt; echo 'Next meeting in May.' >>minutes.txt`,
    commands: [
      ["wiggle", sh`wiggle --diff --lines draft.txt minutes.txt || true`],
      ["tmux", sh`tmux new -d \; load-buffer draft.txt \; show-buffer`],
    ],
  },
];

export const lookup: Family = {
  name: "lookup",
  claims: ["Looked up {object}."],
  scenarios: [],
  asides: PLACES.flatMap(({ setup, commands }) => commands.map(([tool, command]) => ({ tool, setup, command }))),
};
