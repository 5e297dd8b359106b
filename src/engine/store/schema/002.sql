CREATE TABLE endpoints (name TEXT PRIMARY KEY, profile TEXT NOT NULL) STRICT;

-- Images that can go to a model without being turned or put on white.
CREATE TABLE plain_images (hash TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;

CREATE TABLE policies (name TEXT PRIMARY KEY, text TEXT NOT NULL, origin TEXT NOT NULL, created_at TEXT NOT NULL) STRICT;

-- Every finished call. A job replays its own; other jobs take only the reusable ones, which makes this the cache too.
CREATE TABLE calls (
  job INTEGER NOT NULL REFERENCES jobs ON DELETE CASCADE,
  hash TEXT NOT NULL,
  reusable INTEGER NOT NULL,
  record TEXT NOT NULL,
  PRIMARY KEY (hash, job)
) STRICT;

CREATE TABLE ratings (
  run INTEGER NOT NULL REFERENCES jobs ON DELETE CASCADE,
  problem INTEGER NOT NULL REFERENCES problems ON DELETE CASCADE,
  author TEXT NOT NULL,
  failed_criteria TEXT NOT NULL,
  PRIMARY KEY (run, problem, author)
) STRICT;

CREATE TABLE evolution_steps (
  run INTEGER NOT NULL REFERENCES jobs ON DELETE CASCADE,
  iteration INTEGER NOT NULL,
  step TEXT NOT NULL,
  PRIMARY KEY (run, iteration)
) STRICT;

ALTER TABLE jobs ADD COLUMN ms_left INTEGER;
ALTER TABLE jobs ADD COLUMN calls INTEGER NOT NULL DEFAULT 0;
ALTER TABLE jobs ADD COLUMN cached_calls INTEGER NOT NULL DEFAULT 0;
ALTER TABLE jobs ADD COLUMN prompt_tokens INTEGER NOT NULL DEFAULT 0;
ALTER TABLE jobs ADD COLUMN completion_tokens INTEGER NOT NULL DEFAULT 0;
