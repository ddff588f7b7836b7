% A proof by induction that side 1 accepts every word that side 0 accepts. It needs sides.lp.
% The hint is a graph whose paths are words. Nothing in it is taken on trust.
%   move((Node, Symbol, Ahead), Next)    from the node `start`, on the boundary, and then on segments
%   shortcut((Node, Symbol, Ahead), Next)    a move that forgets some matches of side 0
%   like(Symbol, Other)                  only Other has moves, and Symbol behaves as it does
#defined move/2. #defined shortcut/2. #defined like/2.

% Where tiers have contexts, a move also says which symbol is ahead, and only that one may follow.
letter(0).
letter(Symbol) :- like(_, Symbol).
ahead(Symbol) :- context(_, _, _, _), letter(Symbol).
ahead(any) :- not context(_, _, _, _).
may_follow(Node, Symbol) :- known(Node, ahead(Symbol)), letter(Symbol).
may_follow(Node, Symbol) :- known(Node, ahead(any)), letter(Symbol).

leads(Word, Next) :- move(Word, Next).
leads(Word, Next) :- shortcut(Word, Next).

% Every way to go on from a node is a word of one symbol. A word may end once it has a segment.
goes_on((start, 0, Ahead)) :- ahead(Ahead).
goes_on((Node, Symbol, Ahead)) :- may_follow(Node, Symbol), Symbol != 0, ahead(Ahead).
ends((Node, 0, none)) :- may_follow(Node, 0), leads((_, Symbol, _), Node), Symbol != 0.
at((Node, Symbol, Ahead), 1, Symbol) :- goes_on((Node, Symbol, Ahead)).
at(Word, 1, 0) :- ends(Word).
leaves((Node, Symbol, Ahead), Node) :- at((Node, Symbol, Ahead), 1, _).

% What is known at a node holds before that symbol.
waiting(Word, 1, Tier, Steps, Gap) :- leaves(Word, Node), known(Node, waiting(Tier, Steps, Gap)).
contains(Word, Constraint) :- leaves(Word, Node), known(Node, contains(Constraint)).
state(Word, 0, Side, State) :- leaves(Word, Node), known(Node, state(Side, State)).
stands(Word, 0, Class) :- leaves(Word, Node), known(Node, behind(Class)).
stands((Node, Symbol, Ahead), 2, Class) :- goes_on((Node, Symbol, Ahead)), context(_, _, _, Class), member(Class, Ahead).

% What holds after it is known at the next node.
after(Word, waiting(Tier, Steps, Gap)) :- waiting(Word, 2, Tier, Steps, Gap).
after(Word, contains(Constraint)) :- contains(Word, Constraint).
after(Word, state(Side, State)) :- state(Word, 1, Side, State), live(Side, State).
after((start, 0, Ahead), state(Side, 0)) :- acceptor(Side), ahead(Ahead).
after(Word, behind(Class)) :- stands(Word, 1, Class), context(_, _, Class, _).
after((Node, Symbol, Ahead), ahead(Ahead)) :- goes_on((Node, Symbol, Ahead)).
known(Next, Fact) :- move(Word, Next), after(Word, Fact).

% What is known at a node must hold however it is reached. Nothing leads back to the start.
fault :- leads(Word, Next), known(Next, Fact), not after(Word, Fact).
fault :- leads(_, start).

% To forget a match of one of side 0's bans only lets in more words. Nothing else may be forgotten.
vital(Tier, Steps) :- pattern((1, _), Tier, Steps).
vital(Tier, Steps) :- pattern(Constraint, Tier, Steps), required(Constraint).
vital(Tier, Steps) :- vital(Tier, (Steps, _, _)).
vital(Tier, Steps) :- joins(Tier, Steps, State), vital(Tier, State).
forgettable(waiting(Tier, Steps, Gap)) :- step(Tier, Steps, Gap, _), not vital(Tier, (Steps, Gap, _)).
fault :- shortcut(Word, Next), after(Word, Fact), not known(Next, Fact), not forgettable(Fact).

% A move may be left out only if side 0 rejects every word that begins so.
live(Side, State) :- final(Side, State).
live(Side, State) :- transition(Side, State, _, Next), live(Side, Next).
hopeless(Word) :- contains(Word, (0, Number)), not required((0, Number)).
hopeless(Word) :- goes_on(Word), acceptor(0), not after(Word, state(0, _)).
fault :- goes_on(Word), not leads(Word, _), not hopeless(Word).

% Wherever a word ends, side 0 rejects it if side 1 does.
fault :- ends(Word), rejects(Word, 1), not rejects(Word, 0).

% Each segment is like one that has moves: in the same classes, and on the same arcs.
used(Class) :- tier(_, Class).
used(Gap; Class) :- step(_, _, Gap, Class).
used(Class) :- in_context(Class).
fault :- symbol(Symbol), Symbol != 0, not like(Symbol, _).
fault :- like(_, 0).
fault :- like(Symbol, Other), used(Class), member(Class, Symbol), not member(Class, Other).
fault :- like(Symbol, Other), used(Class), member(Class, Other), not member(Class, Symbol).
fault :- like(Symbol, Other),
    transition(Side, State, Symbol, Next), not transition(Side, State, Other, Next).
fault :- like(Symbol, Other),
    transition(Side, State, Other, Next), not transition(Side, State, Symbol, Next).

certified :- not fault.
