"""Source text to hints and fixes."""
