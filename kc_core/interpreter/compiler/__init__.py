"""Turns the typed tree into closures: a rule for each kind of node."""
