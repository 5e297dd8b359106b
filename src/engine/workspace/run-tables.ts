const isKeyed = (row: string): string => `(${row}.result ->> 'expected' IS NOT NULL)`;

const COUNT_NEW = `INSERT INTO run_counts SELECT new.run, new.outcome, 1, ${isKeyed('new')} WHERE new.outcome IS NOT NULL
  ON CONFLICT DO UPDATE SET problems = problems + 1, keyed = keyed + excluded.keyed;`;
const DISCOUNT_OLD = `UPDATE run_counts SET problems = problems - 1, keyed = keyed - ${isKeyed('old')}
  WHERE run = old.run AND outcome = old.outcome;`;

/** Part of schema 3. Once released, it never changes. */
export const RUN_TABLES = `
  -- Kept by triggers, so that a list of runs reads none of their rows. "keyed" counts those whose problem has a key.
  CREATE TABLE run_counts (
    run INTEGER NOT NULL REFERENCES jobs ON DELETE CASCADE,
    outcome TEXT NOT NULL,
    problems INTEGER NOT NULL,
    keyed INTEGER NOT NULL,
    PRIMARY KEY (run, outcome)
  ) STRICT, WITHOUT ROWID;
  INSERT INTO run_counts SELECT run, outcome, count(*), sum(${isKeyed('r')}) FROM run_rows r
    WHERE outcome IS NOT NULL GROUP BY run, outcome;

  CREATE TRIGGER count_new_row AFTER INSERT ON run_rows WHEN new.outcome IS NOT NULL BEGIN ${COUNT_NEW} END;
  CREATE TRIGGER count_changed_row AFTER UPDATE OF outcome, result ON run_rows BEGIN ${DISCOUNT_OLD} ${COUNT_NEW} END;
  CREATE TRIGGER count_removed_row AFTER DELETE ON run_rows BEGIN ${DISCOUNT_OLD} END;

  -- A large run gets its rows in several transactions. These lists of problems still wait for theirs.
  CREATE TABLE unpinned_rows (
    key INTEGER PRIMARY KEY,
    run INTEGER NOT NULL REFERENCES jobs ON DELETE CASCADE,
    problems TEXT NOT NULL
  ) STRICT;
`;
