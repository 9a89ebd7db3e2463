"""The questions about linking a device that are put both on the way in and during a visit."""

from nopcore.text import N_

IS_THAT_YOU = N_("Someone here is already called {name}. Is that you?")
NOT_ME, IT_IS_ME = N_("No, choose another name"), N_("Yes, link this device")
CODE_QUESTION = N_("Type the code from your other device. It is under More, Your name and devices.")
