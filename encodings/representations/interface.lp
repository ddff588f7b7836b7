% How a model's predicates are named once it is isolated. Each has the run as its first argument,
% and within a run the word is 1. See docs/reference/word-models.md.
%   runs(Model, Run)    given_has(Model, Symbol, Literal)
%   model_broken(Run, Line)    the word breaks one of the model's constraints
#defined runs/2. #defined given_has/3. #defined given_symbol/4. #defined given_underlying/4.
#defined given_child/4. #defined given_break/4. #defined given_stress/4. #defined given_tone/4.
#defined given_column/4. #defined model_label/4. #defined model_relation/5.
#defined model_no_structure/3. #defined model_broken/2.
