-- The questions of the sessions that have a version record, each under the session that it was asked in. They are
-- copies, kept so that a tree need not open a hundred logs.
CREATE TABLE branch_questions (
    message TEXT PRIMARY KEY,
    session TEXT NOT NULL,
    seq INTEGER NOT NULL,
    asked_at INTEGER NOT NULL,
    text TEXT NOT NULL,
    reply TEXT NOT NULL,
    state TEXT NOT NULL CHECK (state IN ('answered', 'answering', 'stopped'))
) STRICT;

CREATE INDEX branch_questions_by_session ON branch_questions (session, seq);

-- A version record is the rows that share the place where their question was first asked.
CREATE TABLE branch_answers (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    first_session TEXT NOT NULL,
    first_seq INTEGER NOT NULL,
    session TEXT NOT NULL,
    message TEXT NOT NULL UNIQUE,
    origin TEXT NOT NULL CHECK (origin IN ('original', 'edited', 'regenerated')),
    chosen INTEGER NOT NULL,
    -- The user has switched away from this branch, whose session is yet to be archived.
    left_behind INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE INDEX branch_answers_by_record ON branch_answers (first_session, first_seq);
CREATE INDEX branch_answers_by_session ON branch_answers (session);

-- A workspace before and after a turn or, where `turn` is NULL, a restore.
CREATE TABLE checkpoints (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    folder TEXT NOT NULL,
    session TEXT NOT NULL,
    -- The id of the turn's first message, which a fork keeps.
    turn TEXT UNIQUE,
    before TEXT NOT NULL,
    -- NULL until the turn ends.
    after TEXT,
    git_head TEXT,
    -- A JSON array of the changed paths that are the turn's doing, or NULL if all are.
    written TEXT,
    -- Milliseconds since the Unix epoch: when it ended or, until then, began.
    at INTEGER NOT NULL,
    -- When each of the two recordings was complete.
    before_at INTEGER NOT NULL,
    after_at INTEGER
) STRICT;

CREATE INDEX checkpoints_by_folder ON checkpoints (folder, id);
CREATE INDEX checkpoints_by_session ON checkpoints (session, id);

-- Workspaces in which an interrupted restore was taken back, until somebody has been told.
CREATE TABLE restores_taken_back (folder TEXT PRIMARY KEY) STRICT;

CREATE TABLE mentions (
    message TEXT NOT NULL,
    path TEXT NOT NULL,
    -- NULL if the file could not be read.
    fingerprint TEXT,
    -- It was taken when the message was first re-asked, not when it was sent.
    late INTEGER NOT NULL,
    at INTEGER NOT NULL,
    PRIMARY KEY (message, path)
) STRICT, WITHOUT ROWID;
