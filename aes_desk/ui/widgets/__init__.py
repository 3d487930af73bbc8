"""Small widgets that every step shares. None of them reads a user's text as markup."""
