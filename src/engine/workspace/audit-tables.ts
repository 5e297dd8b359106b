/** Part of schema 3. Once released, it never changes. */
export const AUDIT_TABLES = `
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
`;
