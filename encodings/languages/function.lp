% Whether an acceptor of pairs has exactly one string for each underlying form.
%   transition(0, State, Symbol, Next)    final(0, State)    state 0 is the start
%   segment(Segment)    underlying(Symbol, Segment)    the segment is `nothing` for an insertion
% The hint is a graph whose paths from node 0 are underlying forms. Nothing in it is taken on trust.
%   next(Node, Segment, Next)
%   holds(Node, State)    each form that leads to the node has a string that leads to this state
#defined acceptor/1. #defined transition/4. #defined final/2.
#defined segment/1. #defined underlying/2. #defined next/3. #defined holds/2.

% Only the states from which a string can be completed matter.
live(State) :- final(0, State).
live(State) :- transition(0, State, _, Next), live(Next).
arc(State, Segment, Symbol, Next) :-
    transition(0, State, Symbol, Next), live(Next), underlying(Symbol, Segment).

% At least one. What a node holds must be reached, at the start and after each step into it.
reached(start, 0).
reached((Node, Segment), Next) :- holds(Node, State), arc(State, Segment, _, Next), segment(Segment).
reached(Step, Next) :- reached(Step, State), arc(State, nothing, _, Next).
enters(start, 0).
enters((Node, Segment), Next) :- next(Node, Segment, Next).
fault :- enters(Step, Node), holds(Node, State), not reached(Step, State).

% Every segment leads on from every node, and to a node that holds a final state.
fault :- enters(_, Node), segment(Segment), not next(Node, Segment, _).
accepting(Node) :- holds(Node, State), final(0, State).
fault :- next(_, _, Node), not accepting(Node).

% At most one. Two strings for one form run together until their symbols differ.
% The form must have a segment, so each atom says whether one has been read.
together(0, empty).
together(Next, Read) :- together(State, Read), arc(State, nothing, _, Next).
together(Next, begun) :- together(State, _), arc(State, Segment, _, Next), segment(Segment).
apart(One, Other, begun) :-
    together(State, _), segment(Segment),
    arc(State, Segment, Symbol, One), arc(State, Segment, Different, Other), Symbol < Different.

% Or one inserts, where the other inserts something else, reads on, or ends.
apart(One, Other, Read) :-
    together(State, Read),
    arc(State, nothing, Symbol, One), arc(State, nothing, Different, Other), Symbol < Different.
ahead(One, State, Read) :- together(State, Read), arc(State, nothing, _, One).
ahead(Next, Other, Read) :- ahead(One, Other, Read), arc(One, nothing, _, Next).

% From there on they read the same segments, and insert as they please.
apart(Next, Other, Read) :- apart(One, Other, Read), arc(One, nothing, _, Next).
apart(One, Next, Read) :- apart(One, Other, Read), arc(Other, nothing, _, Next).
two(One, Other, Read) :- apart(One, Other, Read).
two(One, Other, Read) :- ahead(One, Other, Read).
apart(Next, Later, begun) :-
    two(One, Other, _), arc(One, Segment, _, Next), arc(Other, Segment, _, Later), segment(Segment).
fault :- two(One, Other, begun), final(0, One), final(0, Other).

function :- not fault.
