"""The parts of the Habits page."""
