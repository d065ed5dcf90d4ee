"""The HTML page of `kc report`."""
