"""The schema's versions, oldest first. Loaded only when one is due, because sqlite-utils loads pandas."""

from pathlib import Path

from sqlite_utils import Database, Migrations

from journal.store.columns import Connection
from journal.store.history import KEPT_BY_ADDING

migrations = Migrations("journal")


@migrations()
def first_schema(db: Database) -> None:
    for part in ("core", "imports", "replay", "explore"):
        db.executescript((Path(__file__).parent / "schema" / f"{part}.sql").read_text(encoding="utf-8"))
    # Actions, people and goal ratings only ever change together with their episode or habit.
    for table in ("episodes", "habits", "goals"):
        for change in ("insert", "update", "delete"):
            kept = KEPT_BY_ADDING if (table, change) == ("episodes", "insert") else 0
            db.execute(
                f"CREATE TRIGGER stamp_{table}_{change} AFTER {change} ON {table} "
                f"BEGIN UPDATE history_stamp SET stamp = (stamp & {kept}) | (random() & {~kept}); END"
            )
    db.execute("PRAGMA user_version = 1")


def migrate(connection: Connection) -> None:
    """Apply the versions that are due, inside the caller's transaction."""
    migrations.apply(Database(connection, execute_plugins=False))
