"""The browser door: a web server that holds a model and a client for each guest."""
