"""The Data page: import, export and backups."""

import streamlit as st

from journal.ui.parts import title
from journal.ui.transfer.exporting import show_export
from journal.ui.transfer.importing import show_import
from journal.ui.vault.backups import backups_section

TABS = {"Import": show_import, "Export": show_export, "Backups": backups_section}

title("Data", "Bring your history in, and take everything out.")
for tab, show in zip(st.tabs(list(TABS), key="data-tab", on_change="rerun"), TABS.values(), strict=True):
    if tab.open:
        with tab:
            show()
