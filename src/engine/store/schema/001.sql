CREATE TABLE datasets (
  key INTEGER PRIMARY KEY,
  name TEXT NOT NULL UNIQUE,
  format TEXT NOT NULL,
  created_at TEXT NOT NULL
) STRICT;

-- Files that belong to no single problem and go back out verbatim.
CREATE TABLE dataset_files (
  dataset INTEGER NOT NULL REFERENCES datasets ON DELETE CASCADE,
  path TEXT NOT NULL,
  blob TEXT NOT NULL,
  PRIMARY KEY (dataset, path)
) STRICT;

CREATE TABLE problems (
  key INTEGER PRIMARY KEY,
  dataset INTEGER NOT NULL REFERENCES datasets ON DELETE CASCADE,
  id TEXT NOT NULL,
  split TEXT NOT NULL,
  position INTEGER NOT NULL,
  text TEXT NOT NULL,
  choices TEXT NOT NULL,
  choice_values TEXT NOT NULL,
  answer TEXT,
  value REAL,
  shapes TEXT NOT NULL,
  goals TEXT NOT NULL,
  image TEXT,
  image_width INTEGER,
  image_height INTEGER,
  pixel_hash TEXT,
  flags TEXT NOT NULL DEFAULT '[]',
  UNIQUE (dataset, split, id)
) STRICT;
CREATE INDEX problems_in_order ON problems (dataset, position);
CREATE INDEX problems_by_id ON problems (dataset, id);
CREATE INDEX problems_by_pixels ON problems (pixel_hash);

-- Apart from problems, so that listing and searching do not page through them.
CREATE TABLE source_records (
  problem INTEGER PRIMARY KEY REFERENCES problems ON DELETE CASCADE,
  format TEXT NOT NULL,
  record TEXT NOT NULL
) STRICT;

CREATE TABLE formalizations (
  problem INTEGER NOT NULL REFERENCES problems ON DELETE CASCADE,
  name TEXT NOT NULL,
  origin TEXT NOT NULL CHECK (origin IN ('person', 'file', 'run')),
  origin_name TEXT NOT NULL,
  revision INTEGER NOT NULL DEFAULT 0,
  flags TEXT NOT NULL DEFAULT '[]',
  content TEXT NOT NULL,
  PRIMARY KEY (problem, name)
) STRICT;

CREATE TABLE revisions (
  key INTEGER PRIMARY KEY AUTOINCREMENT,
  problem INTEGER NOT NULL REFERENCES problems ON DELETE CASCADE,
  edit_id TEXT NOT NULL UNIQUE,
  kind TEXT NOT NULL,
  label TEXT NOT NULL,
  author TEXT NOT NULL,
  created_at TEXT NOT NULL,
  content TEXT NOT NULL
) STRICT;
CREATE INDEX revisions_by_problem ON revisions (problem, key);

CREATE TABLE jobs (
  key INTEGER PRIMARY KEY AUTOINCREMENT,
  kind TEXT NOT NULL,
  config TEXT NOT NULL,
  status TEXT NOT NULL,
  done INTEGER NOT NULL DEFAULT 0,
  total INTEGER NOT NULL DEFAULT 0,
  message TEXT NOT NULL DEFAULT '',
  result TEXT,
  owner_pid INTEGER,
  heartbeat INTEGER NOT NULL DEFAULT 0,
  cancel_requested INTEGER NOT NULL DEFAULT 0,
  created_at TEXT NOT NULL,
  finished_at TEXT
) STRICT;

-- A row is made when the run starts, which pins its input; it is pending until it has an outcome.
CREATE TABLE run_rows (
  run INTEGER NOT NULL REFERENCES jobs ON DELETE CASCADE,
  problem INTEGER NOT NULL REFERENCES problems ON DELETE CASCADE,
  revision INTEGER NOT NULL,
  outcome TEXT,
  value REAL,
  ms REAL,
  result TEXT,
  PRIMARY KEY (run, problem)
) STRICT;
CREATE INDEX run_rows_by_problem ON run_rows (problem, run);

-- What exports have written, so that a later one replaces its own files and nobody else's.
CREATE TABLE exported_files (
  dataset INTEGER NOT NULL REFERENCES datasets ON DELETE CASCADE,
  folder TEXT NOT NULL,
  path TEXT NOT NULL,
  hash TEXT NOT NULL,
  PRIMARY KEY (dataset, folder, path, hash)
) STRICT, WITHOUT ROWID;

CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;
