"""The front end for programs: `--json`, and what a Python bot is handed."""
