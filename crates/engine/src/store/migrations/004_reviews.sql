CREATE TABLE reviews (
    -- The order in which they were started.
    seq INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    session TEXT NOT NULL,
    message TEXT NOT NULL,
    message_seq INTEGER NOT NULL,
    -- JSON. While a review runs, this is what it would amount to if the engine died.
    record TEXT NOT NULL,
    unfinished INTEGER NOT NULL,
    -- Counts changes of intent.
    revision INTEGER NOT NULL DEFAULT 0,
    -- The fingerprint of the record that the intents were saved against.
    marked_against TEXT
) STRICT;

CREATE INDEX reviews_by_reply ON reviews (session, message);
-- The inbox is counted without reading a record.
CREATE INDEX reviews_by_state ON reviews (session, unfinished, id);

CREATE TABLE review_intents (
    review TEXT NOT NULL,
    annotation TEXT NOT NULL,
    intent TEXT NOT NULL DEFAULT 'pending' CHECK (intent IN ('pending', 'planned', 'rejected')),
    PRIMARY KEY (review, annotation)
) STRICT, WITHOUT ROWID;

-- Only what a review cites, as JSON.
CREATE TABLE review_evidence (
    review TEXT NOT NULL,
    id TEXT NOT NULL,
    evidence TEXT NOT NULL,
    PRIMARY KEY (review, id)
) STRICT;
