"""The pieces that screens are made of, each with the handlers of its buttons."""
