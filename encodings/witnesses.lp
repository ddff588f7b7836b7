% A short proof that a factor occurs: one window, proposed by anyone and checked here.
%   witness(Shape, Bundles, Symbols)
#defined witness/3. #defined window/3. #defined member/2.

% The claim about the whole is a claim about each beginning.
claim(Bundles, Symbols) :- witness(_, Bundles, Symbols).
claim(Bundles, Symbols) :- claim((Bundles, _), (Symbols, _)).

% It is false if the window is not in the data, or if a symbol is outside its class.
false_witness :- witness(Shape, _, Symbols), not window(Shape, Symbols, _).
false_witness :- claim((_, Bundle), (_, Symbol)), not member(Bundle, Symbol).
false_witness :- claim((_, _), nil).
