"""Submissions to mastery, trajectories and learning curves."""
