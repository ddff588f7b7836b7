% Consistency and minimality as a search for a fault, so that UNSATISFIABLE is the proof.
%   claimed(Constraint, Count)   instance(Constraint, Factor)
%   general(Factor)              a subfactor of a constraint, which must occur
#defined claimed/2. #defined instance/2. #defined general/1. #defined tolerance/1.

% A constraint occurs another number of times than the grammar says, which is mostly none.
fault(Constraint) :-
    claimed(Constraint, Count),
    #sum { Total, Factor : instance(Constraint, Factor), occurs(Factor, Total) } != Count.

% A subfactor counts as absent.
fault(Factor) :-
    general(Factor), tolerance(Tolerance), Total <= Tolerance : occurs(Factor, Total).

:- not fault(_).
