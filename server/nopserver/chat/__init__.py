"""What players say to each other: aloud, in private and by invitation."""
