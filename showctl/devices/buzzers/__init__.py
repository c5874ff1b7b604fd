"""Reading buttons and lighting their lamps."""
