"""A folder for each game, named as its id with `_` for `-`. `game_folders` finds them."""
