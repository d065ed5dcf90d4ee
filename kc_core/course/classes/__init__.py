"""Examples for a problem whose classes are judged by calling them."""
