"""What every layer needs: errors, limits, progress, bundled files and the user's folders."""
