CREATE TABLE imports (
    id TEXT PRIMARY KEY,
    at INSTANT TEXT NOT NULL,
    file TEXT NOT NULL,
    format TEXT NOT NULL,
    added INTEGER NOT NULL,
    updated INTEGER NOT NULL
);

CREATE TABLE origins (
    id TEXT PRIMARY KEY,
    source TEXT NOT NULL,
    slot TEXT NOT NULL,
    day DATE TEXT NOT NULL,
    as_of DATE TEXT NOT NULL,
    episode TEXT REFERENCES episodes (id) ON DELETE SET NULL,
    marks LIST TEXT NOT NULL,
    habits LIST TEXT NOT NULL,
    amounts LIST TEXT NOT NULL,
    pictures LIST TEXT NOT NULL,
    import TEXT REFERENCES imports ON DELETE SET NULL
);
CREATE INDEX origins_by_episode ON origins (episode);

-- A short note could be guessed from its digest, so only the slot outlives an episode.
CREATE TRIGGER forget_origin AFTER UPDATE OF episode ON origins WHEN new.episode IS NULL BEGIN
    UPDATE origins SET marks = '[]', habits = '[]', amounts = '[]', pictures = '[]' WHERE id = new.id;
END;

CREATE TABLE import_moods (
    key TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    reward REAL NOT NULL
);

-- What undoing an import takes, as JSON. A row about an episode or a habit goes when that does.
CREATE TABLE import_steps (
    import TEXT NOT NULL REFERENCES imports ON DELETE CASCADE,
    kind TEXT NOT NULL,
    episode TEXT REFERENCES episodes (id) ON DELETE CASCADE,
    habit INTEGER REFERENCES habits ON DELETE CASCADE,
    detail TEXT NOT NULL
);
CREATE INDEX import_steps_by_episode ON import_steps (episode);
CREATE INDEX import_steps_by_habit ON import_steps (habit);
