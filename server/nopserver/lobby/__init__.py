"""All the tables together: finding one, listing them and restoring them."""
