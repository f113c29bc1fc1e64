from types import SimpleNamespace

import pytest
import torch

from wlcoref_allen.dataset_readers.span_level import SpanLevelReader
from wlcoref_allen.text import split_text
from wlcoref_allen.training.group_clipping import GroupClipping
from wlcoref_allen.training.linear_decay import LinearDecay
from wlcoref_allen.training.step_decay import StepDecay
from wlcoref_allen.training.subword_budget import SubwordBudgetSampler


def rates(make_schedule, steps):
    optimizer = torch.optim.SGD([torch.zeros(1)], lr=8.0)
    schedule = make_schedule(optimizer)
    for step in range(1, steps + 1):
        schedule.step_batch(step)
        yield optimizer.param_groups[0]["lr"]


def test_a_step_decay_falls_in_stairs():
    assert list(rates(lambda optimizer: StepDecay(optimizer, 0.5, 2), 5)) == [8, 8, 4, 4, 2]


def test_a_warm_up_can_be_counted_in_steps():
    found = rates(lambda optimizer: LinearDecay(optimizer, 1, 4, warmup_steps=2), 4)
    assert list(found) == [0, 4, 8, 4]


def test_two_groups_are_clipped_apart():
    model = torch.nn.ParameterDict({name: torch.zeros(2) for name in ("encoder", "task")})
    optimizer = torch.optim.SGD(model.parameters(), lr=1.0)
    GroupClipping("", "encoder").on_start(SimpleNamespace(model=model, optimizer=optimizer))
    model["encoder"].grad, model["task"].grad = torch.tensor([30.0, 40]), torch.tensor([0.3, 0.4])
    optimizer.step()
    assert [*model["encoder"].tolist(), *model["task"].tolist()] == pytest.approx(
        [-0.6, -0.8, -0.3, -0.4]
    )


def test_a_batch_with_its_padding_fits_the_budget_of_subwords(encoders):
    documents = [split_text("xyz " * count) for count in (9, 1, 2, 3, 1)]
    instances = [*map(SpanLevelReader().text_to_instance, documents)]
    sampler = SubwordBudgetSampler(encoders["bert"], max_subwords=18)
    assert sorted(sampler.get_batch_indices(instances)) == [[0], [1, 4, 2], [3]]
    assert sampler.get_num_batches(instances) == 3
