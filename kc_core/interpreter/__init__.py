"""Runs typed Java within a budget, and touches nothing outside itself."""
