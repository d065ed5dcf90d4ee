"""What was really wrong with a failed attempt, found by running it."""
