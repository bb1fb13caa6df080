"""`minutebook people`."""

import shlex
from dataclasses import replace

import click

from indexer.archive import Archive
from indexer.cli.options.location import archive_options
from indexer.cli.options.query import query_options
from indexer.cli.outcome_list import format_options, show_rows
from indexer.cli.output import say, say_file, say_json, warn
from indexer.search.browse.people import People, Person, PersonRecord
from indexer.search.query.model import Query

_COUNTS = ("attended", "absent", "spoke", "moved", "seconded", "actions")


@click.command("people")
@click.option("--doubtful", is_flag=True, help="Only those who may be the same person as somebody else.")
@query_options
@format_options
@archive_options
def command(query: Query, doubtful: bool, output: str | None, archive: Archive) -> None:
    """List people's attendance, motions, votes and actions. Give a name as QUERY for one person's record."""
    name, query = query.text, replace(query, text="")
    people = archive.people(name, query)
    if doubtful:
        people = People(tuple(person for person in people.rows if person.may_be))
    if output == "csv":
        say_file(people.csv())
    elif name and len(people.rows) == 1 and not doubtful:
        record = archive.person(people.rows[0].name, query)
        (say_json if output else _show_record)(record)
    elif output:
        for person in people.rows:
            say_json(person)
    elif people.rows:
        say("".join(f"{count.capitalize():>9}" for count in _COUNTS) + "  Name")
        for person in people.rows:
            say("".join(f"{getattr(person, count):>9,}" for count in _COUNTS) + f"  {person.name}{_doubt(person)}")
    if not people.rows:
        warn("Nobody matches.")


def _doubt(person: Person) -> str:
    return f" (may be {' or '.join(person.may_be)})" if person.may_be else ""


def _show_record(record: PersonRecord) -> None:
    person = record.person
    say(f"{person.name}{_doubt(person)}")
    if len(person.spellings) > 1:
        say(f"Written as: {', '.join(person.spellings)}")
    for heading, meetings in ("Attended", record.attended), ("Absent", record.absent):
        say(f"\n{heading}: {len(meetings):,}")
        for card in meetings:
            say(f"{card.date or 'no date   '}  {card.title}{' (apologies)' if card in record.apologies else ''}")
    for role in "moved", "seconded", "voted_for", "voted_against", "abstained", "actions":
        if rows := getattr(record, role):
            say(f"\n{role.replace('_', ' ').capitalize()}: {len(rows):,}")
            show_rows(rows)
    if record.said:
        options = " ".join(f"--speaker {shlex.quote(name)}" for name in record.said.speakers)
        say(f"\nSpoke at: {len(record.spoke):,}. To read it: minutebook search {options}")
