"""What exploring leaves behind."""

RECORDS: dict[str, type] = {}
