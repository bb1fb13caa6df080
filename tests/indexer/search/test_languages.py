"""Keyword search in an archive that mixes languages."""

import pytest
import Stemmer

from annotate.languages import language_codes, language_named
from annotate.text.words import terms
from minutebook import Query
from tests.support.searching import marked, written

RECORDS = {
    "en": "The council agreed a plan for the car park, and the die for the medal was paid for out of the same budget.",
    "fr": "Le conseil a approuvé les travaux d'éclairage de l’avenue. La société qu'il a choisie recevra 12 500 euros.",
    "de": "Der Gemeinderat hat beschlossen, die alten Häuser an der Hauptstraße für 48.000 Euro zu verkaufen.",
    "es": "El pleno aprobó los planes de reparación de las calles y pidió más información sobre las obras del puente.",
    "ru": "Совет решил отремонтировать школу и выделил деньги на новые учебники для детей нашего района.",
    "tr": "Belediye meclisi, mahalledeki okulların bakımı için bu yıl daha fazla bütçe ayrılmasına karar verdi.",
    "el": "Το δημοτικό συμβούλιο αποφάσισε την επισκευή των σχολείων και ενέκρινε τον προϋπολογισμό του έτους.",
    "hi": "पंचायत ने गाँव की सड़कों की मरम्मत का काम अगले महीने से शुरू करने का फैसला किया है।",
    "ja": "来年度の図書館の予算は三百万円とすることに決まった。バスの時刻表は四月に見直す。",
    "zh": "会议决定明年更换小区的电梯，并且增加绿化的经费，维修工作由物业公司负责。",
    "ko": "위원회는 내년도 도서관의 예산을 늘리기로 결정하였으며 학교에서 설명회를 열기로 했다.",
    "th": "ที่ประชุมมีมติอนุมัติงบประมาณสำหรับซ่อมแซมถนนหน้าโรงเรียนในปีหน้า",
}


@pytest.fixture(scope="module")
def archive(index_of):
    return index_of({f"{code}.txt": text for code, text in RECORDS.items()})


@pytest.mark.parametrize(
    ("query", "code", "shown"),
    [
        ("éclairages", "fr", {"éclairage"}),
        ("l'éclairage avenue", "fr", {"éclairage", "avenue"}),
        ("societe approuver", "fr", {"société", "approuvé"}),
        ("societ*", "fr", {"société"}),
        ("12500", "fr", {"12 500"}),
        ("Haus Hauptstrasse", "de", {"häuser", "hauptstraße"}),
        ("Haeuser 48000", "de", {"häuser", "48.000"}),
        ("Wann werden die Häuser verkauft?", "de", {"häuser"}),
        ("reparaciones informacion", "es", {"reparación", "información"}),
        ("planes", "es", {"planes"}),
        ("школа учебник", "ru", {"школу", "учебники"}),
        ("okul butce", "tr", {"okulların", "bütçe"}),
        ("ΣΧΟΛΕΙΟ", "el", {"σχολείων"}),
        ("सड़क", "hi", {"सड़कों"}),
        ("予算", "ja", {"予算"}),
        ("ﾊﾞｽ", "ja", {"バス"}),
        ("図書館予算", "ja", {"図書館", "予算"}),
        ("図書館の予算はいくらですか？", "ja", {"図書館の予算"}),
        ("电梯维修", "zh", {"电梯", "维修"}),
        ("绿化的经费是多少？", "zh", {"绿化的经费"}),
        ("도서관 예산은", "ko", {"도서관", "예산"}),
        ("งบประมาณ โรงเรียน", "th", {"งบประมาณ", "โรงเรียน"}),
        ("car park", "en", {"car", "park"}),
        ("die medal", "en", {"die", "medal"}),
    ],
)
def test_a_word_is_found_and_marked_in_its_language(archive, query, code, shown):
    (hit,) = archive.search(query).hits
    assert (hit.meeting.id, marked(hit)) == (code, shown)


@pytest.mark.parametrize("query", ["パス", "电话", "कम", "เรือน"])
def test_a_word_that_shares_letters_is_not_found(archive, query):
    assert archive.search(query).total == 0


def test_language_is_a_facet_and_a_filter(archive):
    assert {it.meeting.id: it.meeting.language for it in archive.meetings()} == {code: code for code in RECORDS}
    results = archive.search(Query(languages=("German", "fr")))
    assert {hit.meeting.id for hit in results.hits} == {"de", "fr"}
    assert {it.value: it.count for it in results.facets.languages} == dict.fromkeys(RECORDS, 1)
    assert archive.search("-language:en").total == len(RECORDS) - 1


def test_foreign_words_raise_no_english_concepts(archive):
    assert [hit.meeting.id for hit in archive.search().hits if hit.topics] == ["en"]


def test_every_snowball_language_has_a_file():
    stemmers = {name for code in language_codes() for name in language_named(code).phrases("text.stemmer")}
    assert stemmers >= set(Stemmer.algorithms()) - {"porter", "dutch_porter"}
    assert all(terms("Ab 12 é", code) for code in language_codes())


def test_a_corrected_language_changes_the_stems(tmp_path):
    archive = written(tmp_path, tmp_path / "index", {"note.txt": "Ann: Häuser OK, roof and gutters fixed."})
    assert archive.search("Haus").total == 0
    archive.correct_meeting("note", language="German")
    (hit,) = archive.search("Haus language:de").hits
    assert marked(hit) == {"häuser"}


def test_speech_in_another_language_is_followed_by_its_own_stems_and_quoted_whole(index_of):
    said = "Er sagte, es gehe um die Grundstücke, die die Gemeinde im Frühjahr für 48.000 Euro verkaufen will."
    turns = [
        "Anna Berg: Guten Abend, wir beginnen heute mit dem Bericht über die neue Schule am Waldrand.",
        f"Jan Roth: {said}",
        "Anna Berg: Danach sprechen wir noch über den Haushalt und die Feuerwehr in unserem Dorf.",
        "Jan Roth: Die Feuerwehr braucht für das nächste Jahr dringend ein neues Fahrzeug.",
    ]
    archive = index_of({"2024-03-05 transcript.txt": "\n".join(turns)})
    assert said in [quote.text for quote in archive.summarize("Grundstücke")]
    [row] = archive.history("Grundstücke").rows
    assert (row.turn, row.extract) == (1, said)
