"""The instructor's terminal interface."""
