"""The networks, each written once: its layers and its forward pass. torch trains them and numpy runs them."""
