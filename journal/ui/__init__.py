"""Widgets, charts and sections that the pages are put together from."""
