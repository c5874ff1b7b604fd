"""What is wrong with a show or a sheet, and how that is printed."""
