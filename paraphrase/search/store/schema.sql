-- A collection's tables, with those of schema_2.sql. Here `settings` and `entries` are the user's data, and
-- the rest is derived from them.

CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;

-- A text with its columns, or a document with its layout: `details` is a JSON object of either.
-- `splitting` is the version of the rules that cut it into `texts`.
CREATE TABLE entries (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT NOT NULL UNIQUE,
    added TEXT NOT NULL,
    splitting INTEGER NOT NULL,
    details TEXT NOT NULL,
    text TEXT NOT NULL
);
CREATE INDEX entries_by_splitting ON entries (splitting);

-- What is searched: each distinct normalised text, or sentence of a document. A key is never reused.
-- `ngrams` are little-endian 32-bit hashes.
CREATE TABLE texts (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    digest BLOB NOT NULL UNIQUE,
    ngrams BLOB NOT NULL,
    text TEXT NOT NULL
);
CREATE TABLE occurrences (key INTEGER, entry INTEGER, PRIMARY KEY (key, entry)) WITHOUT ROWID;
CREATE INDEX occurrences_by_entry ON occurrences (entry);

-- An inverted index of word n-grams, and in how many texts each n-gram of any kind occurs.
CREATE TABLE postings (ngram INTEGER, key INTEGER, PRIMARY KEY (ngram, key)) WITHOUT ROWID;
CREATE TABLE frequencies (ngram INTEGER PRIMARY KEY, count INTEGER NOT NULL);

-- An encoder has a vector for every key up to its highest: little-endian floats, with the token signs.
CREATE TABLE vectors (encoder TEXT NOT NULL, key INTEGER NOT NULL, vector BLOB NOT NULL, signs BLOB NOT NULL);
CREATE UNIQUE INDEX vectors_by_key ON vectors (encoder, key);

-- An encoder's index file holds `size` vectors, up to `last_key`. It is stale if some have been removed since.
CREATE TABLE indexes (
    encoder TEXT PRIMARY KEY,
    file TEXT,
    last_key INTEGER NOT NULL DEFAULT 0,
    size INTEGER NOT NULL DEFAULT 0,
    trained_on INTEGER NOT NULL DEFAULT 0,
    is_stale INTEGER NOT NULL DEFAULT 0
) WITHOUT ROWID;
