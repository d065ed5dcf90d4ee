"""Examples that are sequences of constructor and method calls."""
