import logging
import pickle
import socket
import traceback
from pathlib import Path

import pytest

from paraphrase.errors import ParaphraseError, ParaphraseWarning
from paraphrase.translators.registry import make_translator
from tests.translators.loopback import ERROR_PAGE, KEY, Refusal, english, google_error, microsoft_error

OFFICIAL = ["google", "microsoft", "yandex", "libre"]
ONLINE = [*OFFICIAL, "google-web"]


def translate(engine, *texts):
    return make_translator(engine).translate(texts)


@pytest.mark.parametrize("engine", ONLINE)
def test_only_distinct_texts_that_are_not_english_are_sent(engine, server):
    russian, french, ukrainian = 'Суд & "мэр"', "Bonjour tout le monde", "Президент підписав закон"
    texts = [russian, "The court sat", french, "", "12:30", russian, ukrainian]
    sent = {russian: "ru", french: "auto", ukrainian: "auto"}
    assert translate(engine, *texts) == [english(text) if text in sent else text for text in texts]
    assert server.sources == sent
    assert len(server.answered) == 3


@pytest.mark.parametrize("engine", ONLINE)
def test_acronyms_are_spelled_out_before_sending(engine):
    assert translate(engine, "Ответ ЕС") == [english("Ответ Европейский союз")]


@pytest.mark.parametrize("engine", OFFICIAL)
def test_many_texts_go_in_batches_within_the_limits(engine, server):
    texts = [f"Текст {number}" + " слово" * (number % 3 * 30) for number in range(300)]
    assert translate(engine, *texts) == [english(text) for text in texts]
    assert server.requests < 60


@pytest.mark.parametrize("engine", ONLINE)
def test_a_long_text_is_cut_and_nothing_is_lost(engine):
    text = "Это начало. " + " ".join(f"слово{number}" for number in range(1500)) + ". Это конец."
    [answer] = translate(engine, text)
    assert answer.replace("EN<", "").replace(">", "") == text


@pytest.mark.parametrize(
    ("engine", "status", "body"),
    [
        ("google", 403, google_error("userRateLimitExceeded")),
        ("google", 502, "<html>Bad Gateway</html>"),
        *[("microsoft", status, microsoft_error(status * 1000)) for status in (408, 429, 500, 503)],
        ("yandex", 429, {"code": 8, "message": "limit on requests was exceeded. Limit: 20, Interval: 1s"}),
        ("libre", 429, {"error": "Slowdown"}),
        ("google-web", 429, "Too Many Requests"),
        ("google-web", 500, "Server Error"),
        ("google-web", 200, f'<div class="result-container">{ERROR_PAGE}</div>'),
    ],
)
def test_a_passing_failure_is_retried_after_growing_pauses(engine, status, body, server, pauses):
    server.script = [Refusal(status, body)] * 3
    assert translate(engine, "Суд") == [english("Суд")]
    assert pauses == [1, 2, 4]


@pytest.mark.parametrize(
    ("engine", "status", "body", "message"),
    [
        ("google", 403, google_error("dailyLimitExceeded"), "dailyLimitExceeded"),
        ("microsoft", 403, microsoft_error(403001), "403001"),
        ("yandex", 429, {"code": 8, "message": "Limit: 1000000, Interval: 1h0m0s"}, "1000000"),
        ("libre", 400, {"error": "request (3) exceeds text limit (2)"}, "too long"),
        ("libre", 404, "<html>\nNot Found\n</html>", "HTTP 404 .<html> Not Found"),
        ("libre", 200, "<html>Log in</html>", "expected 1 translation"),
        ("libre", 200, {"translatedText": "a"}, "expected 1 translation"),
        ("libre", 200, {"translatedText": [None]}, "expected 1 translation"),
        ("yandex", 200, {"translations": []}, "expected 1 translation"),
        ("microsoft", 200, {"translations": 1}, "expected 1 translation"),
        ("google-web", 200, "<html>Consent</html>", "holds no translation"),
    ],
)
def test_a_lasting_failure_stops_at_once_and_is_not_cached(engine, status, body, message, server):
    server.script = [Refusal(status, body)]
    with pytest.raises(ParaphraseError, match=message):
        translate(engine, "Суд")
    assert server.requests == 1
    assert translate(engine, "Суд") == [english("Суд")]


@pytest.mark.parametrize("engine", ONLINE)
def test_seven_retries_outlast_a_minute_and_then_end(engine, server, pauses):
    server.script = [Refusal(503, "Unavailable")] * 20
    with pytest.raises(ParaphraseError, match="run again later"):
        translate(engine, "Суд")
    assert pauses == [1, 2, 4, 8, 16, 32, 60]


def test_retry_after_is_kept_to_unless_it_is_long(server, pauses):
    server.script = [Refusal(429, "", {"Retry-After": seconds}) for seconds in ("7", "3600")]
    with pytest.raises(ParaphraseError, match="run again later"):
        translate("microsoft", "Суд")
    assert pauses == [7]


def test_a_redirect_is_not_followed(server):
    server.script = [Refusal(307, "", {"Location": f"{server.address}/google/language/translate/v2"})]
    with pytest.raises(ParaphraseError, match="HTTP 307"):
        translate("google", "Суд")


@pytest.mark.parametrize(
    ("engine", "body"),
    [
        ("libre", {"translatedText": ["", "Mayor"]}),
        ("yandex", {"translations": [{"detectedLanguageCode": "ru"}, {"text": "Mayor"}]}),
        ("google", {"data": {"translations": [{}, {"translatedText": "Mayor"}]}}),
    ],
)
def test_an_empty_answer_keeps_the_text_and_is_asked_for_again(engine, body, server):
    server.script = [Refusal(200, body)]
    with pytest.warns(ParaphraseWarning, match="empty translation for 1"):
        assert translate(engine, "Суд", "Мэр") == ["Суд", "Mayor"]
    assert translate(engine, "Суд", "Мэр") == [english("Суд"), "Mayor"]


def test_a_text_about_a_server_error_is_not_taken_for_one(server):
    server.script = [Refusal(200, '<div class="result-container">Error 500 (server error)</div>')]
    assert translate("google-web", "Ошибка 500 (ошибка сервера)") == ["Error 500 (server error)"]


@pytest.mark.parametrize(("engine", "module"), [("yandex", "service"), ("google-web", "google_web")])
def test_a_silent_server_times_out(engine, module, server, monkeypatch):
    monkeypatch.setattr(f"paraphrase.translators.{module}.TIMEOUT_SECONDS", 0.05)
    server.script = ["hang"] * 3
    with pytest.raises(ParaphraseError, match=r"no answer from 127.0.0.1 .*timed out"):
        translate(engine, "Суд")


def everything_shown(engine, caplog):
    """All that a failure could show: its chain of exceptions, the log, and the engine itself."""
    caplog.set_level(logging.DEBUG)
    translator = make_translator(engine)
    with pytest.raises(ParaphraseError) as caught:
        translator.translate(["Суд"])
    shown = [
        *traceback.format_exception(caught.value),
        caplog.text,
        repr(translator),
        pickle.dumps(translator),
    ]
    error = caught.value
    while error:
        assert not hasattr(error, "request")
        shown += [error.args, vars(error)]
        error = error.__cause__ or error.__context__
    return str(shown)


@pytest.mark.parametrize("engine", OFFICIAL)
@pytest.mark.parametrize("key", ["wrong-s3cret", "s3cret\nmore", "s3cret-ключ", 's3cret"+/'])
def test_a_bad_key_is_named_but_never_shown(engine, key, monkeypatch, caplog):
    monkeypatch.setenv(f"PARAPHRASE_{engine.upper()}_KEY", key)
    shown = everything_shown(engine, caplog)
    assert f"PARAPHRASE_{engine.upper()}_KEY" in shown
    assert "s3cret" not in shown


@pytest.mark.parametrize("engine", ONLINE)
def test_no_connection_stops_soon_and_shows_no_secret(engine, monkeypatch, caplog, pauses):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"http://user:s3cret@127.0.0.1:{deaf.getsockname()[1]}"
        monkeypatch.setenv(make_translator(engine).variable("URL"), address)
        shown = everything_shown(engine, caplog)
    assert "no answer from 127.0.0.1" in shown
    assert KEY not in shown and "s3cret" not in shown
    assert pauses == [1, 2]


@pytest.mark.parametrize("variable", ["GOOGLE_KEY", "MICROSOFT_KEY", "YANDEX_KEY", "LIBRE_URL"])
def test_a_missing_setting_is_named_only_when_something_must_be_sent(variable, monkeypatch, server):
    monkeypatch.delenv(f"PARAPHRASE_{variable}")
    engine = variable.partition("_")[0].lower()
    assert translate(engine, "The court sat") == ["The court sat"]
    with pytest.raises(ParaphraseError, match=f"needs the environment variable PARAPHRASE_{variable}"):
        translate(engine, "Суд")
    assert server.requests == 0


def test_an_address_without_a_scheme_is_refused(monkeypatch, server):
    monkeypatch.setenv("PARAPHRASE_LIBRE_URL", server.address.removeprefix("http://"))
    with pytest.raises(ParaphraseError, match="address in PARAPHRASE_LIBRE_URL"):
        translate("libre", "Суд")


def test_the_engine_in_the_manual_works(monkeypatch, server):
    manual = (Path(__file__).parents[2] / "docs/translators.md").read_text(encoding="utf-8")
    names = {}
    exec(manual.rpartition("```python")[2].partition("```")[0], names)
    monkeypatch.setenv("PARAPHRASE_ACME_URL", f"{server.address}/libre")
    monkeypatch.setenv("PARAPHRASE_ACME_KEY", KEY)
    assert names["AcmeTranslator"]().translate(["Суд"]) == [english("Суд")]
