"""Pairs and texts: the answers that come at once."""

import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict

import pytest

import paraphrase
from paraphrase.models.folder import save_model
from tests.conftest import EXAMPLES
from tests.server.servers import Client, fault, serving

PAIRS = [
    ["A storm delayed the flight.", "The flight was delayed by a storm."],
    ["Билет стоит 200 рублей.", "Билет стоит 300 рублей."],
    ["She plays the cello.", "The soup needs more salt."],
]
FAQ = [
    {"id": "order", "text": "Where is my order?", "columns": {"answer": "See the link."}},
    {"id": 7, "text": "How do I reset my password?"},
]


@pytest.mark.parametrize("copies", [0, 1, 20])
def test_classify_gives_the_librarys_numbers(copies, api, shipped):
    model, answer = shipped("fast"), api.post("/classify", json={"pairs": PAIRS * copies}).json()
    verdicts = zip(model.predict(PAIRS), model.predict_proba(PAIRS)[:, 1], strict=True)
    expected = [{"prediction": name, "probability": pytest.approx(chance)} for name, chance in verdicts]
    assert answer == {"results": expected * copies, "warnings": []}


def test_requests_that_share_a_batch_get_their_own_scores_and_warnings(api):
    def classify(pair):
        with Client(api.address) as client:
            return client.post("/classify", json={"pairs": [pair]}).json()

    pairs = [*PAIRS, ["", "Nothing stands beside this."]]
    alone = list(map(classify, pairs))
    assert [bool(answer["warnings"]) for answer in alone] == [False, False, False, True]
    with ThreadPoolExecutor(16) as clients:
        assert list(clients.map(classify, pairs * 16)) == alone * 16


def test_a_models_own_threshold_holds_unless_the_request_gives_one(shipped, tmp_path):
    save_model(shipped("fast").judge_, tmp_path / "strict", threshold=0.9999)
    first, second = PAIRS[0]
    with serving(tmp_path / "data", [tmp_path / "faq"], tmp_path / "strict") as api:
        api.post("/collections/faq/texts", json={"entries": [{"text": second}]})
        verdicts = [
            api.post("/classify", json={"pairs": PAIRS[:1]}).json()["results"][0],
            api.post("/explain", json={"text_1": first, "text_2": second}).json(),
            api.post("/collections/faq/match", json={"texts": [first]}).json()["matches"][0][0],
        ]
        assert [(one["prediction"], one["probability"] > 0.5) for one in verdicts] == [
            ("non-paraphrase", True)
        ] * 3
        given = api.post("/classify", json={"pairs": PAIRS[:1], "threshold": 0.5}).json()
        assert given["results"][0]["prediction"] == "paraphrase"
        job = api.wait_for(api.send_files("/duplicates", file={"rows.txt": f"{first}\n{second}\n"}))
        assert api.result(job)["kept"] == [0, 1]
        settings = api.get("/settings").json()
        assert (settings["model"], settings["threshold"]) == ("strict", 0.9999)


def test_explain_gives_the_librarys_reasons_and_sets_them_on_the_words(api, shipped):
    pair = "Два билета стоят 200 рублей.", "2  билета не стоят 300 рублей <b>в кассе"
    answer = api.post("/explain", json={"text_1": pair[0], "text_2": pair[1]}).json()
    (reason,) = shipped("fast").explain([pair])
    assert (answer["conflicts"], answer["effects"]) == (reason.conflicts, pytest.approx(reason.effects))
    assert ["".join(piece["text"] for piece in side).split() for side in answer["marked"]] == [
        text.split() for text in pair
    ]
    assert answer["marked"][0][0] == answer["marked"][1][0] | {"text": "Два", "role": "aligned"}
    roles = {piece["text"]: piece["role"] for piece in answer["marked"][1]}
    assert [roles[word] for word in ("билета", "300", "кассе")] == ["aligned", "conflict", "only"]
    assert answer["disagreements"] == [{"kind": "number", "first": "200", "second": "300"}]


def test_words_that_only_look_alike_are_not_marked_as_agreeing(api):
    texts = {"text_1": "The shop is open on weekdays.", "text_2": "The shop is open on weekends."}
    for threshold in (0, 1):
        sides = api.post("/explain", json=texts | {"threshold": threshold}).json()["marked"]
        roles = {piece["text"]: piece["role"] for side in sides for piece in side}
        assert roles["shop"] == "aligned" and {roles["weekdays"], roles["weekends"]} <= {"only", "conflict"}


@pytest.mark.parametrize(
    ("path", "body", "expected"),
    [
        ("/classify", {}, (422, "pairs")),
        ("/classify", {"pairs": [["a", "b"], ["c"]]}, (422, "pairs[1]")),
        ("/classify", {"pairs": [["a", None]]}, (422, "pairs[0][1]")),
        ("/classify", {"pairs": [["a", "b"]] * 2001}, (422, "pairs")),
        ("/classify", {"pairs": [], "treshold": 0.2}, (422, "treshold")),
        ("/classify", {"pairs": [], "threshold": 80}, (422, "threshold")),
        ("/classify", [["a", "b"]], (422, "body")),
        ("/explain", {"text_1": "a", "text_2": "b" * 2_000_000}, (422, "text_2")),
        ("/explain", {"text_1": "a", "text_2": "half of an emoji \ud83d"}, (422, "text_2")),
        ("/collections/other/match", {"texts": ["a"]}, (404, "name")),
        ("/collections/faq/texts", {"entries": [{"text": " "}]}, (422, "entries[0].text")),
        ("/collections/faq/texts", {"entries": [FAQ[0], FAQ[0] | {"text": "b"}]}, (422, "entries")),
        ("/collections/faq/remove", {"ids": ["absent"]}, (422, "ids")),
        ("/collections/faq/remove", {"ids": [1.5]}, (422, "ids[0]")),
        ("/nowhere", {}, (404, None)),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_error_is_json_that_names_the_field(path, body, expected, api):
    assert fault(api.post(path, json=body)) == expected


def test_a_body_that_is_not_json_is_named(api):
    as_json = {"Content-Type": "application/json"}
    assert fault(api.post("/classify", data='{"pairs": [', headers=as_json)) == (400, "body")
    assert fault(api.post("/explain", data='{"text_1": "ёж"}'.encode("cp1251"), headers=as_json)) == (
        400,
        "body",
    )
    assert "Content-Type" in api.post("/classify", data='{"pairs": []}').json()["error"]["message"]


def test_texts_are_added_matched_listed_and_removed(api):
    assert api.post("/collections/faq/texts", json={"entries": FAQ}).json()["added"] == ["order", "7"]
    questions = ["How can I reset my password?", ""]
    matches = api.post("/collections/faq/match", json={"texts": questions, "top": 2}).json()["matches"]
    assert [match.pop("prediction") for match in matches[0]] == ["paraphrase", "non-paraphrase"]
    library = paraphrase.Collection(api.service.shelf.folders["faq"], model="fast").match(questions, top=2)
    assert matches == [list(map(asdict, found)) for found in library]

    (found,) = api.get("/collections/faq/entries", params={"search": "WHERE"}).json()["entries"]
    assert (found["id"], found["columns"]) == ("order", {"answer": "See the link."})
    assert api.get("/collections/faq/entries", params={"limit": 1}).json()["has_more"]
    assert api.post("/collections/faq/remove", json={"ids": [7]}).json()["size"] == 1
    assert ("faq", "texts", 1) in [
        (one["name"], one["kind"], one["size"]) for one in api.get("/collections").json()
    ]


def test_the_description_has_every_path_that_the_manual_names(api):
    manual = (EXAMPLES.parent / "docs" / "api.md").read_text(encoding="utf-8")
    named = set(re.findall(r"`(GET|POST|PATCH|DELETE) (/v1/[^`?]+)", manual)) - {("GET", "/v1/openapi.json")}
    paths = api.get("/openapi.json").json()["paths"]
    assert {(method.upper(), path) for path, methods in paths.items() for method in methods} == named
