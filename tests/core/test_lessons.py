"""The guided first games, played by learners who do as they are asked, and by some who do not."""

from random import Random

import pytest

import hulldown_scenarios
from hulldown_core.checks import quick_issues
from hulldown_core.documents.model import unknown_fields
from hulldown_core.games import game_of
from hulldown_core.geometry import Pose
from hulldown_core.lessons.script import scripted_answer
from hulldown_core.lessons.tutor import Tutor
from hulldown_core.match import End
from hulldown_core.match.record import Record
from hulldown_core.text import LANGUAGES, render
from tests.core.random_play import random_answer

CATALOG = hulldown_scenarios.catalog()
each_lesson = pytest.mark.parametrize("name", hulldown_scenarios.lesson_names())


class Learner:
    def __init__(self, name):
        self.lesson = hulldown_scenarios.lesson(name)
        self.record = Record(game_of(self.lesson.scenario).start(self.lesson.scenario, CATALOG), seed=1)
        self.tutor = Tutor(self.lesson)
        self.tutor.play_on(self.record)

    @property
    def place(self):
        return self.tutor.place(self.record)

    @property
    def where(self):
        return self.place.number + 1, self.place.status

    def answer(self, answer):
        self.record.answer(answer)
        self.tutor.play_on(self.record)

    def obey(self, **changes):
        """To the end of the step, as its model does, or with these changes to that."""
        while (place := self.place).status == "under-way":
            step = place.attempt.step
            self.answer(scripted_answer(place.attempt._replace(step=step.changed(model=step.model.changed(**changes)))))

    def finish(self, number):
        """Obeys up to the end of that step."""
        self.obey()
        while self.where < (number, "done"):
            assert self.place.status == "done"
            self.tutor.go_on(self.record)
            self.obey()
        return self

    def begin(self, number):
        if number > 1:
            self.finish(number - 1).tutor.go_on(self.record)
        return self

    def log_of_step(self):
        earlier = Record((self.record.states[0], []), 1)
        earlier.replay(self.record.saved_answers()[: self.place.attempt.start])
        start = len(earlier.log)
        earlier.replay(self.record.saved_answers()[self.place.attempt.start :])
        return " ".join(render(event.message, "en") for event in earlier.log[start:])


def test_each_game_has_a_lesson():
    assert [hulldown_scenarios.lesson(name).scenario.game for name in ("flick", "skirmish")] == ["flick", "skirmish"]


@each_lesson
def test_a_lesson_is_legal_short_and_in_each_language(name):
    lesson = hulldown_scenarios.lesson(name)
    assert list(unknown_fields(lesson)) == []
    assert [issue for issue in quick_issues(lesson.scenario, CATALOG) if issue.severity == "error"] == []
    assert hulldown_scenarios.example(lesson.next_mission).game == lesson.scenario.game
    read = [lesson.farewell] + [
        text for step in lesson.steps for text in (step.title, step.rule, step.task, step.upshot)
    ]
    misses = [step.miss for step in lesson.steps if not step.watch]
    assert all(text.keys() == LANGUAGES.keys() for text in read + misses)
    assert sum(len(text["en"].split()) for text in read) <= 3.5 * 200  # minutes, at an ordinary pace of reading


@each_lesson
def test_a_learner_who_does_as_asked_wins_at_the_last_step(name):
    learner = Learner(name)
    learner.finish(len(learner.lesson.steps))
    assert learner.record.state.prompt.winners == (0,) and learner.tutor.restaged is None


@pytest.mark.parametrize(
    ("name", "number", "claims"),
    [
        ("skirmish", 1, ["Sherman has no target", "Panzer has no target"]),
        ("skirmish", 3, ["3 hits", "After cancelling: 2 hits", "3 hull left"]),
        ("skirmish", 4, ["Cover +1", "2 hits", "After cancelling: nothing"]),
        ("skirmish", 6, ["1 hit and 1 critical", "Busted Track", "1 hull left"]),
        ("skirmish", 7, ["Panzer rolls 2", "Sherman rolls 5", "Sherman repairs Stunned Crew"]),
        ("skirmish", 9, ["Close range −1", "Side shot −1", "2 hits", "0 hull left"]),
        ("flick", 2, ["difficulty is 3", "rolls 4"]),
        ("flick", 4, ["rolls 6", "2 does not reach 6"]),
        ("flick", 6, ["Foul on Red 2"]),
        ("flick", 7, ["Blue 2 is a casualty", "pushed by the shot"]),
    ],
)
def test_the_rules_bear_out_what_a_step_says(name, number, claims):
    log = Learner(name).finish(number).log_of_step()
    assert [claim for claim in claims if claim not in log] == []


@pytest.mark.parametrize(
    ("name", "number", "instead"),
    [
        ("skirmish", 1, {"drive_to": None}),
        ("skirmish", 2, {"drive_to": (330, 90)}),
        ("skirmish", 3, {"choose": ["hold-fire"]}),
        ("skirmish", 5, {"drive_to": (140, 155)}),
        ("skirmish", 6, {"choose": ["0-0-0-0"]}),
        ("flick", 1, {"choose": ["shoot:1:blue-1"]}),
        ("flick", 2, {"choose": ["shoot:0:book-1"]}),
        ("flick", 3, {"flick_at": (500, 0)}),
        ("flick", 4, {"choose": ["no"]}),
        ("flick", 5, {"heading": 45}),
    ],
)
def test_doing_something_else_is_noticed_and_can_be_tried_again(name, number, instead):
    learner = Learner(name).begin(number)
    before = learner.record.state.position
    learner.obey(**instead)
    assert learner.where == (number, "astray")
    learner.tutor.try_again(learner.record)
    assert learner.where == (number, "under-way") and learner.record.state.position.tanks == before.tanks
    learner.obey()
    assert learner.where == (number, "done")


@pytest.mark.slow
@pytest.mark.parametrize(("name", "number"), [("skirmish", 1), ("skirmish", 2), ("skirmish", 8), ("flick", 1)])
def test_most_of_a_ring_will_do_and_the_lesson_goes_on_from_there(name, number):
    for bearing in (0, 90, 180, 270):
        learner = Learner(name).begin(number)
        ring = learner.place.attempt.step.goal.ring
        learner.obey(drive_to=Pose(*ring.centre, bearing).ahead(0.7 * ring.radius))
        assert learner.where == (number, "done"), bearing
        assert learner.finish(len(learner.lesson.steps)).tutor.restaged is None, bearing


def test_a_table_on_which_the_next_step_cannot_be_done_is_set_up_afresh():
    learner = Learner("flick").begin(3)
    flick = scripted_answer(learner.place.attempt)
    learner.answer(flick._replace(rest=flick.rest | {"block-1": None}))  # which the last step needs
    learner.finish(6)
    assert [piece.id for piece in learner.record.state.position.scenery] == ["book-1"]
    learner.tutor.go_on(learner.record)
    assert learner.tutor.restaged is learner.record.state
    assert learner.finish(7).record.state.prompt.winners == (0,)


@each_lesson
def test_stepping_back_and_forward_goes_through_the_steps_in_order(name):
    learner = Learner(name)
    learner.finish(len(learner.lesson.steps))
    numbers = []
    for cursor in range(len(learner.record.states)):
        learner.record.cursor = cursor
        numbers.append(learner.place.number)
        assert learner.place.status == "under-way" or isinstance(learner.record.state.prompt, End)
    assert numbers == sorted(numbers) and set(numbers) == set(range(len(learner.lesson.steps)))


@pytest.mark.slow
@each_lesson
def test_a_learner_who_answers_at_random_still_gets_to_the_end(name):
    for seed in range(3):
        random, learner = Random(seed), Learner(name)
        for number in range(1, len(learner.lesson.steps) + 1):
            if number > 1:
                learner.tutor.go_on(learner.record)
            for _ in range(3):
                while learner.place.status == "under-way":
                    learner.answer(random_answer(learner.record.state, random))
                if learner.place.status == "astray":
                    learner.tutor.try_again(learner.record)
            if learner.place.status != "done":
                learner.tutor.demonstrate(learner.record)
            assert learner.where == (number, "done")
        assert learner.record.state.prompt.winners == (0,)
