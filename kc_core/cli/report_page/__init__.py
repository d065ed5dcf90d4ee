"""The HTML pages of `kc report`."""
