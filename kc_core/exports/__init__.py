"""A class export to submissions."""
