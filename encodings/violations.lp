% Where factors occur: the word, and the nodes that the factor maps to.
#defined found/3. #defined occurrence/4.

violation(Factor, Word, Map) :- found(Factor, Shape, Symbols), occurrence(Shape, Symbols, Word, Map).
