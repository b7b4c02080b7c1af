"""Prioritised experience replay: which episodes to bring back, what to ask, and what came of it."""
