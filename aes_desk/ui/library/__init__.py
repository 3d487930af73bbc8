"""The home screen: the year’s assignments and students."""
