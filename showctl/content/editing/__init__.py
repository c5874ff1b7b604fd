"""One game's questions as the editor holds, changes and saves them."""
