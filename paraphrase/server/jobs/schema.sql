-- Format 1. Times are seconds since 1970, and `settings`, `outcome` and `change` are JSON.

CREATE TABLE IF NOT EXISTS jobs (
    id TEXT PRIMARY KEY,
    kind TEXT NOT NULL,
    title TEXT NOT NULL,
    visitor TEXT NOT NULL,
    scan TEXT,
    settings TEXT NOT NULL,
    workspace TEXT NOT NULL,
    state TEXT NOT NULL,
    outcome TEXT NOT NULL,
    created REAL NOT NULL,
    finished REAL,
    expires REAL
);
CREATE INDEX IF NOT EXISTS jobs_by_scan ON jobs (scan);
CREATE INDEX IF NOT EXISTS jobs_by_state ON jobs (state);

-- A finished job's result, and the table that it was given.
CREATE TABLE IF NOT EXISTS parts (
    job TEXT NOT NULL REFERENCES jobs ON DELETE CASCADE,
    name TEXT NOT NULL,
    content BLOB NOT NULL,
    PRIMARY KEY (job, name)
);

-- A teacher's review of a scan.
CREATE TABLE IF NOT EXISTS changes (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    job TEXT NOT NULL REFERENCES jobs ON DELETE CASCADE,
    change TEXT NOT NULL
);
CREATE INDEX IF NOT EXISTS changes_by_job ON changes (job);
