"""The command line, the server and the site build. None of this is sent to the browser."""
