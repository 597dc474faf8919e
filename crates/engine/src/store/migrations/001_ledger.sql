-- One row per attempt. It holds nothing that anyone wrote: no prompt, output, path or provider's message.
CREATE TABLE side_calls (
    id INTEGER PRIMARY KEY,
    session TEXT,
    purpose TEXT NOT NULL,
    step TEXT,
    provider TEXT NOT NULL,
    model TEXT NOT NULL,
    effort TEXT,
    status TEXT NOT NULL CHECK (status IN ('running', 'succeeded', 'failed', 'cancelled', 'interrupted')),
    failure_category TEXT,
    failure_code TEXT,
    -- Milliseconds since the Unix epoch.
    started_at INTEGER NOT NULL,
    first_token_at INTEGER,
    ended_at INTEGER,
    -- What the call counts against the budgets while it runs.
    reserved_tokens INTEGER NOT NULL,
    -- NULL where the provider reported nothing.
    uncached_input_tokens INTEGER,
    output_tokens INTEGER,
    cache_read_tokens INTEGER,
    cache_write_tokens INTEGER
) STRICT;

CREATE INDEX side_calls_by_session ON side_calls (session, started_at);
CREATE INDEX side_calls_by_time ON side_calls (started_at);
-- All sessions are added up from this alone, with no sorting.
CREATE INDEX side_calls_by_purpose
ON side_calls (purpose, uncached_input_tokens, output_tokens, cache_read_tokens, cache_write_tokens);
CREATE INDEX side_calls_running ON side_calls (session, reserved_tokens) WHERE status = 'running';

-- Running totals, so that admitting a call costs the same however long the ledger is.
CREATE TABLE spent_by_session (session TEXT PRIMARY KEY, tokens INTEGER NOT NULL) STRICT, WITHOUT ROWID;
CREATE TABLE spent_by_minute (minute INTEGER PRIMARY KEY, tokens INTEGER NOT NULL) STRICT;
