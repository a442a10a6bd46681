"""What both games' readers and writers share."""
