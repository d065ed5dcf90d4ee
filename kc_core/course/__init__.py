"""What a model learns without training a network: problems, examples and fragments."""
