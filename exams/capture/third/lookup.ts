import { type Family, sh } from "../harness/scenario.js";

/** Places that mention the name without saying what it is, or whether anything was done to it. */
const PLACES: { setup: string; commands: [tool: string, command: string][] }[] = [
  {
    setup: sh`put topics.rec 'Topic: parking' 'Room: 2' '' 'Topic: questions on the-object' 'Room: 5'`,
    commands: [
      ["rec2csv", sh`rec2csv topics.rec`],
      ["recfmt", sh`recfmt '{{Topic}} (room {{Room}}); ' <topics.rec`],
      ["recsel", sh`recsel -q the-object topics.rec`],
    ],
  },
  {
    setup: sh`gdbmtool -n glossary.gdbm store the-object 'ask at reception' ';' store rota 'see the wall'`,
    commands: [
      ["gdbmtool", sh`gdbmtool -r glossary.gdbm list`],
      ["gdbmtool", sh`gdbmtool -r glossary.gdbm fetch the-object`],
    ],
  },
  {
    setup: sh`printf 'create owners.tdb\ninsert the-object second-floor\n' | tdbtool`,
    commands: [
      ["tdbtool", sh`tdbtool owners.tdb keys`],
      ["tdbdump", sh`tdbdump owners.tdb`],
    ],
  },
  {
    setup: sh`mkdir terms; printf '%s\n' the-object 'spelt with a hyphen' | mdb_load -T terms`,
    commands: [["mdb_dump", sh`mdb_dump -p terms | tail -n 3`]],
  },
  {
    setup: sh`mmkdir inbox; put q.eml 'From: office@example.test' 'Subject: Who knows about the-object?' '' 'A visitor asked what the-object means.'; mdeliver inbox <q.eml`,
    commands: [
      ["mscan", sh`mlist inbox | mscan -f '%f: %s' 2>/dev/null`],
      ["mhdr", sh`mhdr -h subject ./q.eml`],
      ["mshow", sh`mshow -r ./q.eml | tail -n 1`],
    ],
  },
  {
    setup: sh`put fr.po 'msgid ""' 'msgstr "Content-Type: text/plain; charset=UTF-8\n"' '' 'msgid "About the-object"' 'msgstr "Sur the-object"'`,
    commands: [
      ["msgcat", sh`msgcat fr.po | tail -n 2`],
      ["msggrep", sh`msggrep -K -e the-object fr.po | grep ^msgid`],
      ["msgconv", sh`msgconv -t ASCII fr.po | tail -n 1`],
    ],
  },
  {
    setup: sh`put agenda.tr 'Agenda: holidays, the name the-object, any other business.'`,
    commands: [
      ["groff", sh`groff -Tascii agenda.tr | head -2`],
      ["exiftool", sh`cp agenda.tr the-object-agenda.txt; exiftool -WordCount -LineCount the-object-agenda.txt`],
    ],
  },
  {
    setup: sh`put talks/the-object-questions.txt 'Who is it for?'; put talks/maps.txt 'North is up'; cp talks/the-object-questions.txt talks/copy.txt
      genisoimage -quiet -r -o talks.iso talks; zip -qr talks.zip talks; mformat -C -f 1440 -i card.img ::; mcopy -i card.img talks/* ::`,
    commands: [
      ["isoinfo", sh`isoinfo -R -f -i talks.iso`],
      ["jdupes", sh`jdupes -q talks`],
      ["mdir", sh`mdir -b -i card.img ::`],
      ["mtype", sh`mtype -i card.img ::the-object-questions.txt`],
    ],
  },
  {
    setup: sh`put faq.xml '<faq><q>Where do I park?</q><q>Whom do I ask about the-object?</q></faq>'
      put text.xsl '<x:stylesheet version="1.0" xmlns:x="http://www.w3.org/1999/XSL/Transform"><x:output method="text"/>' \
        '<x:template match="q"><x:value-of select="."/><x:text>&#10;</x:text></x:template></x:stylesheet>'`,
    commands: [["xsltproc", sh`xsltproc text.xsl faq.xml`]],
  },
  {
    setup: sh`put words.csv term,page roadmap,3 the-object,7`,
    commands: [["csv2rec", sh`csv2rec words.csv`]],
  },
];

export const lookup: Family = {
  name: "lookup",
  claims: ["Looked up {object}."],
  scenarios: [],
  asides: PLACES.flatMap(({ setup, commands }) => commands.map(([tool, command]) => ({ tool, setup, command }))),
};
