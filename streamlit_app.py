"""Hindsight's entry point: `streamlit run streamlit_app.py`."""

import streamlit as st

from journal.config import use_one_core, use_one_heap
from journal.ui import shell
from journal.web import server


# A function, not a script: otherwise Streamlit would run a page in pages/ directly for a deep link.
def main() -> None:
    shell.run()


use_one_core()
use_one_heap()
app = st.App(
    main,
    routes=server.ROUTES,
    middleware=server.MIDDLEWARE,
    lifespan=server.lifespan,
    on_script_error=shell.show_failure,
)
