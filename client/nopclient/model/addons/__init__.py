"""The small features that last a whole visit. Each adds entries to More, or offers to the bar."""
