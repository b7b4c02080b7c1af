"""Reading a fit as a person would: plain facts, timing, doubt, and what is worth saying first."""
