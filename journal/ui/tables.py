"""Plain tables, and the pager for long lists."""

from collections.abc import Iterable, Sequence
from html import escape

import streamlit as st


def table(caption: str, head: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """A table of plain text, whose first column names the rows."""
    top = "".join(f'<th scope="col">{escape(cell)}</th>' for cell in head)
    body = ""
    for name, *cells in rows:
        data = "".join(f"<td>{escape(cell)}</td>" for cell in cells)
        body += f'<tr><th scope="row" dir="auto">{escape(name)}</th>{data}</tr>'
    st.html(
        f'<table class="plain-table"><caption>{escape(caption)}</caption>'
        f"<thead><tr>{top}</tr></thead><tbody>{body}</tbody></table>"
    )


def paged(count: int, size: int, key: str) -> slice:
    """The part of a long list to show, with a pager if it needs one."""
    pages = -(-count // size)
    page = st.pagination(pages, max_visible_pages=5, key=f"{key}-of-{pages}") if pages > 1 else 1
    return slice((page - 1) * size, page * size)
