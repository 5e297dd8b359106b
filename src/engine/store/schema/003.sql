-- What the diagram parser saw. A reading by other weights or rules than today's is made again.
CREATE TABLE readings (image TEXT PRIMARY KEY, parser TEXT NOT NULL, reading TEXT NOT NULL) STRICT;

CREATE TABLE unfinished_imports (
  dataset INTEGER NOT NULL REFERENCES datasets ON DELETE CASCADE,
  forms TEXT NOT NULL,
  token TEXT NOT NULL,
  owner_pid INTEGER NOT NULL,
  heartbeat INTEGER NOT NULL,
  PRIMARY KEY (dataset, forms)
) STRICT;

CREATE VIEW whole_datasets AS
  SELECT * FROM datasets WHERE key NOT IN (SELECT dataset FROM unfinished_imports WHERE forms = 'source');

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

-- One row for each audited problem. "inputs" is a hash of all that its findings rest on.
CREATE TABLE audits (
  problem INTEGER PRIMARY KEY REFERENCES problems ON DELETE CASCADE,
  dataset INTEGER NOT NULL,
  inputs TEXT NOT NULL,
  edited INTEGER NOT NULL DEFAULT 0,
  suspicion REAL NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX audits_by_suspicion ON audits (dataset, suspicion DESC, problem);
CREATE INDEX audits_edited ON audits (problem) WHERE edited;

-- Whichever process edits a problem, the next look at findings knows what to check again.
CREATE TRIGGER audit_after_first_edit AFTER INSERT ON formalizations WHEN new.name = 'working'
  BEGIN UPDATE audits SET edited = 1 WHERE problem = new.problem; END;
CREATE TRIGGER audit_after_edit AFTER UPDATE OF content ON formalizations WHEN new.name IN ('working', 'source')
  BEGIN UPDATE audits SET edited = 1 WHERE problem = new.problem; END;
CREATE TRIGGER audit_after_field_edit AFTER UPDATE OF text, choices, choice_values, answer, value, split, image ON problems
  BEGIN UPDATE audits SET edited = 1 WHERE problem = new.key; END;

-- "code" is a hash of the kind and the evidence: it names a finding for as long as those stay the same.
CREATE TABLE findings (
  problem INTEGER NOT NULL REFERENCES problems ON DELETE CASCADE,
  code TEXT NOT NULL,
  kind TEXT NOT NULL,
  severity TEXT NOT NULL CHECK (severity IN ('error', 'warning', 'note')),
  weight REAL NOT NULL,
  message TEXT NOT NULL,
  literals TEXT NOT NULL,
  points TEXT NOT NULL,
  PRIMARY KEY (problem, code)
) STRICT;
CREATE INDEX findings_by_kind ON findings (kind, problem, code, severity);
CREATE INDEX findings_by_severity ON findings (severity, problem, code);

CREATE TABLE dismissals (
  problem INTEGER NOT NULL REFERENCES problems ON DELETE CASCADE,
  code TEXT NOT NULL,
  reason TEXT NOT NULL,
  author TEXT NOT NULL,
  created_at TEXT NOT NULL,
  PRIMARY KEY (problem, code)
) STRICT, WITHOUT ROWID;

CREATE VIEW open_findings AS SELECT * FROM findings f
  WHERE NOT EXISTS (SELECT 1 FROM dismissals d WHERE d.problem = f.problem AND d.code = f.code);

-- Problems with the same family are twins in that relation. Most families have one member.
CREATE TABLE twins (
  problem INTEGER NOT NULL REFERENCES problems ON DELETE CASCADE,
  relation TEXT NOT NULL CHECK (relation IN ('problem', 'diagram', 'text', 'literals')),
  family TEXT NOT NULL,
  PRIMARY KEY (problem, relation)
) STRICT, WITHOUT ROWID;
CREATE INDEX twins_by_family ON twins (relation, family, problem);

-- Pictures that look alike share the family of the first one seen. Only that one is put in buckets.
CREATE TABLE picture_prints (
  pixel_hash TEXT PRIMARY KEY,
  image TEXT NOT NULL,
  family TEXT NOT NULL,
  print BLOB NOT NULL
) STRICT;
CREATE TABLE picture_buckets (
  bucket INTEGER NOT NULL,
  pixel_hash TEXT NOT NULL,
  PRIMARY KEY (bucket, pixel_hash)
) STRICT, WITHOUT ROWID;

-- The edits that a bulk fix made, so that they can be undone as one.
CREATE TABLE bulk_edits (
  job INTEGER NOT NULL REFERENCES jobs ON DELETE CASCADE,
  problem INTEGER NOT NULL REFERENCES problems ON DELETE CASCADE,
  revision INTEGER NOT NULL,
  PRIMARY KEY (job, problem)
) STRICT, WITHOUT ROWID;
CREATE INDEX bulk_edits_by_problem ON bulk_edits (problem);

-- From its source. An edit that was undone does not count.
ALTER TABLE problems ADD COLUMN differs INTEGER NOT NULL DEFAULT 0;
-- Of the last plain solver run on the problem as it now stands.
ALTER TABLE problems ADD COLUMN last_outcome TEXT;
-- Its audit's suspicion.
ALTER TABLE problems ADD COLUMN priority REAL NOT NULL DEFAULT 0;
UPDATE problems SET differs = (source_fields IS NOT NULL OR EXISTS (
SELECT 1 FROM formalizations w LEFT JOIN formalizations s ON s.problem = w.problem AND s.name = 'source'
WHERE w.problem = problems.key AND w.name = 'working' AND w.content IS NOT s.content
  AND (length(w.content) IS NOT length(s.content) OR EXISTS (
    SELECT fullkey, type, atom FROM json_tree(w.content) EXCEPT SELECT fullkey, type, atom FROM json_tree(s.content))))), last_outcome = (
SELECT r.outcome FROM run_rows r CROSS JOIN jobs j ON j.key = r.run
WHERE r.problem = problems.key AND r.outcome IS NOT NULL AND j.kind = 'solve' AND j.config ->> 'forms' = 'working'
  AND json_array_length(j.config, '$.without') = 0
  AND r.revision = (SELECT coalesce(max(key), 0) FROM revisions WHERE problem = problems.key)
  AND NOT EXISTS (
    SELECT 1 FROM part_revisions WHERE problem = problems.key AND part = 'fields' AND created_at > j.created_at)
ORDER BY r.run DESC LIMIT 1);

CREATE INDEX problems_listed ON problems (dataset, position, split, review, differs, last_outcome, shapes, goals, flags <> '[]', instr(flags, '"kind":"doubtful-offset"') > 0);
CREATE INDEX problems_queued ON problems (dataset, priority DESC, position, split, review, differs, last_outcome, shapes, goals, flags <> '[]', instr(flags, '"kind":"doubtful-offset"') > 0);
CREATE INDEX problems_by_split ON problems (dataset, split, position);
CREATE INDEX problems_by_dataset ON problems (dataset);
CREATE INDEX formalizations_by_name ON formalizations (name, problem);

-- In lower case. The only spaces are those between the id and the text, and between literals.
CREATE TABLE search_texts (
  problem INTEGER PRIMARY KEY REFERENCES problems ON DELETE CASCADE,
  question TEXT NOT NULL,
  literals TEXT NOT NULL
) STRICT;
INSERT INTO search_texts SELECT key, lower(replace(id, ' ', '')) || ' ' || lower(replace(text, ' ', '')), coalesce((
SELECT group_concat(lower(replace(literal.value ->> 'text', ' ', '')), ' ') FROM json_each((
  SELECT content FROM formalizations WHERE problem = problems.key AND name IN ('working', 'source')
  ORDER BY name DESC LIMIT 1), '$.literals') literal), '') FROM problems;

-- A process that keeps those texts in memory tells by these versions which to read again.
CREATE TABLE search_blocks (block INTEGER PRIMARY KEY, version INTEGER NOT NULL) STRICT;
INSERT INTO search_blocks SELECT problem / 1024, random() >> 12 FROM search_texts GROUP BY 1;
CREATE TRIGGER search_new_texts AFTER INSERT ON search_texts BEGIN INSERT INTO search_blocks VALUES (new.problem / 1024, random() >> 12)
ON CONFLICT DO UPDATE SET version = excluded.version; END;
CREATE TRIGGER search_changed_texts AFTER UPDATE ON search_texts BEGIN INSERT INTO search_blocks VALUES (new.problem / 1024, random() >> 12)
ON CONFLICT DO UPDATE SET version = excluded.version; END;

CREATE TABLE problem_counts (
  dataset INTEGER NOT NULL,
  split TEXT NOT NULL,
  review TEXT NOT NULL,
  differs INTEGER NOT NULL,
  shapes TEXT NOT NULL,
  goals TEXT NOT NULL,
  problems INTEGER NOT NULL,
  PRIMARY KEY (dataset,split,review,differs,shapes,goals)
) STRICT, WITHOUT ROWID;
INSERT INTO problem_counts SELECT dataset,split,review,differs,shapes,goals, count(*) FROM problems GROUP BY dataset,split,review,differs,shapes,goals;

CREATE TRIGGER list_new_problem AFTER INSERT ON problems BEGIN
INSERT INTO problem_counts VALUES (new.dataset, new.split, new.review, new.differs, new.shapes, new.goals, 1) ON CONFLICT DO UPDATE SET problems = problems + 1;
DELETE FROM problem_counts WHERE (dataset,split,review,differs,shapes,goals) = (new.dataset, new.split, new.review, new.differs, new.shapes, new.goals) AND problems = 0; INSERT INTO search_texts SELECT key, lower(replace(id, ' ', '')) || ' ' || lower(replace(text, ' ', '')), coalesce((
SELECT group_concat(lower(replace(literal.value ->> 'text', ' ', '')), ' ') FROM json_each((
  SELECT content FROM formalizations WHERE problem = problems.key AND name IN ('working', 'source')
  ORDER BY name DESC LIMIT 1), '$.literals') literal), '') FROM problems WHERE key = new.key ON CONFLICT DO UPDATE SET question = excluded.question, literals = excluded.literals; END;
CREATE TRIGGER list_regrouped_problem AFTER UPDATE OF dataset,split,review,differs,shapes,goals ON problems BEGIN
INSERT INTO problem_counts VALUES (old.dataset, old.split, old.review, old.differs, old.shapes, old.goals, -1) ON CONFLICT DO UPDATE SET problems = problems + -1;
DELETE FROM problem_counts WHERE (dataset,split,review,differs,shapes,goals) = (old.dataset, old.split, old.review, old.differs, old.shapes, old.goals) AND problems = 0;
INSERT INTO problem_counts VALUES (new.dataset, new.split, new.review, new.differs, new.shapes, new.goals, 1) ON CONFLICT DO UPDATE SET problems = problems + 1;
DELETE FROM problem_counts WHERE (dataset,split,review,differs,shapes,goals) = (new.dataset, new.split, new.review, new.differs, new.shapes, new.goals) AND problems = 0; END;
CREATE TRIGGER list_removed_problem AFTER DELETE ON problems BEGIN
INSERT INTO problem_counts VALUES (old.dataset, old.split, old.review, old.differs, old.shapes, old.goals, -1) ON CONFLICT DO UPDATE SET problems = problems + -1;
DELETE FROM problem_counts WHERE (dataset,split,review,differs,shapes,goals) = (old.dataset, old.split, old.review, old.differs, old.shapes, old.goals) AND problems = 0; END;
CREATE TRIGGER list_edited_fields AFTER UPDATE OF id, text, source_fields ON problems
  BEGIN UPDATE problems SET differs = (source_fields IS NOT NULL OR EXISTS (
SELECT 1 FROM formalizations w LEFT JOIN formalizations s ON s.problem = w.problem AND s.name = 'source'
WHERE w.problem = problems.key AND w.name = 'working' AND w.content IS NOT s.content
  AND (length(w.content) IS NOT length(s.content) OR EXISTS (
    SELECT fullkey, type, atom FROM json_tree(w.content) EXCEPT SELECT fullkey, type, atom FROM json_tree(s.content))))) WHERE key = new.key AND differs IS NOT (source_fields IS NOT NULL OR EXISTS (
SELECT 1 FROM formalizations w LEFT JOIN formalizations s ON s.problem = w.problem AND s.name = 'source'
WHERE w.problem = problems.key AND w.name = 'working' AND w.content IS NOT s.content
  AND (length(w.content) IS NOT length(s.content) OR EXISTS (
    SELECT fullkey, type, atom FROM json_tree(w.content) EXCEPT SELECT fullkey, type, atom FROM json_tree(s.content))))); INSERT INTO search_texts SELECT key, lower(replace(id, ' ', '')) || ' ' || lower(replace(text, ' ', '')), coalesce((
SELECT group_concat(lower(replace(literal.value ->> 'text', ' ', '')), ' ') FROM json_each((
  SELECT content FROM formalizations WHERE problem = problems.key AND name IN ('working', 'source')
  ORDER BY name DESC LIMIT 1), '$.literals') literal), '') FROM problems WHERE key = new.key ON CONFLICT DO UPDATE SET question = excluded.question, literals = excluded.literals; END;

CREATE TRIGGER list_new_formalization AFTER INSERT ON formalizations WHEN new.name IN ('working', 'source')
  BEGIN UPDATE problems SET differs = (source_fields IS NOT NULL OR EXISTS (
SELECT 1 FROM formalizations w LEFT JOIN formalizations s ON s.problem = w.problem AND s.name = 'source'
WHERE w.problem = problems.key AND w.name = 'working' AND w.content IS NOT s.content
  AND (length(w.content) IS NOT length(s.content) OR EXISTS (
    SELECT fullkey, type, atom FROM json_tree(w.content) EXCEPT SELECT fullkey, type, atom FROM json_tree(s.content))))) WHERE key = new.problem AND differs IS NOT (source_fields IS NOT NULL OR EXISTS (
SELECT 1 FROM formalizations w LEFT JOIN formalizations s ON s.problem = w.problem AND s.name = 'source'
WHERE w.problem = problems.key AND w.name = 'working' AND w.content IS NOT s.content
  AND (length(w.content) IS NOT length(s.content) OR EXISTS (
    SELECT fullkey, type, atom FROM json_tree(w.content) EXCEPT SELECT fullkey, type, atom FROM json_tree(s.content))))); INSERT INTO search_texts SELECT key, lower(replace(id, ' ', '')) || ' ' || lower(replace(text, ' ', '')), coalesce((
SELECT group_concat(lower(replace(literal.value ->> 'text', ' ', '')), ' ') FROM json_each((
  SELECT content FROM formalizations WHERE problem = problems.key AND name IN ('working', 'source')
  ORDER BY name DESC LIMIT 1), '$.literals') literal), '') FROM problems WHERE key = new.problem ON CONFLICT DO UPDATE SET question = excluded.question, literals = excluded.literals; END;
CREATE TRIGGER list_edited_formalization AFTER UPDATE OF content ON formalizations WHEN new.name IN ('working', 'source')
  BEGIN UPDATE problems SET differs = (source_fields IS NOT NULL OR EXISTS (
SELECT 1 FROM formalizations w LEFT JOIN formalizations s ON s.problem = w.problem AND s.name = 'source'
WHERE w.problem = problems.key AND w.name = 'working' AND w.content IS NOT s.content
  AND (length(w.content) IS NOT length(s.content) OR EXISTS (
    SELECT fullkey, type, atom FROM json_tree(w.content) EXCEPT SELECT fullkey, type, atom FROM json_tree(s.content))))) WHERE key = new.problem AND differs IS NOT (source_fields IS NOT NULL OR EXISTS (
SELECT 1 FROM formalizations w LEFT JOIN formalizations s ON s.problem = w.problem AND s.name = 'source'
WHERE w.problem = problems.key AND w.name = 'working' AND w.content IS NOT s.content
  AND (length(w.content) IS NOT length(s.content) OR EXISTS (
    SELECT fullkey, type, atom FROM json_tree(w.content) EXCEPT SELECT fullkey, type, atom FROM json_tree(s.content))))); INSERT INTO search_texts SELECT key, lower(replace(id, ' ', '')) || ' ' || lower(replace(text, ' ', '')), coalesce((
SELECT group_concat(lower(replace(literal.value ->> 'text', ' ', '')), ' ') FROM json_each((
  SELECT content FROM formalizations WHERE problem = problems.key AND name IN ('working', 'source')
  ORDER BY name DESC LIMIT 1), '$.literals') literal), '') FROM problems WHERE key = new.problem ON CONFLICT DO UPDATE SET question = excluded.question, literals = excluded.literals; END;

CREATE TRIGGER list_new_revision AFTER INSERT ON revisions BEGIN UPDATE problems SET last_outcome = NULL WHERE key = new.problem AND last_outcome IS NOT NULL; END;
CREATE TRIGGER list_new_fields_revision AFTER INSERT ON part_revisions WHEN new.part = 'fields'
  BEGIN UPDATE problems SET last_outcome = (
SELECT r.outcome FROM run_rows r CROSS JOIN jobs j ON j.key = r.run
WHERE r.problem = problems.key AND r.outcome IS NOT NULL AND j.kind = 'solve' AND j.config ->> 'forms' = 'working'
  AND json_array_length(j.config, '$.without') = 0
  AND r.revision = (SELECT coalesce(max(key), 0) FROM revisions WHERE problem = problems.key)
  AND NOT EXISTS (
    SELECT 1 FROM part_revisions WHERE problem = problems.key AND part = 'fields' AND created_at > j.created_at)
ORDER BY r.run DESC LIMIT 1) WHERE key = new.problem AND last_outcome IS NOT (
SELECT r.outcome FROM run_rows r CROSS JOIN jobs j ON j.key = r.run
WHERE r.problem = problems.key AND r.outcome IS NOT NULL AND j.kind = 'solve' AND j.config ->> 'forms' = 'working'
  AND json_array_length(j.config, '$.without') = 0
  AND r.revision = (SELECT coalesce(max(key), 0) FROM revisions WHERE problem = problems.key)
  AND NOT EXISTS (
    SELECT 1 FROM part_revisions WHERE problem = problems.key AND part = 'fields' AND created_at > j.created_at)
ORDER BY r.run DESC LIMIT 1); END;
CREATE TRIGGER list_new_outcome AFTER UPDATE OF outcome ON run_rows
  WHEN (SELECT kind FROM jobs WHERE key = new.run) = 'solve'
  BEGIN UPDATE problems SET last_outcome = (
SELECT r.outcome FROM run_rows r CROSS JOIN jobs j ON j.key = r.run
WHERE r.problem = problems.key AND r.outcome IS NOT NULL AND j.kind = 'solve' AND j.config ->> 'forms' = 'working'
  AND json_array_length(j.config, '$.without') = 0
  AND r.revision = (SELECT coalesce(max(key), 0) FROM revisions WHERE problem = problems.key)
  AND NOT EXISTS (
    SELECT 1 FROM part_revisions WHERE problem = problems.key AND part = 'fields' AND created_at > j.created_at)
ORDER BY r.run DESC LIMIT 1) WHERE key = new.problem AND last_outcome IS NOT (
SELECT r.outcome FROM run_rows r CROSS JOIN jobs j ON j.key = r.run
WHERE r.problem = problems.key AND r.outcome IS NOT NULL AND j.kind = 'solve' AND j.config ->> 'forms' = 'working'
  AND json_array_length(j.config, '$.without') = 0
  AND r.revision = (SELECT coalesce(max(key), 0) FROM revisions WHERE problem = problems.key)
  AND NOT EXISTS (
    SELECT 1 FROM part_revisions WHERE problem = problems.key AND part = 'fields' AND created_at > j.created_at)
ORDER BY r.run DESC LIMIT 1); END;

CREATE TRIGGER list_first_suspicion AFTER INSERT ON audits
  BEGIN UPDATE problems SET priority = new.suspicion WHERE key = new.problem AND priority IS NOT new.suspicion; END;
CREATE TRIGGER list_new_suspicion AFTER UPDATE OF suspicion ON audits
  BEGIN UPDATE problems SET priority = new.suspicion WHERE key = new.problem AND priority IS NOT new.suspicion; END;

-- Kept by triggers, so that a list of runs reads none of their rows. "keyed" counts those whose problem has a key.
CREATE TABLE run_counts (
  run INTEGER NOT NULL REFERENCES jobs ON DELETE CASCADE,
  outcome TEXT NOT NULL,
  problems INTEGER NOT NULL,
  keyed INTEGER NOT NULL,
  PRIMARY KEY (run, outcome)
) STRICT, WITHOUT ROWID;
INSERT INTO run_counts SELECT run, outcome, count(*), sum((r.result ->> 'expected' IS NOT NULL)) FROM run_rows r
  WHERE outcome IS NOT NULL GROUP BY run, outcome;

CREATE TRIGGER count_new_row AFTER INSERT ON run_rows WHEN new.outcome IS NOT NULL BEGIN INSERT INTO run_counts SELECT new.run, new.outcome, 1, (new.result ->> 'expected' IS NOT NULL) WHERE new.outcome IS NOT NULL
ON CONFLICT DO UPDATE SET problems = problems + 1, keyed = keyed + excluded.keyed; END;
CREATE TRIGGER count_changed_row AFTER UPDATE OF outcome, result ON run_rows BEGIN UPDATE run_counts SET problems = problems - 1, keyed = keyed - (old.result ->> 'expected' IS NOT NULL)
WHERE run = old.run AND outcome = old.outcome; INSERT INTO run_counts SELECT new.run, new.outcome, 1, (new.result ->> 'expected' IS NOT NULL) WHERE new.outcome IS NOT NULL
ON CONFLICT DO UPDATE SET problems = problems + 1, keyed = keyed + excluded.keyed; END;
CREATE TRIGGER count_removed_row AFTER DELETE ON run_rows BEGIN UPDATE run_counts SET problems = problems - 1, keyed = keyed - (old.result ->> 'expected' IS NOT NULL)
WHERE run = old.run AND outcome = old.outcome; END;

-- A large run gets its rows in several transactions. These lists of problems still wait for theirs.
CREATE TABLE unpinned_rows (
  key INTEGER PRIMARY KEY,
  run INTEGER NOT NULL REFERENCES jobs ON DELETE CASCADE,
  problems TEXT NOT NULL
) STRICT;
