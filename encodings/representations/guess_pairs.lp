% A guessed word has an underlying side too. At a position one side may have nothing.

{ guessed_deletion(Position); guessed_insertion(Position) } 1 :- guessed_position(Position).
1 { guessed_underlying(Position, Symbol) : guess_segment(Symbol) } 1 :-
    guessed_position(Position), not guessed_insertion(Position).
word_part((underlying, Position, Symbol)) :- guessed_underlying(Position, Symbol).

given_underlying(Side, 1, Position, "#") :- guessed_edge(Side, Position).
given_underlying(Side, 1, Position + Shift, Text) :-
    guessed_underlying(Position, Symbol), guess_side(Side, Shift),
    guess_spelling(Side, Symbol, 0, Text).
