"""What the commands and the screens share: wording, name-hiding, and their common options."""
