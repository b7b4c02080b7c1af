"""The Explore page, and what exploring shows on Today and Habits."""
