import pytest

from annotate.annotations import Tagging
from annotate.concepts.profile import Profile
from annotate.concepts.titles import under_heading
from annotate.records import Meeting, Section, Turn
from annotate.settings import Settings
from indexer.ingest.annotating.pipeline import annotate_meetings
from tests.support.tagging import Tagged


def test_a_title_is_a_phrase_of_the_text_and_never_the_mover():
    motion = (
        "Councillor Jane Hill moved, and Councillor Tom Baker seconded, to install traffic calming on Station Road. "
        "Councillor Hill said that traffic calming is overdue on Station Road. The motion was carried."
    )
    assert Tagged(motion).segments[0].title == "Traffic calming on Station Road"


def test_routine_business_without_a_heading_is_named_by_its_formalities():
    turns = [Turn("We will start with the roll call. Please stand for the Pledge of Allegiance.", "Mayor")]
    assert Tagged(turns).segments[0].title == "Roll call and pledge of allegiance"


@pytest.mark.parametrize(
    ("heading", "opens_it", "title"),
    [
        ("Budget", True, "Budget"),
        ("Budget", False, "Budget: Roof"),
        ("Item 4", True, "Item 4: Roof"),
        ("Resolution No. 12", True, "Resolution No. 12: Roof"),
        ("Any other business", True, "Any other business: Roof"),
        ("Any other business", False, "Roof"),
        ("Finance", True, "Finance: Roof"),
        ("Notice of Motion submitted by Councillor J. Hill", True, "Roof"),
        ("Question from Cllr Hill", True, "Roof"),
        ("Motion submitted by Councillor Hill (held over from June)", True, "Roof"),
        ("Motion by Councillor Hill: Bus fares", True, "Bus fares"),
        ("Works Department: Bus shelters", True, "Bus shelters"),
        ("Resolution authorizing the Mayor to enter into a lease of the pier", True, "Lease of the pier"),
        ("Talk by Mrs Hill", True, "Roof"),
        ("To receive a presentation from Mr. J. Hill on the harbour wall", True, "Harbour wall"),
        ("Request from Dr Hill to fell an oak", True, "Request to fell an oak"),
        ("Harbour wall (three minutes (3) for each speaker, if needed)", True, "Harbour wall"),
        ("Repairs to the harbour wall and the slipway", False, "Roof (Repairs to the harbour wall and the slipway)"),
        (
            "Public hearing and council action on a permit for a quarry at Mill Lane",
            True,
            "Permit for a quarry at Mill Lane",
        ),
    ],
)
def test_a_heading_is_the_title_if_it_says_enough(heading, opens_it, title):
    assert under_heading(heading, Tagging("Roof", (), ()), opens_it, Profile(headings=["finance"])) == title


PURCHASE = (
    "The tenant purchase scheme opens next week. Under the tenant purchase scheme a house is sold at a discount, "
    "which depends on the income of the tenant. Leaflets on the tenant purchase scheme will go to every house."
)


@pytest.mark.parametrize(
    ("heading", "title"),
    [
        ("Support Services", "Support Services: Tenant purchase scheme"),
        ("Update from the Superintendent", "Update from the Superintendent: Tenant purchase scheme"),
        ("Purchase of houses by tenants", "Purchase of houses by tenants"),
    ],
)
def test_a_heading_that_misses_the_point_is_followed_by_a_phrase(heading, title):
    turns = Turn(heading, form="heading"), Turn(PURCHASE)
    meeting = Meeting("m", "", turns, kind="minutes", sections=(Section(title=heading, first_turn=0),))
    assert annotate_meetings([meeting], Settings())[0].segments[0].title.startswith(title)


@pytest.mark.parametrize(
    ("said", "unwanted"),
    [
        ("We closed the river bank to fishing from April. The river bank is worn by fishing.", "bank to"),
        ("We wrote to Highways England in relation to the bypass. Highways England owns the bypass.", "relation"),
        ("The Senior Drainage Engineer saw the culvert. The Senior Drainage Engineer will clear it.", "Senior"),
    ],
)
def test_a_title_has_no_fragment_of_a_clause_or_of_a_job_title(said, unwanted):
    title = Tagged(said).segments[0].title
    assert title
    assert unwanted not in title
