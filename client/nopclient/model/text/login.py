"""What every front end asks on the way in to a server."""

from nopcore.text import N_

NAME_QUESTION = N_("What should other players call you?")
PASSWORD_QUESTION = N_("This server has a password. Its host can tell you what it is.")
IN_ANOTHER_WINDOW = N_("{name} is already on this server, in another window.")
AS_SOMEONE_ELSE, TAKE_OVER = N_("Join as someone else"), N_("Take over here as {name}")
