"""`noplab fit` and `noplab calibrate`: weights made by self-play, and how true they are."""
