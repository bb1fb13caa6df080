"""Floors under subjects, answers and minutes, on the invented examples. The labels are model-written.

No model is fitted on the examples. The floors leave room for a few errors, so they catch a drop and not every change.
"""

import pytest

import minutebook

# Words of one segment, and the subjects of which a reader would look under one.
SUBJECTS = {
    "Victorian rafters": {"Energy"},
    "held its price": {"Energy"},
    "kilowatt hours": {"Energy"},
    "nineteen complaints": {"Dogs and pets"},
    "deaf collie": {"Dogs and pets"},
    "six cottages": {"Flooding and drainage"},
    "record office": {"Flooding and drainage"},
    "leaky dams": {"Flooding and drainage"},
    "stands idle at weekends": {"Public transport"},
    "each a moped": {"Public transport"},
    "van struck": {"Traffic and road safety"},
    "short-stay parking bay": {"Traffic and road safety"},
    "practice manager": {"Hospitals and doctors"},
    "brass band": {"Arts and culture", "Festivals and events"},
    "internal auditor": {"Accounts and audit", "Insurance and risk"},
    "open an attachment": {"IT systems", "Computer security"},
    "draft budget": {"Budgets"},
    "practice nets": {"Grants", "Sport and recreation"},
    "plot twelve": {"Allotments and gardens"},
    "slide is rusted": {"Parks and playgrounds"},
    "dieback": {"Trees and hedges"},
    "sprayed graffiti": {"Crime and antisocial behaviour"},
    "seven cygnets": {"Animals and wildlife"},
    "six sacks of rubbish": {"Waste and recycling"},
}
ANSWERS = {
    "How much was the county's grant for the solar panels?": "£14,000",
    "What was the final cost of the solar panels?": "£33,650",
    "When were the solar panels switched on?": "second week of April",
    "How much would a battery cost?": "£9,500",
    "How old is the boiler in the Corn Hall?": "thirty years",
    "How many complaints were there about dogs?": "nineteen",
    "When did the county take over the culvert?": "1931",
    "How much silt was removed from the culvert?": "fourteen tonnes",
    "How much will the leaky dams cost?": "£4,500",
    "Where are the sandbags kept?": "old fire station",
    "What is the latest subsidy for the evening bus?": "£3,500",
    "How much does a taxi to the hospital cost?": "£24",
    "How many children cross the road outside the school?": "210",
    "Who was the kiosk let to?": "Rosa Bellini",
    "How much was granted to the swimming club?": "£600",
    "How long do patients wait for an appointment?": "three weeks",
    "When is the winter fair?": "first Saturday in December",
    "How many ash trees have dieback?": "seven",
    "What was stolen from the pavilion?": "chainsaw",
    "How many cygnets hatched?": "seven cygnets",
}
REASONS = {
    "Why are the ash trees being felled?": "dieback",
    "Why was the east bank closed to fishing?": "protect the swans",
    "Why did the solar panels go over budget?": "cracked slates",
    "Why is the insurance premium going up?": "flood claim",
    "Why did they decide against cameras at the pavilion?": "filming",
    "Why does the dog fence have to be five feet high?": "collie",
}
ANSWERS |= REASONS
UNANSWERED = [
    "Why did Colin Whitlock resign?",
    "How much is the mayor's allowance?",
    "How much did the skating rink cost?",
    "Who won the contract for the crematorium?",
    "When will the airport runway be extended?",
    "What did Zoltan say about the solar panels?",
    "How many wind turbines were approved?",
]
# Words of a motion: its result, mover, seconder, and those who voted against.
MOTIONS = {
    "structural survey": ("carried", "Priya Nair", "Grace Odhiambo", ()),
    "kept on a lead": ("lost", "Colin Whitlock", "Margaret Ashdown", ("Tomas Reyes", "Priya Nair", "Grace Odhiambo")),
    "two more bins": ("carried", "Tomas Reyes", "Priya Nair", ()),
    "two hundred sandbags": ("carried", "Grace Odhiambo", "Colin Whitlock", ()),
    "passenger counts": ("deferred", None, None, ()),
    "Brightside Roofing": ("carried", "Daniel Okoro", "Colin Whitlock", ()),
    "kiosk be let": ("carried", "Margaret Ashdown", "Daniel Okoro", ()),
    "precept be frozen": ("lost", "Colin Whitlock", "Daniel Okoro", ("Priya Nair", "Margaret Ashdown")),
    "budget of £412,000": ("carried", "Priya Nair", "Margaret Ashdown", ()),
    "junior football club": ("carried", None, None, ()),
    "gas boiler": ("carried", None, None, ()),
    "zebra crossing": ("carried", "Colin Whitlock", "Tomas Reyes", ()),
    "river gauge": ("carried", "Grace Odhiambo", "Priya Nair", ()),
    "be renewed": ("carried", "Tomas Reyes", "Grace Odhiambo", ("Colin Whitlock", "Daniel Okoro")),
    "vaccination clinics": ("carried", None, None, ()),
}


@pytest.fixture(scope="module")
def archive(examples, tmp_path_factory):
    location = tmp_path_factory.mktemp("quality") / "index"
    minutebook.index(examples, location, workers=1)
    return minutebook.Archive(location)


def text(lines):
    return " ".join(line.text for line in lines)


def test_segments_are_filed_where_a_reader_would_look(archive):
    filed = {}
    for words in SUBJECTS:
        [hit] = archive.search(f'"{words}"', limit=1).hits
        filed[words] = {topic.label for topic in hit.topics if topic.id.startswith("area:")}
    missed = {words: found for words, found in filed.items() if not found & SUBJECTS[words]}
    assert len(missed) <= 2, missed
    # Filing everything under three subjects would miss none.
    assert sum(map(len, filed.values())) <= 2.5 * len(filed)


def test_routine_business_has_no_subject(archive):
    hits = archive.search('"minutes of the meeting held" OR "will next meet"').hits
    assert [hit.topics for hit in hits] == [()] * 4


def test_the_first_hit_holds_the_answer(archive):
    missed = [it for it, answer in ANSWERS.items() if answer not in text(archive.search(it, limit=1).hits[0].lines)]
    assert len(missed) <= 2, missed


def test_a_short_answer_holds_it(archive):
    missed = [it for it, answer in ANSWERS.items() if answer not in text(archive.summarize(it, words=60))]
    assert len(missed) <= 2, missed
    assert REASONS.keys().isdisjoint(missed)


def test_what_the_record_does_not_say_gets_no_answer(archive):
    assert [question for question in UNANSWERED if archive.summarize(question)] == []


def test_every_motion_is_read_with_its_result_and_names(archive):
    found = [row.outcome for row in archive.decisions("kind:minutes").rows]
    read = {
        words: (it.result, it.mover, it.seconder, it.votes.against)
        for words in MOTIONS
        for it in found
        if words in it.text
    }
    assert read == MOTIONS
    assert len(found) <= len(MOTIONS) + 1


def test_every_marked_action_has_its_owner_and_few_are_made_up(archive, examples):
    lines = [line for path in examples.rglob("*.md") for line in path.read_text(encoding="utf-8").splitlines()]
    tasks = [line.removeprefix("ACTION: ") for line in lines if line.startswith("ACTION: ")]
    found = {row.outcome.text: row.outcome for row in archive.actions("kind:minutes").rows}
    assert len(tasks) == 13
    assert [found[task].owner for task in tasks] == [task.partition(" to ")[0] for task in tasks]
    assert {"2024-05-31", "2024-12-13", "2025-07-04"} <= {str(it.due_date) for it in found.values()}
    assert len(found) <= len(tasks) + 3


def test_attendance_is_counted(archive):
    people = {person.name: (person.attended, person.absent) for person in archive.people(query="kind:minutes").rows}
    assert people == {
        **dict.fromkeys(["Margaret Ashdown", "Priya Nair", "Colin Whitlock", "Helen Marsh"], (3, 0)),
        **dict.fromkeys(["Tomas Reyes", "Grace Odhiambo"], (2, 0)),
        "Daniel Okoro": (2, 1),
    }
