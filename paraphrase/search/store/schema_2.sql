-- The tables that format 2 adds to those of schema.sql. All of them are the user's data.

-- Where an entry came from. A text has the name of its `file`. A document has its `name` as it was given,
-- and may have the `label` of its class and a `writer`. Entries of format 1 have no row here.
CREATE TABLE origins (entry INTEGER PRIMARY KEY, file TEXT, name TEXT, label TEXT NOT NULL, writer TEXT NOT NULL);

-- The documents that a class was given to work from. `details` is the layout.
CREATE TABLE assignments (label TEXT NOT NULL, name TEXT NOT NULL, details TEXT NOT NULL, text TEXT NOT NULL);

-- A question, which is searched under `key` in `texts`, and the `id` of its right entry or NULL for none.
-- `wording` and `answer` are digests of that entry's text and answer, which tell if the id still means it.
CREATE TABLE corrections (
    number INTEGER PRIMARY KEY,
    key INTEGER NOT NULL UNIQUE,
    added TEXT NOT NULL,
    id TEXT,
    wording BLOB,
    answer BLOB,
    question TEXT NOT NULL
);
