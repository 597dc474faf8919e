CREATE TABLE sessions (
    key INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    folder TEXT,
    subagent INTEGER NOT NULL,
    updated_at INTEGER NOT NULL,
    has_turn INTEGER NOT NULL DEFAULT 0,
    title TEXT,
    unreadable TEXT,
    -- The state of the session that was last read to its end.
    revision TEXT,
    -- The agent's own, without what a fork copied.
    uncached_input_tokens INTEGER NOT NULL DEFAULT 0,
    output_tokens INTEGER NOT NULL DEFAULT 0,
    cache_read_tokens INTEGER NOT NULL DEFAULT 0,
    cache_write_tokens INTEGER NOT NULL DEFAULT 0
) STRICT;

-- The last entries of a long session's transcript, as a JSON array.
CREATE TABLE endings (session TEXT PRIMARY KEY, entries TEXT NOT NULL) STRICT;

CREATE TABLE said (
    -- The session's key in the high half and the event's position in the low one, so a session lies together.
    place INTEGER PRIMARY KEY,
    by_user INTEGER NOT NULL,
    text TEXT NOT NULL
) STRICT;
