"""The client: headless at its heart, with an app, a plain mode and a JSON mode on top."""
