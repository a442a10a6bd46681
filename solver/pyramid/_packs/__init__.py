"""The records that the commands write, and `verify`, which checks them."""
