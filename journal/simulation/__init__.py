"""Simulated lives, whose true habit values are known."""
