"""Exploring: the meter, suggestions and experiments."""
