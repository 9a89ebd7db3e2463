"""Makes the parts of each feature, connects them, and lists the requests that they handle."""
