"""Trains the networks and finds the knowledge components."""
