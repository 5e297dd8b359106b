/** Schema 4. Once released, it never changes. */
export const OUTCOME_TABLES = `
ALTER TABLE problems ADD COLUMN value_text TEXT;

-- Names the servers and weights as well as the request. Earlier calls do not say who answered, so none is reused.
ALTER TABLE calls ADD COLUMN cache_key TEXT;
CREATE INDEX calls_by_cache_key ON calls (cache_key, job) WHERE cache_key IS NOT NULL;

-- Any edit forgets a problem's outcome, and whoever needs it solves the problem again.
DROP TRIGGER list_new_fields_revision;
DROP TRIGGER list_new_outcome;
CREATE TRIGGER list_new_key AFTER UPDATE OF choices, choice_values, answer, value, value_text ON problems
BEGIN UPDATE problems SET last_outcome = NULL WHERE key = new.key; END;


WITH sets AS (
  SELECT p.dataset, f.name, max(instr(content, '"origin":"text"') > 0) AS question,
    max(instr(content, '"origin":"diagram"') > 0) AS diagram
  FROM formalizations f JOIN problems p ON p.key = f.problem
  WHERE f.origin = 'file' AND f.name <> 'source' GROUP BY 1, 2 HAVING question <> diagram)
UPDATE formalizations AS f SET flags = json_insert(f.flags, '$[#]', iif(sets.diagram,
  json_object('kind', 'diagram-only', 'message', 'It has no literals of the question, so only the diagram''s are compared.'),
  json_object('kind', 'question-only', 'message', 'It has no literals of the diagram, so only the question''s are compared.')))
FROM sets, problems p WHERE p.key = f.problem AND p.dataset = sets.dataset AND f.name = sets.name;
`;
