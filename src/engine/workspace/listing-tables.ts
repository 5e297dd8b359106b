/** Whatever the order of keys. Of two texts of one length, one cannot hold only a part of the other's values. */
const DIFFERS = `(source_fields IS NOT NULL OR EXISTS (
  SELECT 1 FROM formalizations w LEFT JOIN formalizations s ON s.problem = w.problem AND s.name = 'source'
  WHERE w.problem = problems.key AND w.name = 'working' AND w.content IS NOT s.content
    AND (length(w.content) IS NOT length(s.content) OR EXISTS (
      SELECT fullkey, type, atom FROM json_tree(w.content) EXCEPT SELECT fullkey, type, atom FROM json_tree(s.content)))))`;

const LAST_OUTCOME = `(
  SELECT r.outcome FROM run_rows r CROSS JOIN jobs j ON j.key = r.run
  WHERE r.problem = problems.key AND r.outcome IS NOT NULL AND j.kind = 'solve' AND j.config ->> 'forms' = 'working'
    AND json_array_length(j.config, '$.without') = 0
    AND r.revision = (SELECT coalesce(max(key), 0) FROM revisions WHERE problem = problems.key)
    AND NOT EXISTS (
      SELECT 1 FROM part_revisions WHERE problem = problems.key AND part = 'fields' AND created_at > j.created_at)
  ORDER BY r.run DESC LIMIT 1)`;

const squeezed = (text: string): string => `lower(replace(${text}, ' ', ''))`;

const SEARCH_TEXTS = `INSERT INTO search_texts SELECT key, ${squeezed('id')} || ' ' || ${squeezed('text')}, coalesce((
  SELECT group_concat(${squeezed(`literal.value ->> 'text'`)}, ' ') FROM json_each((
    SELECT content FROM formalizations WHERE problem = problems.key AND name IN ('working', 'source')
    ORDER BY name DESC LIMIT 1), '$.literals') literal), '') FROM problems`;

const renew = (column: string, value: string, problem: string): string =>
  `UPDATE problems SET ${column} = ${value} WHERE key = ${problem} AND ${column} IS NOT ${value};`;

const renewSearchTexts = (problem: string): string =>
  `${SEARCH_TEXTS} WHERE key = ${problem} ON CONFLICT DO UPDATE SET question = excluded.question, literals = excluded.literals;`;

export const PROBLEMS_A_BLOCK = 1024;
/** Random, so that a restored backup cannot come to the same version with other texts. */
const NEW_VERSION = 'random() >> 12';
const RENEW_BLOCK = `INSERT INTO search_blocks VALUES (new.problem / ${PROBLEMS_A_BLOCK}, ${NEW_VERSION})
  ON CONFLICT DO UPDATE SET version = excluded.version;`;

const GROUP = ['dataset', 'split', 'review', 'differs', 'shapes', 'goals'];
const groupOf = (row: string): string => GROUP.map((column) => `${row}.${column}`).join(', ');
/** A count may be negative for a moment: a trigger that sets `differs` can run before the one that counts the same edit. */
const countAs = (row: string, change: number): string => `
  INSERT INTO problem_counts VALUES (${groupOf(row)}, ${change}) ON CONFLICT DO UPDATE SET problems = problems + ${change};
  DELETE FROM problem_counts WHERE (${GROUP}) = (${groupOf(row)}) AND problems = 0;`;
const [COUNT_NEW, DISCOUNT_OLD] = [countAs('new', 1), countAs('old', -1)];

/** A query reads these from the indexes below only if it spells them the same, and compares their value. */
export const IS_FLAGGED = `flags <> '[]'`;
export const HAS_DOUBTFUL_OFFSET = `instr(flags, '"kind":"doubtful-offset"') > 0`;
const FILTERED = `split, review, differs, last_outcome, shapes, goals, ${IS_FLAGGED}, ${HAS_DOUBTFUL_OFFSET}`;

/**
 * Part of schema 3. Once released, it never changes. All of it follows from the other tables, and triggers keep it so,
 * whichever process writes: a list, a search or a count then reads no formalization and no run row.
 */
export const LISTING_TABLES = `
  -- From its source. An edit that was undone does not count.
  ALTER TABLE problems ADD COLUMN differs INTEGER NOT NULL DEFAULT 0;
  -- Of the last plain solver run on the problem as it now stands.
  ALTER TABLE problems ADD COLUMN last_outcome TEXT;
  -- Its audit's suspicion.
  ALTER TABLE problems ADD COLUMN priority REAL NOT NULL DEFAULT 0;
  UPDATE problems SET differs = ${DIFFERS}, last_outcome = ${LAST_OUTCOME};

  CREATE INDEX problems_listed ON problems (dataset, position, ${FILTERED});
  CREATE INDEX problems_queued ON problems (dataset, priority DESC, position, ${FILTERED});
  CREATE INDEX problems_by_split ON problems (dataset, split, position);
  CREATE INDEX problems_by_dataset ON problems (dataset);
  CREATE INDEX formalizations_by_name ON formalizations (name, problem);

  -- In lower case. The only spaces are those between the id and the text, and between literals.
  CREATE TABLE search_texts (
    problem INTEGER PRIMARY KEY REFERENCES problems ON DELETE CASCADE,
    question TEXT NOT NULL,
    literals TEXT NOT NULL
  ) STRICT;
  ${SEARCH_TEXTS};

  -- A process that keeps those texts in memory tells by these versions which to read again.
  CREATE TABLE search_blocks (block INTEGER PRIMARY KEY, version INTEGER NOT NULL) STRICT;
  INSERT INTO search_blocks SELECT problem / ${PROBLEMS_A_BLOCK}, ${NEW_VERSION} FROM search_texts GROUP BY 1;
  CREATE TRIGGER search_new_texts AFTER INSERT ON search_texts BEGIN ${RENEW_BLOCK} END;
  CREATE TRIGGER search_changed_texts AFTER UPDATE ON search_texts BEGIN ${RENEW_BLOCK} END;

  CREATE TABLE problem_counts (
    dataset INTEGER NOT NULL,
    split TEXT NOT NULL,
    review TEXT NOT NULL,
    differs INTEGER NOT NULL,
    shapes TEXT NOT NULL,
    goals TEXT NOT NULL,
    problems INTEGER NOT NULL,
    PRIMARY KEY (${GROUP})
  ) STRICT, WITHOUT ROWID;
  INSERT INTO problem_counts SELECT ${GROUP}, count(*) FROM problems GROUP BY ${GROUP};

  CREATE TRIGGER list_new_problem AFTER INSERT ON problems BEGIN ${COUNT_NEW} ${renewSearchTexts('new.key')} END;
  CREATE TRIGGER list_regrouped_problem AFTER UPDATE OF ${GROUP} ON problems BEGIN ${DISCOUNT_OLD} ${COUNT_NEW} END;
  CREATE TRIGGER list_removed_problem AFTER DELETE ON problems BEGIN ${DISCOUNT_OLD} END;
  CREATE TRIGGER list_edited_fields AFTER UPDATE OF id, text, source_fields ON problems
    BEGIN ${renew('differs', DIFFERS, 'new.key')} ${renewSearchTexts('new.key')} END;

  CREATE TRIGGER list_new_formalization AFTER INSERT ON formalizations WHEN new.name IN ('working', 'source')
    BEGIN ${renew('differs', DIFFERS, 'new.problem')} ${renewSearchTexts('new.problem')} END;
  CREATE TRIGGER list_edited_formalization AFTER UPDATE OF content ON formalizations WHEN new.name IN ('working', 'source')
    BEGIN ${renew('differs', DIFFERS, 'new.problem')} ${renewSearchTexts('new.problem')} END;

  CREATE TRIGGER list_new_revision AFTER INSERT ON revisions BEGIN ${renew('last_outcome', 'NULL', 'new.problem')} END;
  CREATE TRIGGER list_new_fields_revision AFTER INSERT ON part_revisions WHEN new.part = 'fields'
    BEGIN ${renew('last_outcome', LAST_OUTCOME, 'new.problem')} END;
  CREATE TRIGGER list_new_outcome AFTER UPDATE OF outcome ON run_rows
    WHEN (SELECT kind FROM jobs WHERE key = new.run) = 'solve'
    BEGIN ${renew('last_outcome', LAST_OUTCOME, 'new.problem')} END;

  CREATE TRIGGER list_first_suspicion AFTER INSERT ON audits
    BEGIN ${renew('priority', 'new.suspicion', 'new.problem')} END;
  CREATE TRIGGER list_new_suspicion AFTER UPDATE OF suspicion ON audits
    BEGIN ${renew('priority', 'new.suspicion', 'new.problem')} END;
`;
