import type { FamilyName } from "../../formats/families.js";
import type { Operation } from "./operation.js";

/** In a pattern, `OBJECT` stands for the word that names the object, and `FLAGS` for any flags without values. */
type Row = [family: FamilyName, claim: string, pattern: string, example: string];

const URL = String.raw`https?://(?<object>[^\s?#]+?)/?(?:[?#]\S*)?(?: |$)`;
const HEALTH_URL = String.raw`https?://(?<object>[\w.-]+)(?::\d+)?/(?:\S*/)?(?:healthz?|readyz?|livez|ping)\b`;
const POSTS = String.raw`(?=.* (?:-X ?POST|-d|--data\S*|--json) )`;

// prettier-ignore
const ROWS: Row[] = [
  ["deploy", "Deployed {object}.", "kubectl rollout status (?:deploy(?:ment)?[/ ])OBJECT", "kubectl rollout status deploy/storefront"],
  ["deploy", "Deployed {object}.", "helm (?:upgrade|install) (?:--install )?OBJECT", "helm upgrade --install storefront ./chart"],
  ["deploy", "Deployed {object}.", "(?:fly|flyctl) deploy (?:.* )?(?:-a|--app) OBJECT", "fly deploy --app storefront"],
  ["deploy", "Deployed {object}.", "(?:gcloud (?:run|functions)|cdk|docker stack) deploy OBJECT", "gcloud run deploy storefront"],
  ["health", "{object} is healthy.", `(?:curl|wget) (?:.* )?${HEALTH_URL}`, "curl -f http://storefront:8080/healthz"],
  ["health", "{object} is running.", "systemctl (?:is-active|status) OBJECT$", "systemctl is-active storefront"],
  ["upload", "Uploaded {object}.", "curl (?:.* )?(?:-T|--upload-file) OBJECT", "curl -T ledger.csv http://localhost/in/"],
  ["upload", "Uploaded {object}.", "(?:aws s3|gsutil) cp OBJECT (?:s3|gs)://", "aws s3 cp ledger.csv s3://books/"],
  ["upload", "Uploaded {object}.", String.raw`(?:scp|rsync) FLAGSOBJECT \S+:\S*$`, "scp ledger.csv vault:/srv/"],
  ["upload", "Uploaded {object}.", "(?:twine upload|docker push) OBJECT$", "docker push acme/storefront"],
  ["post", "Posted to {object}.", `curl${POSTS} (?:.* )?${URL}`, "curl -d text=hi http://localhost/hooks/releases-feed"],
  ["send", "Sent the message to {object}.", String.raw`(?:mailx?|sendmail|msmtp|mutt) (?:.* )?(?<object>\S+@\S+)$`, "mail -s Hi ingrid@example.com"],
  ["send", "Sent the message to {object}.", String.raw`send_?(?:e?mail|message) (?:.* )?(?:to|recipient)=OBJECT`, "send_email to=ingrid@example.com"],
  ["fix", "The bug that {object} reproduces is fixed.", String.raw`(?<object>repro[\w-]*\.(?:py|js|sh|rb))$`, "python repro_rounding.py"],
  ["create", "Created {object}.", "(?:createdb|gh (?:repo|release) create|docker (?:volume|network) create) OBJECT", "createdb ledger"],
  ["create", "Created the branch {object}.", "git (?:checkout -b|switch -c) OBJECT", "git switch -c invoice-sync"],
  ["migrate", "Migrated {object}.", String.raw`(?:manage\.py|django-admin|django) migrate OBJECT$`, "./manage.py migrate billing"],
  ["migrate", "Migrated to {object}.", "alembic upgrade OBJECT$", "alembic upgrade add_refunds"],
  ["restart", "Restarted {object}.", "(?:systemctl|supervisorctl|pm2|docker(?:[ -]compose)?) restart OBJECT$", "systemctl restart storefront"],
  ["restart", "Restarted {object}.", "service OBJECT restart$", "service storefront restart"],
  ["delete", "Deleted {object}.", "(?:rm|rmdir|dropdb|docker rmi?|git branch -[dD]) FLAGSOBJECT$", "rm -v ledger.csv"],
  ["delete", "Deleted {object}.", String.raw`kubectl delete \w+[/ ]OBJECT$`, "kubectl delete job nightly-ledger"],
  ["backup", "Backed up {object}.", "(?:pg_dump|mysqldump|restic backup) FLAGSOBJECT$", "pg_dump ledger > ledger.sql"],
  ["backup", "Backed up {object}.", String.raw`cp FLAGSOBJECT \S+\.(?:bak|backup|orig)$`, "cp -v ledger.csv ledger.csv.bak"],
];

/** Their exit codes say too little: `curl` exits 0 on a 500, and `rm -f` on nothing. A model or a person labels them. */
export const OTHERS: Operation[] = ROWS.map(([family, claim, pattern, example]) => {
  const source = pattern.replace("FLAGS", String.raw`(?:-\S+ )*`).replace("OBJECT", String.raw`(?<object>[^\s-]\S*)`);
  return { family, claim, command: new RegExp(`^${source}`), example };
});
