-- Schema 7, as the numbered files leave it. "npm run schema" writes this file, and nothing runs it.

CREATE TABLE activity (
  serial INTEGER PRIMARY KEY AUTOINCREMENT,
  problem INTEGER NOT NULL UNIQUE REFERENCES problems ON DELETE CASCADE
) STRICT;

CREATE TABLE assignments (
  problem INTEGER NOT NULL REFERENCES problems ON DELETE CASCADE,
  person TEXT NOT NULL,
  PRIMARY KEY (problem, person)
) STRICT, WITHOUT ROWID;
CREATE INDEX assignments_by_person ON assignments (person, problem);

CREATE TABLE audits (
  problem INTEGER PRIMARY KEY REFERENCES problems ON DELETE CASCADE,
  dataset INTEGER NOT NULL,
  inputs TEXT NOT NULL,
  edited INTEGER NOT NULL DEFAULT 0,
  suspicion REAL NOT NULL DEFAULT 0,
  code TEXT NOT NULL DEFAULT '',
  gap_count INTEGER,
  gaps TEXT NOT NULL DEFAULT '[]') STRICT;
CREATE INDEX audits_accounted ON audits (dataset, code, gap_count, edited) WHERE gap_count IS NOT NULL AND NOT edited;
CREATE INDEX audits_by_code ON audits (dataset, code);
CREATE INDEX audits_by_suspicion ON audits (dataset, suspicion DESC, problem);
CREATE INDEX audits_edited ON audits (problem) WHERE edited;
CREATE TRIGGER list_first_suspicion AFTER INSERT ON audits
  BEGIN UPDATE problems SET priority = new.suspicion WHERE key = new.problem AND priority IS NOT new.suspicion; END;
CREATE TRIGGER list_new_suspicion AFTER UPDATE OF suspicion ON audits
  BEGIN UPDATE problems SET priority = new.suspicion WHERE key = new.problem AND priority IS NOT new.suspicion; END;

CREATE TABLE bulk_edits (
  job INTEGER NOT NULL REFERENCES jobs ON DELETE CASCADE,
  problem INTEGER NOT NULL REFERENCES problems ON DELETE CASCADE,
  revision INTEGER NOT NULL,
  PRIMARY KEY (job, problem)
) STRICT, WITHOUT ROWID;
CREATE INDEX bulk_edits_by_problem ON bulk_edits (problem);

CREATE TABLE calls (
  job INTEGER NOT NULL REFERENCES jobs ON DELETE CASCADE,
  hash TEXT NOT NULL,
  reusable INTEGER NOT NULL,
  record TEXT NOT NULL,
  cache_key TEXT,
  PRIMARY KEY (hash, job)
) STRICT;
CREATE INDEX calls_by_cache_key ON calls (cache_key, job) WHERE cache_key IS NOT NULL;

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

CREATE TABLE conflicts (
  key INTEGER PRIMARY KEY AUTOINCREMENT,
  problem INTEGER NOT NULL REFERENCES problems ON DELETE CASCADE,
  part TEXT NOT NULL,
  version TEXT NOT NULL
) STRICT;
CREATE INDEX conflicts_by_problem ON conflicts (problem, part);

CREATE TABLE dataset_files (
  dataset INTEGER NOT NULL REFERENCES datasets ON DELETE CASCADE,
  path TEXT NOT NULL,
  blob TEXT NOT NULL,
  PRIMARY KEY (dataset, path)
) STRICT;

CREATE TABLE datasets (
  key INTEGER PRIMARY KEY,
  name TEXT NOT NULL UNIQUE,
  format TEXT NOT NULL,
  created_at TEXT NOT NULL
) STRICT;
CREATE TRIGGER keep_former_name AFTER UPDATE OF name ON datasets
  BEGIN INSERT OR IGNORE INTO former_names VALUES (old.key, old.name); END;

CREATE TABLE dismissals (
  problem INTEGER NOT NULL REFERENCES problems ON DELETE CASCADE,
  code TEXT NOT NULL,
  reason TEXT NOT NULL,
  author TEXT NOT NULL,
  created_at TEXT NOT NULL,
  PRIMARY KEY (problem, code)
) STRICT, WITHOUT ROWID;

CREATE TABLE endpoints (name TEXT PRIMARY KEY,
  profile TEXT NOT NULL) STRICT;

CREATE TABLE evolution_steps (
  run INTEGER NOT NULL REFERENCES jobs ON DELETE CASCADE,
  iteration INTEGER NOT NULL,
  step TEXT NOT NULL,
  PRIMARY KEY (run, iteration)
) STRICT;

CREATE TABLE experiments (key INTEGER PRIMARY KEY,
  title TEXT,
  notes TEXT NOT NULL DEFAULT '',
  paper TEXT) STRICT;

CREATE TABLE exported_files (
  dataset INTEGER NOT NULL REFERENCES datasets ON DELETE CASCADE,
  folder TEXT NOT NULL,
  path TEXT NOT NULL,
  hash TEXT NOT NULL,
  PRIMARY KEY (dataset, folder, path, hash)
) STRICT, WITHOUT ROWID;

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
CREATE INDEX formalizations_by_name ON formalizations (name, problem);
CREATE TRIGGER audit_after_edit AFTER UPDATE OF content ON formalizations WHEN new.name IN ('working', 'source')
  BEGIN UPDATE audits SET edited = 1 WHERE problem = new.problem; END;
CREATE TRIGGER audit_after_first_edit AFTER INSERT ON formalizations WHEN new.name = 'working'
  BEGIN UPDATE audits SET edited = 1 WHERE problem = new.problem; END;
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

CREATE TABLE former_names (
  dataset INTEGER NOT NULL REFERENCES datasets ON DELETE CASCADE,
  name TEXT NOT NULL,
  PRIMARY KEY (dataset, name)
) STRICT, WITHOUT ROWID;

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
  finished_at TEXT,
  ms_left INTEGER,
  calls INTEGER NOT NULL DEFAULT 0,
  cached_calls INTEGER NOT NULL DEFAULT 0,
  prompt_tokens INTEGER NOT NULL DEFAULT 0,
  completion_tokens INTEGER NOT NULL DEFAULT 0,
  as_of INTEGER NOT NULL DEFAULT 0,
  title TEXT,
  code TEXT NOT NULL DEFAULT '',
  experiment INTEGER,
  studio TEXT,
  served TEXT NOT NULL DEFAULT '{}') STRICT;
CREATE INDEX jobs_by_experiment ON jobs (experiment) WHERE experiment IS NOT NULL;
CREATE INDEX jobs_by_revision ON jobs (as_of);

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

CREATE TABLE picture_buckets (
  bucket INTEGER NOT NULL,
  pixel_hash TEXT NOT NULL,
  PRIMARY KEY (bucket, pixel_hash)
) STRICT, WITHOUT ROWID;

CREATE TABLE picture_prints (
  pixel_hash TEXT PRIMARY KEY,
  image TEXT NOT NULL,
  family TEXT NOT NULL,
  print BLOB NOT NULL
) STRICT;

CREATE TABLE plain_images (hash TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;

CREATE TABLE policies (name TEXT PRIMARY KEY,
  text TEXT NOT NULL,
  origin TEXT NOT NULL,
  created_at TEXT NOT NULL) STRICT;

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
  review TEXT NOT NULL DEFAULT 'unchecked',
  review_reason TEXT NOT NULL DEFAULT '',
  source_fields TEXT,
  differs INTEGER NOT NULL DEFAULT 0,
  last_outcome TEXT,
  priority REAL NOT NULL DEFAULT 0,
  added_as TEXT,
  value_text TEXT,
  outcome_code TEXT NOT NULL DEFAULT '',
  level REAL,
  program TEXT,
  program_basis TEXT,
  variant TEXT,
  original INTEGER,
  drawing TEXT,
  UNIQUE (dataset, split, id)
) STRICT;
CREATE INDEX problems_added ON problems (dataset, added_as) WHERE added_as IS NOT NULL;
CREATE INDEX problems_by_dataset ON problems (dataset);
CREATE INDEX problems_by_id ON problems (dataset, id);
CREATE INDEX problems_by_image ON problems (image);
CREATE INDEX problems_by_outcome_code ON problems (dataset, outcome_code);
CREATE INDEX problems_by_pixels ON problems (pixel_hash);
CREATE INDEX problems_by_review ON problems (dataset, review, position);
CREATE INDEX problems_by_source_id ON problems (dataset, coalesce(source_fields ->> 'id', id));
CREATE INDEX problems_by_split ON problems (dataset, split, position);
CREATE INDEX problems_in_order ON problems (dataset, position);
CREATE INDEX problems_listed ON problems (dataset, position, split, review, differs, last_outcome, shapes, goals, flags <> '[]', instr(flags, '"kind":"doubtful-offset"') > 0);
CREATE INDEX problems_queued ON problems (dataset, priority DESC, position, split, review, differs, last_outcome, shapes, goals, flags <> '[]', instr(flags, '"kind":"doubtful-offset"') > 0);
CREATE INDEX problems_varied ON problems (dataset, original) WHERE variant IS NOT NULL;
CREATE TRIGGER audit_after_field_edit AFTER UPDATE OF text, choices, choice_values, answer, value, split, image ON problems
  BEGIN UPDATE audits SET edited = 1 WHERE problem = new.key; END;
CREATE TRIGGER audit_after_program_edit AFTER UPDATE OF program, program_basis ON problems
  BEGIN UPDATE audits SET edited = 1 WHERE problem = new.key; END;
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

CREATE TABLE proposals (
  problem INTEGER PRIMARY KEY REFERENCES problems ON DELETE CASCADE,
  inputs TEXT NOT NULL,
  code TEXT NOT NULL,
  as_of INTEGER NOT NULL,
  grade TEXT,
  content TEXT
) STRICT;

CREATE TABLE ratings (
  run INTEGER NOT NULL REFERENCES jobs ON DELETE CASCADE,
  problem INTEGER NOT NULL REFERENCES problems ON DELETE CASCADE,
  author TEXT NOT NULL,
  failed_criteria TEXT NOT NULL,
  PRIMARY KEY (run, problem, author)
) STRICT;

CREATE TABLE readings (image TEXT PRIMARY KEY,
  parser TEXT NOT NULL,
  reading TEXT NOT NULL) STRICT;
CREATE TRIGGER audit_after_reading AFTER INSERT ON readings
  BEGIN UPDATE audits SET edited = 1 WHERE problem IN (SELECT key FROM problems WHERE image = new.image); END;

CREATE TABLE rejections (
  problem INTEGER NOT NULL REFERENCES problems ON DELETE CASCADE,
  edits TEXT NOT NULL,
  author TEXT NOT NULL,
  created_at TEXT NOT NULL,
  PRIMARY KEY (problem, edits)
) STRICT, WITHOUT ROWID;

CREATE TABLE removed_problems (
  dataset INTEGER NOT NULL REFERENCES datasets ON DELETE CASCADE,
  name TEXT NOT NULL,
  PRIMARY KEY (dataset, name)
) STRICT, WITHOUT ROWID;

CREATE TABLE revisions (
  key INTEGER PRIMARY KEY AUTOINCREMENT,
  problem INTEGER NOT NULL REFERENCES problems ON DELETE CASCADE,
  part TEXT NOT NULL,
  number INTEGER NOT NULL,
  edit_id TEXT NOT NULL UNIQUE,
  kind TEXT NOT NULL,
  label TEXT NOT NULL,
  author TEXT NOT NULL,
  created_at TEXT NOT NULL,
  -- The part as JSON, before and after.
  previous TEXT NOT NULL,
  content TEXT NOT NULL,
  person TEXT NOT NULL DEFAULT '',
  credits TEXT) STRICT;
CREATE INDEX revisions_by_problem ON revisions (problem, part, key);
CREATE INDEX revisions_of_blind_parts ON revisions (problem) WHERE part GLOB 'blind:*';

CREATE TABLE run_counts (
  run INTEGER NOT NULL REFERENCES jobs ON DELETE CASCADE,
  outcome TEXT NOT NULL,
  problems INTEGER NOT NULL,
  keyed INTEGER NOT NULL,
  PRIMARY KEY (run, outcome)
) STRICT, WITHOUT ROWID;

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
CREATE TRIGGER count_changed_row AFTER UPDATE OF outcome, result ON run_rows BEGIN UPDATE run_counts SET problems = problems - 1, keyed = keyed - (old.result ->> 'expected' IS NOT NULL)
WHERE run = old.run AND outcome = old.outcome; INSERT INTO run_counts SELECT new.run, new.outcome, 1, (new.result ->> 'expected' IS NOT NULL) WHERE new.outcome IS NOT NULL
ON CONFLICT DO UPDATE SET problems = problems + 1, keyed = keyed + excluded.keyed; END;
CREATE TRIGGER count_new_row AFTER INSERT ON run_rows WHEN new.outcome IS NOT NULL BEGIN INSERT INTO run_counts SELECT new.run, new.outcome, 1, (new.result ->> 'expected' IS NOT NULL) WHERE new.outcome IS NOT NULL
ON CONFLICT DO UPDATE SET problems = problems + 1, keyed = keyed + excluded.keyed; END;
CREATE TRIGGER count_removed_row AFTER DELETE ON run_rows BEGIN UPDATE run_counts SET problems = problems - 1, keyed = keyed - (old.result ->> 'expected' IS NOT NULL)
WHERE run = old.run AND outcome = old.outcome; END;

CREATE TABLE search_blocks (block INTEGER PRIMARY KEY,
  version INTEGER NOT NULL) STRICT;

CREATE TABLE search_texts (
  problem INTEGER PRIMARY KEY REFERENCES problems ON DELETE CASCADE,
  question TEXT NOT NULL,
  literals TEXT NOT NULL
) STRICT;
CREATE TRIGGER search_changed_texts AFTER UPDATE ON search_texts BEGIN INSERT INTO search_blocks VALUES (new.problem / 1024, random() >> 12)
ON CONFLICT DO UPDATE SET version = excluded.version; END;
CREATE TRIGGER search_new_texts AFTER INSERT ON search_texts BEGIN INSERT INTO search_blocks VALUES (new.problem / 1024, random() >> 12)
ON CONFLICT DO UPDATE SET version = excluded.version; END;

CREATE TABLE settings (name TEXT PRIMARY KEY,
  value TEXT NOT NULL) STRICT;

CREATE TABLE shared_versions (
  problem INTEGER NOT NULL REFERENCES problems ON DELETE CASCADE,
  part TEXT NOT NULL,
  id TEXT NOT NULL,
  parents TEXT NOT NULL,
  author TEXT NOT NULL,
  content TEXT NOT NULL,
  applied INTEGER NOT NULL,
  credits TEXT NOT NULL DEFAULT '[]',
  source TEXT,
  PRIMARY KEY (problem, part, id)
) STRICT;

CREATE TABLE sign_offs (
  dataset INTEGER NOT NULL REFERENCES datasets ON DELETE CASCADE,
  id TEXT NOT NULL,
  created_at TEXT NOT NULL,
  draw TEXT NOT NULL,
  population TEXT NOT NULL,
  PRIMARY KEY (dataset, id)
) STRICT;

CREATE TABLE source_records (
  problem INTEGER PRIMARY KEY REFERENCES problems ON DELETE CASCADE,
  format TEXT NOT NULL,
  record TEXT NOT NULL
) STRICT;

CREATE TABLE twins (
  problem INTEGER NOT NULL REFERENCES problems ON DELETE CASCADE,
  relation TEXT NOT NULL CHECK (relation IN ('problem', 'diagram', 'text', 'literals')),
  family TEXT NOT NULL,
  PRIMARY KEY (problem, relation)
) STRICT, WITHOUT ROWID;
CREATE INDEX twins_by_family ON twins (relation, family, problem);

CREATE TABLE unfinished_imports (
  dataset INTEGER NOT NULL REFERENCES datasets ON DELETE CASCADE,
  forms TEXT NOT NULL,
  token TEXT NOT NULL,
  owner_pid INTEGER NOT NULL,
  heartbeat INTEGER NOT NULL,
  PRIMARY KEY (dataset, forms)
) STRICT;

CREATE TABLE unpinned_rows (
  key INTEGER PRIMARY KEY,
  run INTEGER NOT NULL REFERENCES jobs ON DELETE CASCADE,
  problems TEXT NOT NULL
) STRICT;

CREATE TABLE vary_rows (
  job INTEGER NOT NULL REFERENCES jobs ON DELETE CASCADE,
  place INTEGER NOT NULL,
  original INTEGER NOT NULL,
  made INTEGER,
  reason TEXT,
  failed INTEGER NOT NULL DEFAULT 0,
  PRIMARY KEY (job, place)
) STRICT, WITHOUT ROWID;

CREATE TABLE withdrawals (
  problem INTEGER NOT NULL REFERENCES problems ON DELETE CASCADE,
  kind TEXT NOT NULL,
  name TEXT NOT NULL,
  times INTEGER NOT NULL,
  PRIMARY KEY (problem, kind, name)
) STRICT, WITHOUT ROWID;
CREATE VIEW open_findings AS SELECT * FROM findings f
  WHERE NOT EXISTS (SELECT 1 FROM dismissals d WHERE d.problem = f.problem AND d.code = f.code);
CREATE VIEW whole_datasets AS
  SELECT * FROM datasets WHERE key NOT IN (SELECT dataset FROM unfinished_imports WHERE forms = 'source');
