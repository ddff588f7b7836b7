"""The benchmark that halves and doubles each constant."""

import pytest

from benchmarks import sensitivity
from bufia_asp.statistics import standards
from bufia_asp.tiers import against_null

CONSTANTS = {str(constant): constant for constant in sensitivity.constants()}


@pytest.fixture
def parupa(tmp_path):
    [trial] = sensitivity.trials(tmp_path, "parupa, tiers", 2000)
    return trial


def test_numbers_are_found_and_labels_are_not():
    assert {"Auto.odds", "tiers.against_null._SEEDS", "tiers.against_null._REACHES"} <= {*CONSTANTS}
    assert "statistics.shuffling.VOWEL" not in CONSTANTS
    assert "learners.processes.occurrences.FAR_SLOTS" not in CONSTANTS


def test_a_constant_is_varied_where_it_is_imported_and_then_restored(parupa):
    constant = CONSTANTS["statistics.standards.RARE_ON_A_TIER"]
    assert against_null in constant.modules
    assert parupa.varied(constant, 0).statements != parupa.usual.statements
    assert against_null.RARE_ON_A_TIER == standards.RARE_ON_A_TIER == constant.value
    assert parupa.outcome({}) == parupa.usual


def test_a_list_is_learned_again_only_for_the_constants_that_it_reads(parupa):
    assert parupa.reads(CONSTANTS["statistics.standards.EVIDENCE"])
    assert not parupa.reads(CONSTANTS["learners.weights._VARIANCE"])
    assert not parupa.reads(CONSTANTS["Auto.odds"])
