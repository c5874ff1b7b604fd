"""The web gateway: the host on a tablet, players on their phones, and the overlay as a browser source."""
