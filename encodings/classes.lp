% The class of a bundle: the symbols of the tier that have all its literals.
%   has(Symbol, Literal)   bundle(Bundle)   requires(Bundle, Literal)
%   lists(Bundle, Symbol)  the bundle names its symbols
%   complement(Bundle)     it stands for the other segments; the boundary is symbol 0
#defined kept/1. #defined has/2. #defined bundle/1. #defined requires/2.
#defined lists/2. #defined complement/1.

lacks(Bundle, Symbol) :- requires(Bundle, Literal), kept(Symbol), not has(Symbol, Literal).
lacks(Bundle, Symbol) :- lists(Bundle, _), kept(Symbol), not lists(Bundle, Symbol).

member(Bundle, Symbol) :-
    bundle(Bundle), not complement(Bundle), kept(Symbol), not lacks(Bundle, Symbol).
member(Bundle, Symbol) :- complement(Bundle), lacks(Bundle, Symbol), Symbol != 0.
