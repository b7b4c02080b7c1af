"""Replay: the day's cards, reflections, hindsight, lessons and reviews."""
