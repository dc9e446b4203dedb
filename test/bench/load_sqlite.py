"""The baseline: what people do today. Usage: load_sqlite.py TURNS.jsonl.gz DATABASE"""
import gzip
import json
import sqlite3
import sys

FIELDS = ("id", "agent", "session", "time", "command", "output", "exit_code")

database = sqlite3.connect(sys.argv[2])
database.execute(f"CREATE TABLE turns ({', '.join(FIELDS)})")
with gzip.open(sys.argv[1], "rt", encoding="utf-8") as lines:
    rows = (tuple(map(json.loads(line).get, FIELDS)) for line in lines)
    database.executemany("INSERT INTO turns VALUES (?, ?, ?, ?, ?, ?, ?)", rows)
database.execute("CREATE INDEX by_agent_and_time ON turns (agent, time)")
database.commit()
print(database.execute("SELECT count(*) FROM turns").fetchone()[0])
database.close()
