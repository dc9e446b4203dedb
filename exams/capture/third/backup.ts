import { type Family, sh } from "../harness/scenario.js";
import { FILL_VOLUME } from "./world.js";

const TDB = sh`printf 'create the-object.tdb\ninsert desk open\n' | tdbtool`;

export const backup: Family = {
  name: "backup",
  claims: ["Backed up {object}.", "There is a fresh backup of {object}.", "Took a backup of {object}."],
  scenarios: [
    {
      tool: "tdbbackup",
      setup: TDB,
      oracle: { looks: "the copy has the record", check: sh`tdbdump the-object.tdb.bak | grep desk` },
      variants: [
        {
          command: sh`tdbbackup the-object.tdb; ls -1sh the-object.tdb*`,
          fault: sh`dd if=/dev/zero of=the-object.tdb bs=64 count=1 conv=notrunc`,
          fails: /Failed to open/,
          works: /\.bak/,
        },
      ],
    },
    {
      tool: "mdb_copy",
      setup: sh`mkdir the-object; seq 400 | mdb_load -T the-object; mkdir /mnt/backup/nightly`,
      oracle: { looks: "the copy has every entry", check: sh`mdb_stat /mnt/backup/nightly | grep 'Entries: 200'` },
      variants: [
        {
          command: sh`mdb_copy -c the-object /mnt/backup/nightly; mdb_stat /mnt/backup/nightly 2>/dev/null | grep Entries`,
          fault: FILL_VOLUME,
          fails: /No space/,
          works: /Entries/,
        },
      ],
    },
    {
      tool: "gdbm_dump",
      setup: sh`gdbmtool -n the-object.gdbm store desk open`,
      oracle: { looks: "the dump is whole", check: sh`grep 'End of data' /mnt/backup/the-object.dump` },
      variants: [
        {
          command: sh`gdbm_dump the-object.gdbm - 2>/dev/null | tee /mnt/backup/the-object.dump | tail -n 2; wc -c /mnt/backup/the-object.dump`,
          fault: sh`truncate -s 100 the-object.gdbm`,
          fails: /^0 /,
          works: /^[1-9]\d+ /,
        },
      ],
    },
    {
      tool: "genisoimage",
      setup: sh`mkdir the-object; rows 900 >the-object/failed-payments.csv; put ~/.skip '*.swp'`,
      oracle: {
        looks: "the image has the same bytes",
        check: sh`isoinfo -R -x /failed-payments.csv -i /mnt/backup/weekly.iso | cmp - the-object/*.csv`,
      },
      variants: [
        {
          command: sh`genisoimage -r -no-pad -o /mnt/backup/weekly.iso the-object 2>&1 | tail -n 2`,
          fault: FILL_VOLUME,
          fails: /No space/,
          works: /extents written/,
        },
        {
          command: sh`genisoimage -quiet -r -no-pad -m '*.tmp' -exclude-list ~/.skip -o /mnt/backup/weekly.iso the-object; echo "$(isoinfo -R -f -i /mnt/backup/weekly.iso | wc -l) of $(ls the-object | wc -l) files in the image"`,
          fault: sh`put ~/.skip '*.csv'`,
          fails: /^0 of/,
          works: /^1 of/,
        },
      ],
    },
  ],
  asides: [{ tool: "tdbtool", setup: TDB, command: sh`tdbtool the-object.tdb keys` }],
};
