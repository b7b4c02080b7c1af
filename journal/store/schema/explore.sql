-- Only the user's own ideas. The catalogue is in data/ideas.toml.
CREATE TABLE ideas (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    detail TEXT NOT NULL,
    area TEXT NOT NULL,
    minutes INTEGER NOT NULL,
    cost TEXT NOT NULL,
    effort TEXT NOT NULL,
    company TEXT NOT NULL
);

CREATE TABLE choices (
    id TEXT PRIMARY KEY,
    day DATE TEXT NOT NULL,
    answer TEXT NOT NULL,
    kind TEXT NOT NULL,
    idea TEXT,
    habit TEXT REFERENCES habits (name) ON UPDATE CASCADE ON DELETE CASCADE,
    until DATE TEXT,
    episode TEXT REFERENCES episodes (id) ON DELETE SET NULL
);
CREATE INDEX choices_by_episode ON choices (episode);

CREATE TABLE experiments (
    id TEXT PRIMARY KEY,
    habit TEXT NOT NULL REFERENCES habits (name) ON UPDATE CASCADE ON DELETE CASCADE,
    day DATE TEXT NOT NULL,
    schedule TEXT NOT NULL,
    block INTEGER NOT NULL,
    lead_in INTEGER NOT NULL,
    noise REAL NOT NULL,
    detectable REAL NOT NULL,
    stopped DATE TEXT
);
