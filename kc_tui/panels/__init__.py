"""The parts that screens are made of, a file for each."""
