"""The records that the commands write, where one takes more than the `to_dict` of a single answer."""
