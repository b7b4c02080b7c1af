"""The Replay page's sections, and what replay adds to Today and the Journal."""
