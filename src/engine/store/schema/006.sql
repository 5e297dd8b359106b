-- An experiment is runs that were started together. It has the number of the first of them.
ALTER TABLE jobs ADD COLUMN experiment INTEGER;
UPDATE jobs SET experiment = (SELECT min(key) FROM jobs first WHERE first.config ->> 'grid' = jobs.config ->> 'grid')
WHERE config ->> 'grid' IS NOT NULL;
CREATE INDEX jobs_by_experiment ON jobs (experiment) WHERE experiment IS NOT NULL;
CREATE TABLE experiments (key INTEGER PRIMARY KEY, title TEXT, notes TEXT NOT NULL DEFAULT '', paper TEXT) STRICT;

-- The studio's version when the job began, and what the servers said of its models.
ALTER TABLE jobs ADD COLUMN studio TEXT;
ALTER TABLE jobs ADD COLUMN served TEXT NOT NULL DEFAULT '{}';
