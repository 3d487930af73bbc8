"""The string kernel of Cozma et al. (2018), which the default scorer also uses."""
