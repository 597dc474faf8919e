-- Times are milliseconds since the Unix epoch.

CREATE TABLE explain_topics (
    key TEXT PRIMARY KEY,
    title TEXT NOT NULL,
    revision INTEGER NOT NULL,
    -- Its newest explanation.
    card INTEGER NOT NULL,
    -- When its recall question is next asked. A topic is mastered exactly while it has one.
    due_at INTEGER,
    -- What the spaced-repetition schedule keeps, as JSON.
    memory TEXT
) STRICT;

CREATE INDEX explain_topics_by_card ON explain_topics (card);
CREATE INDEX explain_topics_due ON explain_topics (due_at) WHERE due_at IS NOT NULL;

-- The thread. Rows are never changed, and leave only when the user has them forgotten.
CREATE TABLE explain_entries (
    ordinal INTEGER PRIMARY KEY AUTOINCREMENT,
    card INTEGER NOT NULL,
    at INTEGER NOT NULL,
    event TEXT NOT NULL
) STRICT;

CREATE INDEX explain_entries_by_card ON explain_entries (card);

-- Where each explanation stands. Its id is the ordinal of its first revision.
CREATE TABLE explain_cards (
    id INTEGER PRIMARY KEY,
    topic TEXT NOT NULL,
    origin TEXT NOT NULL,
    session TEXT,
    turn INTEGER NOT NULL,
    seq INTEGER,
    outcome TEXT CHECK (outcome IN ('understood', 'dismissed')),
    -- The feedback entry that a rephrase is owed to, what was last said to be unclear, and why the rephrase failed.
    rephrase INTEGER,
    unclear TEXT,
    failure TEXT,
    compacted INTEGER NOT NULL DEFAULT 0,
    -- Read only to rephrase.
    source_summary TEXT NOT NULL
) STRICT;

CREATE INDEX explain_cards_by_topic ON explain_cards (topic);
CREATE UNIQUE INDEX explain_active_by_session ON explain_cards (session) WHERE outcome IS NULL;
CREATE UNIQUE INDEX explain_active_by_topic ON explain_cards (topic) WHERE outcome IS NULL;
CREATE INDEX explain_rephrases ON explain_cards (rephrase) WHERE rephrase IS NOT NULL;
CREATE INDEX explain_cards_uncompacted ON explain_cards (id) WHERE outcome IS NOT NULL AND compacted = 0;

-- Each explanation's words in lower case. A scan finds two Chinese characters, which a trigram index does not.
CREATE TABLE explain_search (card INTEGER PRIMARY KEY, text TEXT NOT NULL) STRICT;

-- Feedback that has been applied, so that a repeated request is not applied twice.
CREATE TABLE explain_requests (id TEXT PRIMARY KEY, card INTEGER NOT NULL, digest BLOB NOT NULL) STRICT, WITHOUT ROWID;

CREATE TABLE explain_observations (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    session TEXT,
    turn INTEGER,
    subject TEXT NOT NULL,
    value TEXT NOT NULL,
    -- NULL for what the user stated.
    confidence TEXT,
    compacted INTEGER NOT NULL DEFAULT 0
) STRICT;

-- One row for each request that was sent unasked.
CREATE TABLE explain_budget (at INTEGER NOT NULL) STRICT;

CREATE TABLE explain_state (
    context TEXT,
    -- Rises when the user corrects or forgets something, which voids a compaction that is under way.
    epoch INTEGER NOT NULL DEFAULT 0,
    first_result_at INTEGER,
    action_at INTEGER,
    compaction_at INTEGER,
    -- Forgotten text may still lie in the file's free space.
    unscrubbed INTEGER NOT NULL DEFAULT 0
) STRICT;

INSERT INTO explain_state DEFAULT VALUES;
