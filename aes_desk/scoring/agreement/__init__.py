"""How far scores can be trusted: metrics, the forecast, ranges and advice."""
