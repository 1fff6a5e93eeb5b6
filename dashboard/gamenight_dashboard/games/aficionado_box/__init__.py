"""The printed Aficionado on the TV, on the console and in the recap."""
