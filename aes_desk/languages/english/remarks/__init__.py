"""The templates of strengths and next steps, each with the rule that finds what it quotes."""
