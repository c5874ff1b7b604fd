"""The Players page: who plays, and each one's colour and picture."""
