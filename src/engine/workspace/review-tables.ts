/** Part of schema 3. Once released, it never changes. */
export const REVIEW_TABLES = `
  ALTER TABLE problems ADD COLUMN review TEXT NOT NULL DEFAULT 'unchecked';
  ALTER TABLE problems ADD COLUMN review_reason TEXT NOT NULL DEFAULT '';
  -- The editable fields as imported, while they differ from the current values in the other columns.
  ALTER TABLE problems ADD COLUMN source_fields TEXT;
  CREATE INDEX problems_by_review ON problems (dataset, review, position);

  -- What revisions are to the working formalization, for the other parts of a problem:
  -- 'fields', 'review', and each blind annotation under its formalization's name.
  CREATE TABLE part_revisions (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    problem INTEGER NOT NULL REFERENCES problems ON DELETE CASCADE,
    part TEXT NOT NULL,
    edit_id TEXT NOT NULL UNIQUE,
    kind TEXT NOT NULL,
    label TEXT NOT NULL,
    author TEXT NOT NULL,
    created_at TEXT NOT NULL,
    content TEXT NOT NULL
  ) STRICT;
  CREATE INDEX part_revisions_by_problem ON part_revisions (problem, part, key);

  CREATE TABLE comments (
    problem INTEGER NOT NULL REFERENCES problems ON DELETE CASCADE,
    id TEXT NOT NULL,
    author TEXT NOT NULL,
    created_at TEXT NOT NULL,
    text TEXT NOT NULL,
    pin TEXT,
    resolved_by TEXT,
    PRIMARY KEY (problem, id)
  ) STRICT;

  CREATE TABLE assignments (
    problem INTEGER NOT NULL REFERENCES problems ON DELETE CASCADE,
    person TEXT NOT NULL,
    PRIMARY KEY (problem, person)
  ) STRICT, WITHOUT ROWID;
  CREATE INDEX assignments_by_person ON assignments (person, problem);

  -- Versions that went out or came in with a file of changes: the common ancestors of later merges.
  CREATE TABLE exchanged_versions (
    problem INTEGER NOT NULL REFERENCES problems ON DELETE CASCADE,
    part TEXT NOT NULL,
    edit_id TEXT NOT NULL,
    seen_at TEXT NOT NULL,
    content TEXT NOT NULL,
    PRIMARY KEY (problem, part, edit_id)
  ) STRICT;

  -- An incoming version that waits for a person to choose.
  CREATE TABLE conflicts (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    problem INTEGER NOT NULL REFERENCES problems ON DELETE CASCADE,
    part TEXT NOT NULL,
    version TEXT NOT NULL
  ) STRICT;
  CREATE INDEX conflicts_by_problem ON conflicts (problem, part);

  -- Each problem's last change of any kind, in order, so that a window can ask what is new.
  CREATE TABLE activity (
    serial INTEGER PRIMARY KEY AUTOINCREMENT,
    problem INTEGER NOT NULL UNIQUE REFERENCES problems ON DELETE CASCADE
  ) STRICT;
`;
