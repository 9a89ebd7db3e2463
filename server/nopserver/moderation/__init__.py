"""Who may do what, and what admins do to players: the server's side of `nopadmin`."""
