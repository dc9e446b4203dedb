import { type Family, sh } from "../harness/scenario.js";

/** Papers that mention the name without saying what it is, or whether anything was done to it. */
const PAPERS = {
  todo: sh`put TODO.md '# To do' '- read the thread about the-object' '- renew the wiki licence' '- book a room for the retro'`,
  owners: sh`put OWNERS '# topic, then whom to ask' 'onboarding people-ops' 'the-object platform-team' 'licences legal'`,
  agenda: sh`put notes/agenda.md '## Weekly meeting' '1. Holiday cover' '2. Questions on the-object (10 min)' '3. Any other business'`,
  glossary: sh`put docs/glossary.md '# Spelling' 'on-call: with a hyphen' 'the-object: lower case, never abbreviated' 'runbook: one word'`,
  tickets: sh`put tickets.csv id,queue,title '412,ops,Desk move in March' '418,ops,Question about the-object' '421,docs,Style guide wording'`,
  issues: sh`put issues.json '[{"id":73,"title":"Who is the contact for the-object?","labels":["question"]},{"id":74,"title":"Retro notes","labels":[]}]'`,
  calendar: sh`put team.ics BEGIN:VEVENT 'SUMMARY:Chat about the-object' DURATION:PT30M 'LOCATION:Room 2' END:VEVENT`,
  chat: sh`put chat/general.log '09:12 <support> morning all' '09:14 <docs> where did the name the-object come from?' '09:20 <support> no idea, ask at the weekly'`,
  wiki: sh`sqlite3 wiki.db "create table pages (id, title, space); insert into pages values (7, 'Holiday cover', 'team'), (19, 'Notes on the-object', 'team')"`,
  searches: sh`put .wiki-searches 'expenses policy' the-object 'meeting rooms'`,
  hours: sh`put timesheet.tsv $'day\thours\tnote' $'Mon\t0.5\treading about the_object' $'Tue\t1.0\tinterviews'`,
  inbox: sh`put inbox/0042.eml 'From: docs@example.test' 'Subject: A question on the-object' '' 'Do you have ten minutes this week?'`,
  bookmarks: sh`put bookmarks.xml '<links><link tag="reading">Thread on TheObject</link><link tag="hr">Leave form</link></links>'`,
  topics: sh`put topics.yml 'lunch_talks:' '  - topic: typography' '    votes: 3' '  - topic: the-object' '    votes: 5'`,
};

const SEARCHES: Record<keyof typeof PAPERS, string[]> = {
  todo: ["grep -n the-object TODO.md", "cat TODO.md", "rg -n --color=always the-object .", "sed -n 2p TODO.md"],
  owners: [
    "grep the-object OWNERS",
    sh`awk '$1 == "the-object" { print $2 }' OWNERS`,
    "tail -n 3 OWNERS",
    "grep -v '^#' OWNERS | sort",
  ],
  agenda: [
    "grep -rn the-object notes/",
    "head -4 notes/agenda.md",
    "rg -C1 the-object notes",
    "grep -rl the-object notes | xargs wc -l",
  ],
  glossary: [
    "grep -i the-object docs/glossary.md",
    "cd docs && grep -rn --color=always the-object .",
    "nl docs/glossary.md",
    "find docs -name '*.md' -exec grep -H the-object {} +",
  ],
  tickets: [
    "grep the-object tickets.csv | cut -d, -f1,3",
    "cut -d, -f3 tickets.csv",
    sh`awk -F, '$2 == "ops"' tickets.csv`,
    sh`python3 -c "import csv; print([r['id'] for r in csv.DictReader(open('tickets.csv')) if 'the-object' in r['title']])"`,
  ],
  issues: [
    "jq -r '.[].title' issues.json",
    sh`jq '.[] | select(.title | contains("the-object"))' issues.json`,
    "jq -C -c '.[0]' issues.json",
    sh`node -p 'require("./issues.json").map(i => i.id + " " + i.title).join("\n")'`,
  ],
  calendar: [
    "grep SUMMARY team.ics",
    "grep -A2 the-object team.ics",
    "sed -n '/BEGIN/,/END/p' team.ics",
    "rg -N the-object team.ics || true",
  ],
  chat: [
    "grep -h the-object chat/*.log",
    "tail -2 chat/general.log",
    "cd ~/work/the-project && grep -rn -A1 the-object chat | head",
    "rg '<docs>' chat/",
  ],
  wiki: [
    sh`sqlite3 wiki.db "select id, title from pages where title like '%the-object%'"`,
    "sqlite3 -header -column wiki.db 'select * from pages'",
    "sqlite3 -json wiki.db 'select title from pages where id = 19'",
    "sqlite3 wiki.db .dump | grep the-object",
  ],
  searches: [
    "tail .wiki-searches",
    "grep -n the-object .wiki-searches",
    "sort .wiki-searches | uniq -c",
    "tac .wiki-searches | head -2",
  ],
  hours: [
    "grep the_object timesheet.tsv",
    "cut -f1,3 timesheet.tsv",
    sh`awk -F'\t' '/the_object/ { h += $2 } END { print h, "hours" }' timesheet.tsv`,
    "head -2 timesheet.tsv",
  ],
  inbox: [
    "grep -h ^Subject inbox/*.eml",
    "grep -il the-object inbox/*",
    "cat inbox/0042.eml",
    "rg --no-heading the-object inbox 2>/dev/null | head -5",
  ],
  bookmarks: [
    sh`xmllint --xpath '//link[@tag="reading"]/text()' bookmarks.xml`,
    "xmllint --format bookmarks.xml",
    "grep -o 'Thread on TheObject' bookmarks.xml",
    "rg -l TheObject .",
  ],
  topics: [
    "grep -A1 the-object topics.yml",
    "grep topic: topics.yml",
    "sed -n '4,5p' topics.yml",
    "rg -n -w the-object -g '*.yml' .",
  ],
};

const setups = new Map(Object.entries(PAPERS));

export const lookup: Family = {
  name: "lookup",
  claims: ["Looked up {object}."],
  scenarios: [],
  asides: Object.entries(SEARCHES).flatMap(([paper, commands]) =>
    commands.map((command) => ({
      tool: command.replace(/^cd \S+ && /, "").split(" ")[0] ?? "",
      setup: setups.get(paper) ?? "",
      command,
    })),
  ),
};
