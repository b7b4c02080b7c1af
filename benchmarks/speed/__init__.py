"""`python -m benchmarks.speed`: every page, command and the learner, timed beside what each is compared with."""
