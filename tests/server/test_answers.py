"""An FAQ through the API: making it from a table, asking it, and correcting it."""

import pytest

from tests.server.servers import fault

TABLE = (
    "id,question,answer\n1,Where is my order?,See the link.\n2,How do I reset my password?,Press Forgot.\n"
)


def add_table(api, name, content, **fields):
    return api.wait_for(api.send_files("/collections/Справка/table", fields, file={name: content}))


def test_a_table_becomes_an_faq_that_answers_and_takes_corrections(api):
    assert api.post("/collections", json={"name": "Справка"}).status_code == 201
    assert add_table(api, "2025.csv", TABLE, column="question")["counts"]["added"] == 2
    (matches,) = api.post("/collections/Справка/match", json={"texts": ["Where is my order?"]}).json()[
        "matches"
    ]
    assert (matches[0]["decision"], matches[0]["columns"]) == ("answer", {"answer": "See the link."})

    path = "/collections/Справка/corrections"
    corrections = [{"question": "My parcel is late", "id": 1}, {"question": "Are you a robot?", "id": None}]
    assert api.post(path, json={"corrections": corrections}).json()["corrections"] == 2
    assert api.post(path, json={"corrections": [{"question": "Hello", "id": "absent"}]}).status_code == 422
    first, second = api.get(path).json()
    assert (first["text"], second["id"]) == ("Where is my order?", None)
    api.delete(f"{path}/{first['number']}")
    assert api.get(path).json() == [second]

    other = TABLE.replace("order", "refund")
    assert add_table(api, "2026.csv", other, column="question")["error"]["field"] == "replace"
    assert add_table(api, "2026.csv", other, column="question", replace=True)["counts"]["replaced"] >= 1
    one_id = TABLE.replace("2,", "1,")
    assert add_table(api, "2027.csv", one_id, column="question")["error"]["field"] == "id_column"
    assert add_table(api, "2027.csv", one_id, column="question", id_column=False)["counts"]["added"] == 2
    assert api.delete("/collections/Справка").status_code == 204
    assert list((api.service.ledger.path.parent / "collections").iterdir()) == []


@pytest.mark.parametrize(("name", "status"), [("..", 422), ("a/b", 422), (" ", 422), ("FAQ", 409)])
def test_a_new_collections_name_is_no_path_and_no_other_collections(name, status, api):
    assert fault(api.post("/collections", json={"name": name})) == (status, "name")


def test_a_collection_that_the_server_was_started_with_is_not_deleted(api):
    assert fault(api.delete("/collections/faq")) == (409, "name")
