"""The plan's buttons and modals. `key` is the id of a planned puzzle."""

from typing import Annotated

from bot.core.forms import FormTrigger
from bot.core.triggers import Key, Trigger
from bot.group.challenges.triggers import TITLE_BOX
from bot.group.plan.rules import MAX_PLANNED
from bot.puzzles.triggers import Step
from bot.tasks.task import Difficulty, Kind


class PlanPage(Trigger, name="plans"):
    page: int
    button: str


class View(Trigger, name="planned"):
    key: Key
    answer: bool = False


class PostNow(Trigger, name="postnow"):
    key: Key


class MoveInPlan(Trigger, name="planmove"):
    key: Key
    index: Annotated[int, range(MAX_PLANNED + 1)]
    button: str


class Remove(Trigger, name="planremove"):
    key: Key


class Retitle(Trigger, name="plantitle"):
    key: Key


class Retitled(FormTrigger, name="plantitled"):
    title = "Retitle"
    boxes = (TITLE_BOX._replace(note="If empty, it is named after its day"),)
    key: Key


class ExportPlan(Trigger, name="planexport"):
    pass


class AddCourse(Trigger, name="plancourse"):
    pass


class ReplacePlan(Trigger, name="planreplace"):
    """Replaces the plan with the rows of a file, once the organiser is `sure`."""

    import_id: Key
    sure: bool = False
    repeat: bool = False  # plan again what has been posted
    shown: str = ""  # the digest of what the question said


class AddFile(Trigger, name="planfile"):
    """Adds the rows of a file, once the organiser has seen that their words were read rightly."""

    import_id: Key


class Suggest(Trigger, name="suggest"):
    kind: Kind
    difficulty: Difficulty


class Take(Trigger, name="plantake"):
    """Adds the puzzle that its message holds to the plan."""

    kind: Kind
    difficulty: Difficulty
    step: Step
    seed: Key
