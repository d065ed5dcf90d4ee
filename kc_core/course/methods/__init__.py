"""Examples for a problem that is one method."""
