% Containment: a factor occurs where each symbol of a window is in the class of its bundle.
%   factor(Factor, Shape, Bundles)   window(Shape, Symbols, Count)
#defined factor/3. #defined window/3. #defined member/2.

% Factors that begin alike share their work, and so do windows.
next_bundle(Shape, Bundles, Bundle) :- factor(_, Shape, (Bundles, Bundle)).
next_bundle(Shape, Bundles, Bundle) :- next_bundle(Shape, (Bundles, Bundle), _).
next_symbol(Shape, Symbols, Symbol) :- window(Shape, (Symbols, Symbol), _).
next_symbol(Shape, Symbols, Symbol) :- next_symbol(Shape, (Symbols, Symbol), _).

% They are matched one slot at a time.
matches(Shape, nil, nil) :- window(Shape, _, _).
matches(Shape, (Bundles, Bundle), (Symbols, Symbol)) :-
    matches(Shape, Bundles, Symbols), next_bundle(Shape, Bundles, Bundle),
    member(Bundle, Symbol), next_symbol(Shape, Symbols, Symbol).

% A factor occurs as often as the windows that it matches.
found(Factor, Shape, Symbols) :- factor(Factor, Shape, Bundles), matches(Shape, Bundles, Symbols).
occurs(Factor, Total) :-
    found(Factor, _, _),
    Total = #sum { Count, Symbols : found(Factor, Shape, Symbols), window(Shape, Symbols, Count) }.
