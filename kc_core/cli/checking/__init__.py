"""What `kc check` does: check files with their projects, and write the results in each format."""
