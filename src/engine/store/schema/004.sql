-- One log for every part of a problem. `key` orders all of a workspace's revisions. `number` is the one that people see:
-- it equals `key`, except in revisions from the two earlier logs, which each counted from 1.
DROP TRIGGER list_new_revision;
DROP TRIGGER list_new_fields_revision;
DROP TRIGGER list_new_outcome;
ALTER TABLE revisions RENAME TO working_revisions;
DROP INDEX revisions_by_problem;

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
  content TEXT NOT NULL
) STRICT;
CREATE INDEX revisions_by_problem ON revisions (problem, part, key);
CREATE INDEX revisions_of_blind_parts ON revisions (problem) WHERE part GLOB 'blind:*';

-- The id is now one of the editable fields.
UPDATE problems SET source_fields = json_set(source_fields, '$.id', id) WHERE source_fields IS NOT NULL;
UPDATE part_revisions AS r SET content = json_set(content, '$.id', (SELECT id FROM problems WHERE key = r.problem))
WHERE part = 'fields';
UPDATE exchanged_versions AS e
SET content = json_set(content, '$.content.id', (SELECT id FROM problems WHERE key = e.problem))
WHERE part = 'fields' AND content <> 'null';
UPDATE conflicts AS c SET version = json_set(version, '$.content.id', (SELECT id FROM problems WHERE key = c.problem))
WHERE part = 'fields';
CREATE INDEX problems_by_source_id ON problems (dataset, coalesce(source_fields ->> 'id', id));

CREATE TEMP VIEW current_fields AS SELECT key AS problem, json_object(
  'id', id, 'split', split, 'text', text, 'choices', json(choices), 'choiceValues', json(choice_values),
  'answer', answer, 'value', value) AS content FROM problems;

-- An approval now holds what its reviewer saw. Those that stand are taken to be of the problem as it is.
UPDATE part_revisions AS r SET content = json_set(content, '$.seen', json_object(
  'by', author,
  'formalization', json((
    SELECT content FROM formalizations WHERE problem = r.problem AND name IN ('working', 'source') ORDER BY name DESC)),
  'fields', json((SELECT content FROM current_fields WHERE problem = r.problem))))
WHERE part = 'review' AND content ->> 'state' IN ('fixed', 'accepted')
  AND key = (SELECT max(key) FROM part_revisions WHERE problem = r.problem AND part = 'review');

INSERT INTO revisions (problem, part, number, edit_id, kind, label, author, created_at, previous, content)
SELECT problem, part, key, edit_id, kind, label, author, created_at,
  coalesce(lag(content) OVER (PARTITION BY problem, part ORDER BY key), CASE part
    WHEN 'working' THEN (SELECT content FROM formalizations WHERE problem = r.problem AND name = 'source')
    WHEN 'fields' THEN coalesce(
      (SELECT source_fields FROM problems WHERE key = r.problem),
      (SELECT content FROM current_fields WHERE problem = r.problem))
    WHEN 'review' THEN '{"state":"unchecked","reason":""}' END,
    '{"points":[],"lines":[],"circles":[],"arcs":[],"literals":[],"offset":[0,0]}'),
  content
FROM (
  -- A clock that was set back must not change the order within a log.
  SELECT key, problem, 'working' AS part, edit_id, kind, label, author, created_at, content,
    max(created_at) OVER (ORDER BY key) AS time FROM working_revisions
  UNION ALL
  SELECT key, problem, part, edit_id, kind, label, author, created_at, content,
    max(created_at) OVER (ORDER BY key) FROM part_revisions) r
ORDER BY time, key;

DELETE FROM sqlite_sequence WHERE name = 'revisions';
INSERT INTO sqlite_sequence SELECT 'revisions', coalesce(sum(seq), 0) FROM sqlite_sequence
WHERE name IN ('working_revisions', 'part_revisions');
DROP TABLE working_revisions;
DROP TABLE part_revisions;
DROP VIEW current_fields;

-- The last revision that a job can see, which pins all of its inputs.
ALTER TABLE jobs ADD COLUMN as_of INTEGER NOT NULL DEFAULT 0;
UPDATE jobs SET as_of = (SELECT coalesce(max(key), 0) FROM revisions WHERE created_at <= jobs.created_at)
WHERE kind IN ('solve', 'formalize', 'evaluate', 'evolve');
CREATE INDEX jobs_by_revision ON jobs (as_of);
-- The name that a person gave a run.
ALTER TABLE jobs ADD COLUMN title TEXT;

-- The versions of a part that files of changes have carried. `parents` is a JSON list of the versions that one builds on.
-- The part is the merge of those that are `applied`, plus the edits made since; the others wait as conflicts.
CREATE TABLE shared_versions (
  problem INTEGER NOT NULL REFERENCES problems ON DELETE CASCADE,
  part TEXT NOT NULL,
  id TEXT NOT NULL,
  parents TEXT NOT NULL,
  author TEXT NOT NULL,
  content TEXT NOT NULL,
  applied INTEGER NOT NULL,
  PRIMARY KEY (problem, part, id)
) STRICT;

-- Any earlier revision may have gone out in a file, under its edit's id.
INSERT INTO shared_versions
SELECT problem, part, edit_id, (
    SELECT json_group_array(edit_id) FROM (
      SELECT edit_id FROM revisions WHERE key = (
        SELECT max(key) FROM revisions WHERE problem = r.problem AND part = r.part AND key < r.key)
      UNION SELECT edit_id FROM exchanged_versions WHERE problem = r.problem AND part = r.part AND seen_at <= r.created_at)),
  author, content, 1
FROM revisions r;
INSERT OR IGNORE INTO shared_versions
SELECT problem, part, edit_id, content -> 'seen', '', content -> 'content', 1 FROM exchanged_versions
WHERE part NOT IN ('dismissal', 'assignment') AND content <> 'null';
INSERT OR IGNORE INTO shared_versions
SELECT problem, part, version ->> 'editId', version -> 'seen', version ->> 'author', version -> 'content', 0 FROM conflicts;

-- How often a dismissal, named by its code, or an assignment, named by its person, was taken back.
CREATE TABLE withdrawals (
  problem INTEGER NOT NULL REFERENCES problems ON DELETE CASCADE,
  kind TEXT NOT NULL,
  name TEXT NOT NULL,
  times INTEGER NOT NULL,
  PRIMARY KEY (problem, kind, name)
) STRICT, WITHOUT ROWID;
INSERT INTO withdrawals SELECT problem, part, edit_id, CAST(content AS INTEGER) FROM exchanged_versions
WHERE part IN ('dismissal', 'assignment');
DROP TABLE exchanged_versions;

-- Names a problem that was added by hand in every workspace that it travels to.
ALTER TABLE problems ADD COLUMN added_as TEXT;
UPDATE problems AS p SET added_as = image || ' ' || id
WHERE (SELECT format FROM source_records WHERE problem = p.key) = 'images' AND (
  (SELECT format FROM datasets WHERE key = p.dataset) <> 'images' OR EXISTS (
    SELECT 1 FROM formalizations WHERE problem = p.key AND name = 'source'
      AND (origin_name = p.id OR origin_name || '-' = rtrim(p.id, '0123456789'))));
CREATE INDEX problems_added ON problems (dataset, added_as) WHERE added_as IS NOT NULL;

-- So that an update or a file of changes does not bring a removed problem back.
CREATE TABLE removed_problems (
  dataset INTEGER NOT NULL REFERENCES datasets ON DELETE CASCADE,
  name TEXT NOT NULL,
  PRIMARY KEY (dataset, name)
) STRICT, WITHOUT ROWID;

-- The key's number as it was written, where that has trailing zeros.
ALTER TABLE problems ADD COLUMN value_text TEXT;

-- Which version of the code made a problem's last outcome, its findings, and a run's verdicts.
ALTER TABLE problems ADD COLUMN outcome_code TEXT NOT NULL DEFAULT '';
CREATE INDEX problems_by_outcome_code ON problems (dataset, outcome_code);
ALTER TABLE audits ADD COLUMN code TEXT NOT NULL DEFAULT '';
CREATE INDEX audits_by_code ON audits (dataset, code);
ALTER TABLE jobs ADD COLUMN code TEXT NOT NULL DEFAULT '';

-- Names the servers and weights as well as the request. Earlier calls do not say who answered, so none is reused.
ALTER TABLE calls ADD COLUMN cache_key TEXT;
CREATE INDEX calls_by_cache_key ON calls (cache_key, job) WHERE cache_key IS NOT NULL;

-- A file of formalizations may have only the diagrams, or only the questions.
WITH sets AS (
SELECT p.dataset, f.name, max(instr(content, '"origin":"text"') > 0) AS question,
  max(instr(content, '"origin":"diagram"') > 0) AS diagram
FROM formalizations f JOIN problems p ON p.key = f.problem
WHERE f.origin = 'file' AND f.name <> 'source' GROUP BY 1, 2 HAVING question <> diagram)
UPDATE formalizations AS f SET flags = json_insert(f.flags, '$[#]', iif(sets.diagram,
json_object('kind', 'diagram-only', 'message', 'It has no literals of the question, so only the diagram''s are compared.'),
json_object('kind', 'question-only', 'message', 'It has no literals of the diagram, so only the question''s are compared.')))
FROM sets, problems p WHERE p.key = f.problem AND p.dataset = sets.dataset AND f.name = sets.name;

-- What cleaning found for a problem, from the inputs with this hash, as of this revision. Without a grade, nothing.
CREATE TABLE proposals (
  problem INTEGER PRIMARY KEY REFERENCES problems ON DELETE CASCADE,
  inputs TEXT NOT NULL,
  code TEXT NOT NULL,
  as_of INTEGER NOT NULL,
  grade TEXT,
  content TEXT
) STRICT;

CREATE TABLE rejections (
  problem INTEGER NOT NULL REFERENCES problems ON DELETE CASCADE,
  edits TEXT NOT NULL,
  author TEXT NOT NULL,
  created_at TEXT NOT NULL,
  PRIMARY KEY (problem, edits)
) STRICT, WITHOUT ROWID;
