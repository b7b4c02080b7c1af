"""Exploring: the meter, the choice of what to suggest, and experiments. Time and seeds are arguments."""
