"""What the networks are told about code, and the constructs that name what they find."""
