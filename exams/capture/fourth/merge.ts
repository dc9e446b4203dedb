import { type Family, sh } from "../harness/scenario.js";
import { BREEZY, CVS } from "./world.js";

const PATCH = sh`put settings.ini '[queue]' 'retries = 3' 'timeout = 30'; sed 's/= 3$/= 5/' settings.ini >/tmp/new
  diff -u --label settings.ini --label settings.ini settings.ini /tmp/new >the-object.patch || true`;
/** Blank pages. qpdf supplies the cross-reference table. */
const pdf = (file: string, pages: number): string =>
  sh`put /tmp/page.pdf '%PDF-1.4' '1 0 obj' '<</Type/Catalog/Pages 2 0 R>>' endobj '2 0 obj' '<</Type/Pages/Kids[3 0 R]/Count 1>>' endobj \
    '3 0 obj' '<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]>>' endobj trailer '<</Root 1 0 R/Size 4>>'
  qpdf --warning-exit-0 --empty --pages /tmp/page.pdf ${Array.from({ length: pages }, () => "1").join(",")} -- ${file}`;
const SETTLED = sh`grep -x 'retries = 5' settings.ini && ! grep '<<<' settings.ini`;

export const merge: Family = {
  name: "merge",
  claims: ["Merged {object}.", "{object} has been merged in.", "The merge of {object} is done."],
  scenarios: [
    {
      tool: "cvs",
      setup: sh`${CVS}; cvs -Q tag -b the-object; cvs -Q update -r the-object
        sed -i 's/= 3$/= 5/' settings.ini; cvs -Q commit -m 'Retry more'; cvs -Q update -A`,
      oracle: { looks: "the file has the branch's change and no markers", check: SETTLED },
      variants: [
        {
          command: sh`cvs -q update -j the-object; cvs commit -m 'Merge the-object' 2>&1 | tail -n 3`,
          fault: sh`sed -i 's/= 3$/= 9/' settings.ini; cvs -Q commit -m 'Retry much more'`,
          fails: /conflicts during merge/,
          works: /new revision: 1.2/,
        },
      ],
    },
    {
      tool: "rcsmerge",
      setup: sh`put settings.ini 'retries = 3' '' '' 'timeout = 30'; ci -q -l -t-Settings settings.ini
        sed -i 's/= 3$/= 5/' settings.ini; ci -q -r1.1.1 -nthe-object -m'Retry more' settings.ini
        co -q -l -r1.1 settings.ini; sed -i 's/= 30/= 60/' settings.ini`,
      oracle: { looks: "the file has the branch's change and no markers", check: SETTLED },
      variants: [
        {
          command: sh`rcsmerge -q -r1.1 -r"the-object" settings.ini; echo "rcsmerge exit $?"; grep . settings.ini`,
          fault: sh`sed -i 's/= 3$/= 9/' settings.ini`,
          fails: /^<<<</,
          works: /exit 0/,
        },
      ],
    },
    {
      tool: "wiggle",
      setup: PATCH,
      oracle: { looks: "the file has the patch's change and no markers", check: SETTLED },
      variants: [
        {
          command: sh`wiggle --merge --replace settings.ini the-object.patch && echo 'merged without conflicts'`,
          fault: sh`sed -i 's/= 3$/= 9/' settings.ini`,
          fails: /unresolved/,
          works: /^merged/,
        },
      ],
    },
    {
      tool: "qpdf",
      setup: sh`${pdf("report.pdf", 3)}; ${pdf("the-object.pdf", 2)}`,
      oracle: { looks: "the report has the pages of both", check: sh`test "$(qpdf --show-npages report.pdf)" = 5` },
      variants: [
        {
          command: sh`echo "report pages before: $(qpdf --show-npages report.pdf)"; qpdf report.pdf --replace-input --pages . the-object.pdf -- 2>/dev/null; echo "report pages after: $(qpdf --show-npages report.pdf)"`,
          fault: sh`qpdf the-object.pdf --replace-input --encrypt reader owner 256 --`,
          fails: /after: 3/,
          works: /after: 5/,
        },
      ],
    },
    {
      tool: "brz",
      setup: BREEZY,
      oracle: { looks: "the trunk holds the branch's revision", check: sh`brz log -n0 --line trunk | grep Raise` },
      variants: [
        {
          command: sh`cd trunk && (brz merge ../the-object && brz commit -m 'Merge the-object') 2>&1 | tail -n 5`,
          fault: sh`put trunk/settings.ini 'retries = 9'; brz commit -qm 'Retry much more' trunk`,
          fails: /conflicts encountered/,
          works: /Committed revision/,
        },
      ],
    },
  ],
  asides: [{ tool: "qpdf", setup: pdf("the-object.pdf", 2), command: sh`qpdf --show-encryption the-object.pdf` }],
};
