"""The Data page: import, export and backups."""

from journal.ui.parts import tabs, title
from journal.ui.transfer.exporting import show_export
from journal.ui.transfer.importing import show_import
from journal.ui.vault.backups import backups_section

TABS = {"Import": show_import, "Export": show_export, "Backups": backups_section}

title("Data", "Bring your history in, and take everything out.")
tabs("data-tab", TABS)
