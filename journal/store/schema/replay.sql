CREATE TABLE reflections (
    id TEXT PRIMARY KEY,
    episode TEXT NOT NULL REFERENCES episodes (id) ON DELETE CASCADE,
    day DATE TEXT NOT NULL,
    text TEXT NOT NULL,
    question TEXT NOT NULL
);
CREATE INDEX reflections_by_episode ON reflections (episode, day);

CREATE TABLE replays (
    id TEXT PRIMARY KEY,
    episode TEXT NOT NULL REFERENCES episodes (id) ON DELETE CASCADE,
    day DATE TEXT NOT NULL,
    skipped BOOLEAN NOT NULL
);
CREATE INDEX replays_by_episode ON replays (episode, day, skipped);
CREATE INDEX replays_by_day ON replays (day);

CREATE TABLE lessons (
    id TEXT PRIMARY KEY,
    action TEXT NOT NULL,
    day DATE TEXT NOT NULL,
    state TEXT,
    weekday INTEGER,
    habit TEXT REFERENCES habits (name) ON UPDATE CASCADE,
    person TEXT,
    shown_by TEXT REFERENCES habits (name) ON UPDATE CASCADE,
    by_skipping BOOLEAN NOT NULL,
    episode TEXT REFERENCES episodes (id) ON DELETE SET NULL,
    kept_on DATE TEXT,
    retired_on DATE TEXT
);
CREATE INDEX lessons_by_episode ON lessons (episode);

CREATE TABLE lesson_checks (
    id TEXT PRIMARY KEY,
    lesson TEXT NOT NULL REFERENCES lessons ON DELETE CASCADE,
    day DATE TEXT NOT NULL,
    followed BOOLEAN NOT NULL
);
CREATE INDEX lesson_checks_by_lesson ON lesson_checks (lesson, day);

CREATE TABLE review_notes (
    id TEXT PRIMARY KEY,
    span TEXT NOT NULL,
    day DATE TEXT NOT NULL,
    text TEXT NOT NULL
);

-- Derived: the cards dealt lately. Losing it changes nothing but which cards and prompts come next.
CREATE TABLE offers (
    episode TEXT NOT NULL REFERENCES episodes (id) ON DELETE CASCADE,
    day DATE TEXT NOT NULL,
    revision INTEGER NOT NULL,
    painful BOOLEAN NOT NULL,
    occasion TEXT NOT NULL,
    prompt TEXT NOT NULL,
    subject TEXT NOT NULL,
    expected REAL,
    reward REAL,
    earlier LIST TEXT NOT NULL,
    UNIQUE (episode, day)
);
