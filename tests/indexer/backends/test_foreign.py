import pytest

from annotate.errors import MinutebookError
from indexer.backends import foreign
from indexer.backends.foreign import ForeignFields, ForeignIndex, ForeignRecord
from indexer.backends.opening import connection_from_environment
from tests.support.proxy import Cut
from tests.support.server import client_for

FIELDS = ForeignFields("body.text", "name", "held")
DOCUMENTS = [
    (
        {"body": {"text": "One"}, "name": "First", "held": "2024-03-04T21:30:00-08:00"},
        ("One", "First", "2024-03-04T21:30:00-08:00"),
    ),
    ({"body.text": ["Two", "Three"], "name": 7, "held": "03/04/2024"}, ("Two\n\nThree", "7", "2024-04-03")),
    ({"body": [{"text": "Four"}, {"text": "Five"}], "held": 1709510400}, ("Four\n\nFive", None, "2024-03-04")),
    ({"body": None, "name": None}, ("", None, None)),
]


@pytest.fixture
def source(proxy, server_location, monkeypatch):
    monkeypatch.setattr(foreign, "PAGE_RECORDS", 3)
    client = client_for(server_location)
    held = {"type": "date", "format": "strict_date_optional_time||dd/MM/yyyy||epoch_second"}
    mappings = {"dynamic": False, "properties": {"held": held, "body": {"properties": {"text": {"type": "text"}}}}}
    client.request("PUT", f"/{client.address.index}", {"mappings": mappings})
    for number, (document, _) in enumerate(DOCUMENTS):
        client.request("PUT", f"/{client.address.index}/_doc/{number}", document, refresh="true")
    return lambda fields: ForeignIndex(proxy.at(server_location), fields, connection_from_environment())


def test_records_come_whole_however_they_are_laid_out(source):
    assert sorted(source(FIELDS).records()) == [ForeignRecord(str(n), *row) for n, (_, row) in enumerate(DOCUMENTS)]
    for name, message in ("txt", "no field 'txt'; the fields are: body, body.text, held"), ("body", "is an object"):
        with pytest.raises(MinutebookError, match=message):
            next(source(ForeignFields(name)).records())


def test_a_lost_page_is_an_error(source, proxy):
    def loses_a_page(call):
        if call.path == "/_search/scroll":
            proxy.fault = None
            proxy.forward(call)
            raise Cut

    proxy.fault = loses_a_page
    with pytest.raises(MinutebookError, match="only 3 of 4"):
        list(source(FIELDS).records())
