"""Which subregular classes hold a language, decided on its minimal automaton."""
