"""Timings and scores of the product, each beside a peer or a stated baseline."""
