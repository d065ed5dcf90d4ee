"""A simulated class whose true skills are known: the source of the demo, and of test and benchmark exports."""
