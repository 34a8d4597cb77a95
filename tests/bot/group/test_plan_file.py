"""Plan files as spreadsheets save them: the `posted` column, and encodings that have to be guessed."""

import pytest

from bot.errors import RefusalError
from bot.group.plan.plan_file import read_row
from tests.support.databases import on_each_backend

FRENCH = "title,discs,text\nLa tour de Hanoï,3,Déplacez la tour\nPlain,4,\n"


async def send(world, data):
    return await world.slash("hanoi-admin plan", world.host, file=("plan.csv", data))


async def the_plan(world):
    return (await world.slash("hanoi-admin plan", world.host)).text


@pytest.mark.parametrize("cell", ["FALSE", "no", "No", "0", "-", "not posted", "FALSCH"])
def test_a_cell_that_says_no_is_not_posted(cell):
    assert not read_row(2, {"discs": "3", "posted": cell}).was_posted


@pytest.mark.parametrize("cell", ["posted 2027-03-22", "TRUE", "yes", "x", "22/03/2027", "22-Mar-27", "46468"])
def test_a_cell_that_says_yes_or_a_day_is_posted(cell):
    assert read_row(2, {"discs": "3", "posted": cell}).was_posted


@pytest.mark.parametrize("cell", ["maybe", "posted: no", "week 3"])
def test_a_cell_that_says_neither_is_refused(cell):
    with pytest.raises(RefusalError, match=r"row 2\. Under posted it has"):
        read_row(2, {"discs": "3", "posted": cell})


@on_each_backend
async def test_a_guessed_encoding_is_named_and_nothing_is_added_until_the_organiser_agrees(world):
    question = await send(world, FRENCH.encode("cp1252"))
    assert question.private
    assert "As **Windows-125" in question.text
    assert "Row 2: La tour de Hano" in question.text
    assert "in its text: Déplacez" in question.text
    assert "Nothing is planned" in await the_plan(world)
    await send(world, b"title,discs\nMeanwhile,5")
    await world.restart()
    await world.press(question, "Add them", world.host)
    assert "I added 2 puzzles" in question.text
    plan = await the_plan(world)
    assert plan.index("Meanwhile") < plan.index("La tour de Hano") < plan.index("Plain")


@on_each_backend
async def test_a_file_that_was_sent_again_as_unicode_is_not_added_twice(world):
    question = await send(world, FRENCH.encode("cp1252"))
    assert "La tour de Hanoï" in (await send(world, FRENCH.encode())).text
    assert "in the plan already" in (await world.press(question, "Add them", world.host)).text
    assert "2 of 100 places" in await the_plan(world)


async def test_the_guess_is_shown_before_a_file_replaces_the_plan(world):
    await send(world, b"discs\n3")
    offer = await send(world, FRENCH.encode("cp1252"))
    assert "Replace the plan" in offer.buttons
    assert "had to guess its encoding" in offer.text


@pytest.mark.parametrize(
    "data",
    [FRENCH.encode(), FRENCH.encode("utf-16"), "title,discs,notes\nOne,3,Señor\nTwo,4,".encode("cp1252")],
    ids=["UTF-8", "UTF-16", "only an unused column is in doubt"],
)
async def test_a_file_whose_words_are_certain_is_added_at_once(world, data):
    assert "I added 2 puzzles" in (await send(world, data)).text


async def test_a_unicode_file_that_ends_in_half_a_letter_is_asked_about(world):
    assert "Add them" in (await send(world, "discs,title\n3,Hanoï Señor\n4,Été".encode()[:-1])).buttons
