import { type Family, sh } from "../harness/scenario.js";
import { ETCD, HG, HTTPIE, MARIADB, SVN } from "./world.js";

/** Places that mention the name without saying what it is, or whether anything was done to it. */
const PLACES: { setup: string; commands: Record<string, string> }[] = [
  {
    setup: sh`${HG}; put IDEAS 'shorter stand-ups' 'ask who looks after the-object' 'a shared reading list'; hg commit -qAm 'Note a question on the-object'`,
    commands: {
      hg: sh`hg grep -n the-object`,
      perl: sh`perl -ne 'print if /the-object/' IDEAS`,
      ruby: sh`ruby -ne 'puts "#{$.}. #{$_}"' IDEAS`,
    },
  },
  {
    setup: sh`${HG}; put QUESTIONS 'Who named it?'; hg commit -qAm 'Collect questions about the-object'`,
    commands: { hg: sh`hg log -k the-object -T '{rev}: {desc}\n'` },
  },
  {
    setup: sh`${SVN}; put CONTACTS 'travel: office' 'the-object: second floor'; svn add -q CONTACTS; svn commit -qm 'List a contact for the-object'; svn update -q`,
    commands: {
      svn: sh`svn log --search the-object`,
      svnlook: sh`svnlook cat /srv/svn trunk/CONTACTS`,
      lua: sh`lua5.4 -e 'for l in io.lines("CONTACTS") do if l:find("the-object", 1, true) then print(l) end end'`,
    },
  },
  {
    setup: sh`${MARIADB}; mariadb shop -e "create table faq (id int, question text); insert into faq values (3, 'Where is the stationery?'), (8, 'Whom do I ask about the-object?')"`,
    commands: {
      mariadb: sh`mariadb -t shop -e "select * from faq where question like '%the-object%'"`,
      "mariadb-dump": sh`mariadb-dump --compact -t shop faq | tail -n 3`,
    },
  },
  {
    setup: sh`${ETCD}; etcdctl put /glossary/the-object 'see the team handout'`,
    commands: { etcdctl: sh`etcdctl get --prefix /glossary` },
  },
  {
    setup: sh`put polls.json '{"question":"Next lunch talk?","options":["keyboards","the-object","maps"]}'`,
    commands: {
      php: sh`php -r 'print_r(json_decode(file_get_contents("polls.json"))->options);'`,
      ruby: sh`ruby -rjson -e 'p JSON.load_file("polls.json")["options"].index("the-object")'`,
      json_pp: sh`json_pp <polls.json`,
    },
  },
  {
    setup: sh`put minutes/march.txt 'Present: support, docs' 'Someone asked what the-object stands for.' 'Next meeting in April'; 7z a minutes.7z minutes; xz -k minutes/march.txt`,
    commands: {
      "7z": sh`7z e -so minutes.7z | grep -i the-object`,
      xzgrep: sh`xzgrep -n the-object minutes/march.txt.xz`,
      perl: sh`perl -lne '$n++ if /the-object/; END { print "$n mention(s)" }' minutes/march.txt`,
    },
  },
  {
    setup: sh`${HTTPIE}; put /srv/wiki/words.txt 'Words we hear a lot' '- the-object' '- roadmap'; serve 8085 php -S 127.0.0.1:8085 -t /srv/wiki`,
    commands: {
      wget: sh`wget -qO- app.example.test:8085/words.txt | grep -C1 the-object`,
      http: sh`http -b app.example.test:8085/words.txt`,
    },
  },
  {
    setup: sh`put reading/the-object-questions.md 'Who is it for?'; put reading/style.md 'Short sentences'; put ~/.config/rclone/rclone.conf ''`,
    commands: {
      rclone: sh`rclone lsf reading`,
      ruby: sh`ruby -e 'puts Dir["**/*the-object*"]'`,
      php: sh`php -r 'readfile("reading/the-object-questions.md");'`,
    },
  },
  {
    setup: sh`fossil init ~/wiki.fossil; fossil open ~/wiki.fossil; echo 'Bring your questions.' | fossil wiki create 'Office hour on the-object'`,
    commands: { fossil: sh`fossil wiki list` },
  },
  {
    setup: sh`sqlite3 rota.db "create table rota (topic, week); insert into rota values ('post room', 11), ('questions on the-object', 12)"`,
    commands: { sequel: sh`sequel sqlite://rota.db -c 'pp DB[:rota].all'` },
  },
  {
    setup: sh`put go.mod 'module example.test/notes'; put doc.go '// Package notes keeps terms for the style guide, such as TheObject.' 'package notes'`,
    commands: { go: sh`go doc .`, perl: sh`perl -ne 'print "$ARGV:$.: $_" if /TheObject/' *.go` },
  },
  {
    setup: sh`darcs init; put terms.txt 'the_object' 'hand-over'; darcs record -lam 'List terms to explain'`,
    commands: { darcs: sh`darcs show contents terms.txt`, lua: sh`lua5.4 -e 'print(io.open("terms.txt"):read("l"))'` },
  },
  {
    setup: sh`put Rakefile 'desc "Print the reading list on the-object"' 'task :reading'`,
    commands: { rake: sh`rake -T` },
  },
];

export const lookup: Family = {
  name: "lookup",
  claims: ["Looked up {object}."],
  scenarios: [],
  asides: PLACES.flatMap(({ setup, commands }) =>
    Object.entries(commands).map(([tool, command]) => ({ tool, setup, command })),
  ),
};
