"""Learns the weights that order the repair search: faults are searched, and the searches are fitted."""
