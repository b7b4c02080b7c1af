-- The first word of DATE TEXT, TIME TEXT, INSTANT TEXT, LIST TEXT and BOOLEAN picks the Python type: see columns.py.

CREATE TABLE settings (
    id INTEGER PRIMARY KEY CHECK (id = 1),
    discount REAL NOT NULL,
    learning_rate REAL,
    day_starts TIME TEXT NOT NULL,
    felt_weight REAL NOT NULL,
    exploration_target REAL,
    welcomed BOOLEAN NOT NULL
);

-- Other tables refer to a habit by name, with ON UPDATE CASCADE. Only actions, being so many, use its number.
CREATE TABLE habits (
    number INTEGER PRIMARY KEY,
    key TEXT NOT NULL UNIQUE,
    name TEXT NOT NULL UNIQUE,
    "group" TEXT NOT NULL,
    unit TEXT NOT NULL,
    kind TEXT NOT NULL,
    archived BOOLEAN NOT NULL,
    weekly_target INTEGER,
    fair_game BOOLEAN NOT NULL,
    former_names LIST TEXT NOT NULL
);

CREATE TABLE goals (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL UNIQUE,
    weight REAL NOT NULL,
    archived BOOLEAN NOT NULL
);

CREATE TABLE episodes (
    number INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    day DATE TEXT NOT NULL,
    after_midnight BOOLEAN NOT NULL,
    time TIME TEXT,
    zone TEXT,
    reward REAL CHECK (reward BETWEEN -2 AND 2),
    hindsight REAL CHECK (hindsight BETWEEN -2 AND 2),
    state REAL CHECK (state BETWEEN -2 AND 2),
    starred BOOLEAN NOT NULL,
    muted BOOLEAN NOT NULL,
    binned_at INSTANT TEXT,
    created_at INSTANT TEXT NOT NULL,
    revision INTEGER NOT NULL,
    note TEXT NOT NULL
);
-- It holds all that the learner and the calendars need, so that they never read the notes.
CREATE INDEX episodes_in_order ON episodes (
    day, after_midnight, time, number, binned_at, reward, hindsight, state, muted, starred, id
);

CREATE TABLE actions (
    episode INTEGER NOT NULL REFERENCES episodes ON DELETE CASCADE,
    habit INTEGER NOT NULL REFERENCES habits,
    position INTEGER NOT NULL,
    amount REAL,
    PRIMARY KEY (episode, habit)
) WITHOUT ROWID;
CREATE INDEX actions_by_habit ON actions (habit);

CREATE TABLE company (
    episode INTEGER NOT NULL REFERENCES episodes ON DELETE CASCADE,
    key TEXT NOT NULL,
    name TEXT NOT NULL,
    position INTEGER NOT NULL,
    reward REAL CHECK (reward BETWEEN -2 AND 2),
    PRIMARY KEY (episode, key)
) WITHOUT ROWID;
CREATE INDEX company_by_person ON company (key, name);

CREATE TABLE goal_ratings (
    episode INTEGER NOT NULL REFERENCES episodes ON DELETE CASCADE,
    name TEXT NOT NULL REFERENCES goals (name) ON UPDATE CASCADE,
    position INTEGER NOT NULL,
    reward REAL CHECK (reward BETWEEN -2 AND 2),
    PRIMARY KEY (episode, name)
) WITHOUT ROWID;

CREATE TABLE photos (
    id TEXT PRIMARY KEY,
    data BLOB NOT NULL
);

CREATE TABLE episode_photos (
    episode INTEGER NOT NULL REFERENCES episodes ON DELETE CASCADE,
    photo TEXT NOT NULL REFERENCES photos,
    position INTEGER NOT NULL,
    PRIMARY KEY (episode, photo)
) WITHOUT ROWID;
CREATE INDEX episodes_by_photo ON episode_photos (photo);

-- Derived: each note as search sees it.
CREATE TABLE folded_notes (
    episode INTEGER PRIMARY KEY REFERENCES episodes ON DELETE CASCADE,
    text TEXT NOT NULL
);

-- One row for each text box that was typed in. The text is NULL once it is saved or has moved to another box.
CREATE TABLE drafts (
    box TEXT PRIMARY KEY,
    topic TEXT NOT NULL,
    parent TEXT,
    keystroke INTEGER NOT NULL,
    closed BOOLEAN NOT NULL DEFAULT 0,
    written_at REAL NOT NULL,
    text TEXT
);
CREATE INDEX drafts_waiting ON drafts (topic) WHERE text IS NOT NULL;

-- Derived: triggers redraw it whenever the history changes, which tells every cache in every process.
CREATE TABLE history_stamp (stamp INTEGER NOT NULL);
INSERT INTO history_stamp VALUES (random());
