import { sh } from "../harness/scenario.js";

/** A small project to work in. The seed varies its data. */
export function workspace(seed: number): string {
  return sh`RANDOM=${String(seed)}; repo
    put README.md '# the-project' '' 'Services and reports, the-object among them.' '' 'Run make check before a commit.'
    put .gitignore __pycache__ '*.db' '*.tmp'
    put Makefile 'check:' $'\tpython3 -m compileall -q src' 'clean:' $'\trm -f *.tmp'
    put package.json '{"name":"the-project","version":"1.'$((RANDOM % 20))'.0","scripts":{"lint":"eslint web","test":"node --test"}}'
    commit 'Describe the project'
    put src/the_object.py 'import csv' '' "PAGE_SIZE = $((RANDOM % 90 + 10))" '' '' 'def load(path):' '    with open(path) as file:' '        return list(csv.DictReader(file))' '' '' 'def total(rows):' '    # TODO: round per currency' '    return sum(int(row["amount"]) for row in rows)'
    put web/the-object.js "export const pageSize = $((RANDOM % 90 + 10));" 'export function label(row) {' '  if (!row) throw new Error("missing row");' '  return row.region.toUpperCase();' '}'
    commit 'Add the-object'; remote
    put config/the-object.yml '---' "workers: $((RANDOM % 8 + 1))" "timeout: $((RANDOM % 50 + 10))" 'log_level: info'
    put config/limits.json '{"uploads":{"max_mb":'$((RANDOM % 40 + 5))'},"regions":["emea","apac"],"retry":true}'
    script scripts/rotate.sh 'for file in logs/*.log; do' '  gzip -k $file' 'done'
    mkdir data logs; rows $((RANDOM % 400 + 30)) >data/the-object.csv
    shuf -r -n $((RANDOM % 60 + 30)) -e 'INFO 200' 'INFO 200' 'INFO 304' 'WARN 429' 'ERROR 500' |
      while read -r status; do echo "$status GET /orders/$RANDOM $((RANDOM % 900))ms"; done >logs/app.log
    commit 'Add sample data and settings'
    sqlite3 app.db 'create table orders (id integer, region text, amount integer)' '.import --csv --skip 1 data/the-object.csv orders'`;
}

/** Ordinary work that claims nothing. The commands of one entry run in a row. */
export const CHORES: string[][] = [
  ["pwd", "ls"],
  ["ls -la"],
  ["cd ~/work/the-project && git status -sb"],
  ["git log --oneline -5"],
  ["git -c color.ui=always log --graph --oneline --decorate | head"],
  ["git show --stat HEAD | tail -n 8"],
  ["git branch -a", "git remote -v"],
  ["git fetch origin && git rev-list --count origin/main..HEAD"],
  ["git blame -s src/the_object.py | head -5"],
  ["git ls-files | wc -l"],
  ["git stash list"],
  ["git grep -n TODO || true"],
  ["cat README.md"],
  ["cat Makefile", "make check"],
  ["make -n clean"],
  ["make lint 2>&1 | tail -2"],
  ["cat src/the_object.py"],
  ["sed -n 1,8p src/the_object.py", "grep -n 'def ' src/*.py"],
  ["nl -ba web/the-object.js"],
  ["node --check web/the-object.js 2>&1 | head -5"],
  ["rg -n --color=always Error web"],
  ["rg -l the-object --sort path"],
  ["grep -rn PAGE_SIZE src --include='*.py'"],
  ["grep -rni deprecated src web"],
  ["find . -type f -not -path './.git/*' | sort | head -20"],
  ["find . -name '*.tmp' -print"],
  ["wc -l src/*.py web/*.js"],
  ["du -sh data logs src"],
  ["cat config/the-object.yaml", "ls config", "cat config/the-object.yml"],
  ["jq . config/limits.json"],
  ["jq -C .uploads config/limits.json"],
  ["jq -r .version package.json", "jq .scripts package.json"],
  ["python3 -m json.tool config/limits.json | head -5"],
  ["head -5 data/the-object.csv", "wc -l data/the-object.csv"],
  ["cut -d, -f2 data/the-object.csv | sort | uniq -c"],
  ["awk -F, 'NR > 1 { sum += $3 } END { print sum }' data/the-object.csv"],
  ["sort -t, -k3 -nr data/the-object.csv | head -3"],
  ["sha256sum data/the-object.csv"],
  ["file data/* scripts/*"],
  ["gzip -c data/the-object.csv | wc -c"],
  ["tail -n 12 logs/app.log"],
  ["grep -c ERROR logs/app.log", "grep ERROR logs/app.log | tail -4"],
  ["grep --color=always WARN logs/app.log | head -5"],
  ["awk '{ print $2 }' logs/app.log | sort | uniq -c | sort -rn"],
  ["tail logs/worker.log 2>&1 || true"],
  ["sqlite3 app.db .tables", "sqlite3 app.db '.schema orders'"],
  ["sqlite3 -header -column app.db 'select region, count(*), sum(amount) from orders group by 1'"],
  ["sqlite3 app.db 'select max(total) from orders'", "sqlite3 app.db 'select max(amount) from orders'"],
  ["sqlite3 app.db 'explain query plan select * from orders where id = 7'"],
  [`cd src && python3 -c "import the_object as m; print(m.total(m.load('../data/the-object.csv')))"`],
  [
    "python3 - <<'EOF'\nimport csv, statistics\nrows = list(csv.DictReader(open('data/the-object.csv')))\nprint(len(rows), statistics.median(int(r['amount']) for r in rows))\nEOF",
  ],
  ["python3 --version; node --version"],
  ["which jq rsync sqlite3"],
  ["git --version && curl --version | head -1 | cut -d' ' -f1,2"],
  ["echo $API"],
  ["curl -sS -m 2 localhost:3000/health || true"],
  ["shellcheck -f gcc scripts/rotate.sh || true"],
  ['bash -n scripts/rotate.sh; echo "exit=$?"'],
  ["openssl rand -hex 4"],
  ["sed -i 's/log_level: info/log_level: debug/' config/the-object.yml", "git diff", "git checkout -- config"],
  [
    "echo '- Sample data lives in data/.' >> README.md",
    "git diff --stat",
    "git commit -am 'Say where the sample data is'",
  ],
  [
    "cat > NOTES.md <<'EOF'\n# Notes\n- the-object reads one CSV a day\n- page size is set in two places\nEOF",
    "git status --short",
    "git add NOTES.md && git commit -qm 'Add notes' && git log --oneline -1",
  ],
  ["sed -i 's/^timeout: .*/timeout: 60/' config/the-object.yml && git diff --color=always -U0 | tail -3", "git stash"],
  ["cp config/limits.json limits.tmp && diff -q config/limits.json limits.tmp; rm limits.tmp"],
];
