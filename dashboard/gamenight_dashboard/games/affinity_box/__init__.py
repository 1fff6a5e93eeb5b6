"""The printed Affinity on the TV, on the console and in the recap."""
