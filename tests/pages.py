"""Running a page's script with no browser, and reading what it says."""

import subprocess
import sys

from streamlit.testing.v1 import AppTest

from journal.config import APP_ROOT


def _script(path):
    import runpy
    from unittest import mock

    with mock.patch("streamlit.page_link"):  # links need the app's navigation, which the browser tests have
        runpy.run_path(path)


def view(page, state=(), **query):
    """A page that has run without failing, given some session state and the query in its address."""
    app = AppTest.from_function(_script, args=(str(APP_ROOT / "pages" / f"{page}.py"),), default_timeout=120)
    app.query_params.update(query)
    for key, value in dict(state).items():
        app.session_state[key] = value
    assert not app.run().exception, (state, query, app.exception[0].message, app.exception[0].stack_trace)
    return app


def words(app):
    return " ".join(element.proto.body for element in app.get("html"))


def loaded_by(*modules):
    """Every module that a new program has loaded once it has imported these."""
    code = f"import sys, {', '.join(modules)}; print(*sys.modules)"
    return set(subprocess.check_output([sys.executable, "-c", code], cwd=APP_ROOT, text=True).split())
