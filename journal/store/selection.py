"""A Selection as an SQL condition on the episodes table."""

from journal.model.episode import Selection
from journal.model.text import check_text, fold, name_key
from journal.store.columns import AMONG

# A plain scan is quick at this size, finds parts of words in any script, and has no query syntax to escape.
_MENTIONS = """number IN (
    SELECT episode FROM folded_notes WHERE instr(text, ?)
    UNION ALL SELECT episode FROM actions WHERE habit IN (SELECT number FROM habits WHERE instr(fold(name), ?))
    UNION ALL SELECT episode FROM company
        WHERE key IN (SELECT key FROM company GROUP BY key HAVING instr(fold(min(name)), ?))
    UNION ALL SELECT number FROM episodes WHERE id IN (SELECT episode FROM reflections WHERE instr(fold(text), ?))
)"""
_DID = "number IN (SELECT episode FROM actions WHERE habit = (SELECT number FROM habits WHERE key = ?))"
_WITH = "number IN (SELECT episode FROM company WHERE key = ?)"
MAX_WORDS = 20  # each word is a scan, so a longer query is looked for as one phrase


def condition(selection: Selection) -> tuple[str, list[object]]:
    """The text of a WHERE clause and its parameters."""
    for text in (selection.text, *selection.habits, *selection.people):
        check_text(text, "A search")
    words = fold(selection.text).split()
    if len(words) > MAX_WORDS:
        words = [fold(selection.text).strip()]
    tests: list[tuple[str, object]] = [
        ("day >= ?", selection.first),
        ("day <= ?", selection.last),
        (f"day {AMONG}", selection.days),
        (f"id {AMONG}", selection.ids),
        (f"round(coalesce(hindsight, reward)) {AMONG}", selection.faces or None),
        ("starred = ?", selection.starred),
        ("muted = ?", selection.muted),
        ("(binned_at IS NOT NULL) = ?", selection.binned),
        *((_DID, name_key(name)) for name in selection.habits),
        *((_WITH, name_key(name)) for name in selection.people),
        *((_MENTIONS, word) for word in words),
    ]
    wanted = [(test, value) for test, value in tests if value is not None]
    clause = " AND ".join(test for test, _ in wanted) or "TRUE"
    return clause, [value for test, value in wanted for _ in range(test.count("?"))]
