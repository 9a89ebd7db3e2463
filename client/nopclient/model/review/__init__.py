"""Looking back at a finished match: its replay, its review, and trying again."""
