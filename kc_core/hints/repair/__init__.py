"""The search for the smallest change that makes a method pass its examples."""
