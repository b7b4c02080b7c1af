"""The tabs of the Journal page."""
