import pytest
from hypothesis import given
from hypothesis import strategies as st

from annotate.annotator import Annotator
from annotate.concepts.mentions import mention_weights
from annotate.concepts.profile import Profile
from annotate.records import Turn
from annotate.stages import make_context
from tests.support.tagging import Tagged

ZOO = "We saw a lion by the gate. The giraffe was being fed. A parrot sat on the fence and shouted at us."


@pytest.mark.parametrize(
    ("word", "text", "sense"),
    [
        ("mouse", "Click the mouse on the icon, and the computer shows the menu on the screen.", "electronic"),
        ("mouse", "The cat caught a mouse in the barn, where rats and owls nest in the straw.", "rodents"),
        ("bank", "We asked the bank for a loan, and paid the money into our savings account.", "financial"),
        ("bank", "The river rose over the bank and left mud and reeds on the shore of the stream.", "sloping land"),
        ("battery", "The charger fills the battery, which gives the circuit its voltage.", "electricity"),
        ("battery", "The enemy's battery fired its cannons and missiles at our troops.", "guns"),
    ],
)
def test_the_surroundings_choose_the_sense(word, text, sense):
    assert sense in Tagged(text).definition(word)


def test_several_kinds_raise_their_broader_concept():
    tagged = Tagged(ZOO)
    assert "animal" in tagged.topics()
    animal = next(tag for tag in tagged.segments[0].topics if tagged.catalog.label(tag.id) == "animal")
    assert set(animal.words) == {"lion", "giraffe", "parrot"}


@pytest.mark.parametrize(
    ("place", "subject"),
    [("railway station", "Public transport"), ("police station", "Police"), ("power grid", "Energy")],
)
def test_a_facility_comes_under_what_it_is_for(place, subject):
    above = Tagged(f"We spoke of the {place}. The {place} is old.").above(place)
    assert subject in above
    assert "Parks and playgrounds" not in above


def test_the_name_of_a_street_does_not_make_an_item_about_roads():
    said = "The culvert in Mill Lane is blocked. Mill Lane was flooded, and sandbags went to Church Road."
    assert Tagged(said).subjects() == ["Flooding and drainage"]


def test_a_measure_is_no_topic():
    said = "The boiler cost six hundred pounds last summer. We paid ten pounds a night for the boiler all summer."
    topics = " ".join(Tagged(said).topics())
    assert "boiler" in topics
    assert not any(word in topics for word in ("pound", "summer", "night"))


def test_a_greeting_has_no_subject():
    assert Tagged("Good evening.").topics() == []


def test_one_kind_raises_only_itself():
    topics = Tagged("We saw a lion by the gate. The lion was being fed, so we bought a ticket.").topics()
    assert "lion" in topics
    assert "animal" not in topics


def test_a_crop_is_both_a_plant_and_a_food():
    assert {"grass", "foodstuff"} <= Tagged("The farmers planted wheat in the fields after the frost.").above("wheat")


@pytest.mark.parametrize("name", ["Mark", "Bill", "Michael", "Rose", "Grant"])
def test_a_given_name_raises_nothing(name):
    tagged = Tagged(f"I asked {name} about the bridge. Thanks, {name}. {name} said that the road is closed.")
    assert tagged.raised_by("bridge")
    assert not tagged.raised_by(name)


def test_a_surname_raises_nothing():
    turns = [Turn("Councillor Fox moved the budget, and Mr Hill seconded. I agree with Baker.", "Jane Baker")]
    tagged = Tagged(turns)
    assert tagged.raised_by("budget")
    assert not [name for name in ("Fox", "Hill", "Baker") if tagged.raised_by(name)]


def test_the_same_words_raise_concepts_where_they_are_no_names():
    tagged = Tagged("The bill for the repairs came. A Grant from the county will pay. We passed Bill 12 in the spring.")
    assert [word for word in ("bill", "Grant", "Bill") if not tagged.raised_by(word)] == []


def test_places_and_organisations_raise_concepts():
    tagged = Tagged("The delegates flew from Wales to New York, to speak at the United Nations.")
    assert "Places" in tagged.above("Wales") & tagged.above("New York")
    assert "organization" in tagged.above("United Nations")


def test_the_name_of_a_place_does_not_raise_its_words():
    tagged = Tagged("We met in the Corn Hall, off Swan Lane. The roof of the Corn Hall leaks.")
    assert tagged.raised_by("Corn Hall") == ["term:corn-hall"]
    assert not tagged.raised_by("Corn") + tagged.raised_by("Swan")


def test_the_adjective_of_a_nation_is_no_noun():
    tagged = Tagged("The Welsh farmers sell cattle and sheep. The Welsh economy needs the Welsh cattle markets.")
    assert "animal" in tagged.above("cattle")
    assert not tagged.raised_by("Welsh")


@pytest.mark.parametrize("word", ["ass", "cock", "prick", "pussy", "screw", "button", "beaver", "tool", "bitch"])
def test_obscene_and_abusive_senses_are_never_assigned(word):
    tagged = Tagged(f"The doctor examined the {word}, the genitals and the sexual organs, and insulted the {word}.")
    assert tagged.raised_by("doctor")
    barred = {"genitalia", "genitals", "erogenous zone", "sexual activity", "unwelcome person", "unpleasant person"}
    assert not barred & tagged.above(word)


def test_chat_verbs_and_addresses_raise_nothing():
    tagged = Tagged(
        "Sounds good. We can book it, and we will park there. The point is the thing at https://a.example/tiger."
    )
    assert tagged.segments[0].mentions == ()
    assert tagged.segments[0].title == "The point is the thing at"


def test_another_language_raises_nothing():
    french = "Le chat mange du pain sur la table, et le conseil a voté le budget de la commune pour une année entière."
    assert Tagged(french).segments[0].mentions == ()


def test_many_kinds_outweigh_one_in_passing():
    tagged = Tagged(ZOO, "The budget for the roof was cut, and the tax rose. The auditor has a parrot.")
    animal = tagged.catalog.sense("animal")
    many, one = (mention_weights(segment.mentions, tagged.catalog) for segment in tagged.segments)
    assert 1 > many[animal] > 2 * one[animal] > 0


def test_a_stored_profile_gives_the_same_annotation():
    tagged = Tagged(ZOO, "The teletext is old. Nobody reads the teletext on a television.")
    old = tagged.annotator
    context = make_context(
        old.context.settings, tagged.catalog.ontology, Profile.from_bytes(old.context.profile.to_bytes())
    )
    again = Annotator(context, old.segmenter, old.extractor, old.processors)
    assert [segment for text in tagged.texts for segment in again.annotate(text).segments] == tagged.segments


WORDS = [
    "the",
    "of",
    "and",
    "Mark",
    "dog",
    "solar",
    "cell",
    "EIP",
    "7928",
    "New",
    "York",
    "é",
    "-",
    ".",
    "'s",
    "@",
    "NO",
]


@given(st.lists(st.tuples(st.sampled_from(WORDS) | st.text(max_size=3), st.sampled_from([" ", "", "-"])), max_size=40))
def test_any_text_gets_known_concepts_raised_by_its_own_words(parts):
    text = "".join(word + gap for word, gap in parts)
    tagged = Tagged(text)
    for segment in tagged.segments:
        assert len(segment.topics) <= 8
        assert all(0 < weight < 1 for weight in mention_weights(segment.mentions, tagged.catalog).values())
        for tag in (*segment.topics, *segment.mentions):
            assert tagged.catalog.concept(tag.id).label
            assert tag.words or tag.id in tagged.catalog.areas
            assert all(word in text for word in tag.words)
