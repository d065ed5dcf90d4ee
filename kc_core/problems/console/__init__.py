"""Examples that are console sessions: what is typed, and what should be printed."""
