"""The recap of a game or a night, for the TV and the console."""
