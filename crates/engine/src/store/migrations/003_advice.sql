-- One row per consultation, written when it is admitted, so that it counts however it ends.
CREATE TABLE consultations (
    id INTEGER PRIMARY KEY,
    session TEXT NOT NULL,
    -- Positions in the host's log: of the turn's start, and of the call.
    turn INTEGER NOT NULL,
    seq INTEGER NOT NULL,
    -- The rest is NULL until there is advice to keep.
    answered_at INTEGER,
    question TEXT,
    advice TEXT
) STRICT;

CREATE INDEX consultations_by_turn ON consultations (session, turn);
