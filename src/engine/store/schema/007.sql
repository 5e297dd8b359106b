-- Who typed a change or had a machine make it, and so can undo it; and who made each of its lines, and why.
ALTER TABLE revisions ADD COLUMN person TEXT NOT NULL DEFAULT '';
ALTER TABLE revisions ADD COLUMN credits TEXT;
-- Earlier labels name the person. A merge held other people's work, so nobody may undo it.
UPDATE revisions SET person = CASE
  WHEN author = 'cleaning' AND label GLOB '* (accepted by *)' THEN substr(substr(label, 1, length(label) - 1), instr(label, ' (accepted by ') + 14)
  WHEN author = 'cleaning' AND label GLOB '* (in bulk, for *)' THEN substr(substr(label, 1, length(label) - 1), instr(label, ' (in bulk, for ') + 15)
  WHEN author IN ('cleaning', 'diagram parser') OR label GLOB 'Merge *''s change*' OR label GLOB 'Settle the conflict with *'
    OR label GLOB '* change from elsewhere' THEN ''
  ELSE author END;

-- Who made a shared version's lines, and the source that it has taken into account, where that is not the current one.
ALTER TABLE shared_versions ADD COLUMN credits TEXT NOT NULL DEFAULT '[]';
ALTER TABLE shared_versions ADD COLUMN source TEXT;

-- A file of changes finds its data set by any name that it has had.
CREATE TABLE former_names (
  dataset INTEGER NOT NULL REFERENCES datasets ON DELETE CASCADE,
  name TEXT NOT NULL,
  PRIMARY KEY (dataset, name)
) STRICT, WITHOUT ROWID;
CREATE TRIGGER keep_former_name AFTER UPDATE OF name ON datasets
  BEGIN INSERT OR IGNORE INTO former_names VALUES (old.key, old.name); END;

-- The text and clauses whose numbers a program counts, so that it can follow later edits.
ALTER TABLE problems ADD COLUMN program_basis TEXT;
-- Findings also rest on the program and on what the diagram parser read.
CREATE TRIGGER audit_after_program_edit AFTER UPDATE OF program, program_basis ON problems
  BEGIN UPDATE audits SET edited = 1 WHERE problem = new.key; END;
CREATE INDEX problems_by_image ON problems (image);
CREATE TRIGGER audit_after_reading AFTER INSERT ON readings
  BEGIN UPDATE audits SET edited = 1 WHERE problem IN (SELECT key FROM problems WHERE image = new.image); END;

-- The gaps in a problem's account, as its audit found them. The count is null while the diagram has not been read.
ALTER TABLE audits ADD COLUMN gap_count INTEGER;
ALTER TABLE audits ADD COLUMN gaps TEXT NOT NULL DEFAULT '[]';
CREATE INDEX audits_accounted ON audits (dataset, code, gap_count, edited) WHERE gap_count IS NOT NULL AND NOT edited;

-- A random sample of a release, and the marks that reviewers gave its problems. Both know a problem by its name.
CREATE TABLE sign_offs (
  dataset INTEGER NOT NULL REFERENCES datasets ON DELETE CASCADE,
  id TEXT NOT NULL,
  created_at TEXT NOT NULL,
  draw TEXT NOT NULL,
  population TEXT NOT NULL,
  PRIMARY KEY (dataset, id)
) STRICT;
CREATE TABLE judgements (
  dataset INTEGER NOT NULL,
  sign_off TEXT NOT NULL,
  id TEXT NOT NULL,
  name TEXT NOT NULL,
  state TEXT NOT NULL,
  faulty INTEGER NOT NULL,
  author TEXT NOT NULL,
  created_at TEXT NOT NULL,
  undone INTEGER NOT NULL,
  PRIMARY KEY (dataset, sign_off, id),
  FOREIGN KEY (dataset, sign_off) REFERENCES sign_offs ON DELETE CASCADE
) STRICT, WITHOUT ROWID;

-- What a variant records of its original, as JSON. One that was made here also has its original's key, which no edit
-- changes, and a record of its drawing.
ALTER TABLE problems ADD COLUMN variant TEXT;
ALTER TABLE problems ADD COLUMN original INTEGER;
ALTER TABLE problems ADD COLUMN drawing TEXT;
CREATE INDEX problems_varied ON problems (dataset, original) WHERE variant IS NOT NULL;

-- The originals that a job is to vary. `made` is null until their turn, and `reason` says why there are too few.
CREATE TABLE vary_rows (
  job INTEGER NOT NULL REFERENCES jobs ON DELETE CASCADE,
  place INTEGER NOT NULL,
  original INTEGER NOT NULL,
  made INTEGER,
  reason TEXT,
  failed INTEGER NOT NULL DEFAULT 0,
  PRIMARY KEY (job, place)
) STRICT, WITHOUT ROWID;
