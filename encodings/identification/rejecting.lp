% With violation.lp: a ban that the illicit word violates, and none of the other words.
% If there is no answer set, those words prove that no grammar within the limits separates them.
%   at(Word, Position, Symbol)    the word called `illicit`, and some licit ones
%   width(Nodes)                  the most nodes that a ban may have
%   model(Model)
%   keeps(Model, Symbol)          this symbol is on its tier; the boundary is 0
%   may_keep(Model, Symbol)       this one may be on it or not
%   gapped(Model)                 it is read by precedence
%   anchored(Model)               but a boundary is next to its neighbour
#defined width/1. #defined model/1. #defined keeps/2. #defined may_keep/2.
#defined gapped/1. #defined anchored/1.

% One model, and its tier.
{ read(Model) : model(Model) } = 1.
tier(the_tier, kept).
member(kept, Symbol) :- read(Model), keeps(Model, Symbol).
{ member(kept, Symbol) } :- read(Model), may_keep(Model, Symbol).

% What may be skipped before each node.
member(gap(Node), Symbol) :-
    read(Model), gapped(Model), keeps(Model, Symbol), steps(Node, _), not adjacent(Node).
adjacent(Node; Node + 1) :- read(Model), anchored(Model), member(node(Node), 0).

% One symbol in each node: a class could only make the ban reject more licit words.
steps(1, (nil, gap(1), node(1))).
steps(Nodes + 1, (Steps, gap(Nodes + 1), node(Nodes + 1))) :-
    steps(Nodes, Steps), width(Most), Nodes < Most.
{ nodes(Nodes) : steps(Nodes, _) } = 1.
{ member(node(Node), Symbol) : at(illicit, _, Symbol) } = 1 :-
    steps(Node, _), nodes(Nodes), Node <= Nodes.
pattern(ban, the_tier, Steps) :- nodes(Nodes), steps(Nodes, Steps).

% For the same reason it is as wide as it may be, or else reaches from boundary to boundary.
whole :- nodes(Nodes), Nodes > 1, member(node(1), 0), member(node(Nodes), 0).
:- nodes(Nodes), not width(Nodes), not whole.

:- not violates(illicit, ban).
:- violates(Word, ban), Word != illicit.

kept(Symbol) :- member(kept, Symbol).
node(Node, Symbol) :- member(node(Node), Symbol).
