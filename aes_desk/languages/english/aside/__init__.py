"""The English ways of writing what is no part of an essay."""
