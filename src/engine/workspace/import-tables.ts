/**
 * An import stores its rows in many short transactions, and hides them until the last. `forms` is the name of the
 * hidden formalizations, or 'source' where the whole data set is hidden.
 */
export const IMPORT_TABLES = `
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
`;
