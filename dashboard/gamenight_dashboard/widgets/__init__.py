"""Small pieces that the TV, the recap and every game's panels are built from."""
