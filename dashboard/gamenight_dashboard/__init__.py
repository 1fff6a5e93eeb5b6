"""The TV, the console and the phone page. They talk only to the public API."""
