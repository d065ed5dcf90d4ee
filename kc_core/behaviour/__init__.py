"""Runs pure Java within a budget."""
