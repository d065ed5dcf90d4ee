"""The kc command."""
