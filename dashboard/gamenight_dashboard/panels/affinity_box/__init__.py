"""The printed Affinity on the TV and in the recap."""
