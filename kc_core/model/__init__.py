"""The saved model: its folder, its parts and inference."""
