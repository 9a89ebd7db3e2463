"""All the tables together: finding one, listing them, restoring them, and ratings."""
