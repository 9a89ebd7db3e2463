"""What the client keeps on disk: the profile folder, its settings and its records."""
