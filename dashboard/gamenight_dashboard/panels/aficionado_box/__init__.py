"""The printed Aficionado on the TV and in the recap."""
