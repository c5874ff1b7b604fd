"""Who may connect: links for browsers, and codes for other machines."""
