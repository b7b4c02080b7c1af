CREATE TABLE reflections (
    id TEXT PRIMARY KEY,
    episode TEXT NOT NULL REFERENCES episodes (id) ON DELETE CASCADE,
    day DATE TEXT NOT NULL,
    text TEXT NOT NULL
);
CREATE INDEX reflections_by_episode ON reflections (episode);
