"""Who gets past the gate. The requests are handed to it directly, so none of these addresses is contacted."""

import asyncio
import logging
from types import SimpleNamespace

import pytest
from starlette.responses import Response

from journal.errors import InvalidInputError, StorageError
from journal.services import certificates, lock
from journal.services.demo import ONLY_DEMO
from journal.web import discretion, phone
from journal.web.gate import Gate
from tests.vault.diaries import encrypt

HERE, PHONE, LAPTOP = "127.0.0.1", "192.168.1.30", "192.168.1.20:8501"
ADMITTED = {"cookie": "hindsight-8501=owner"}


def ask(path="/", method="GET", client=HERE, scheme="http", **headers):
    """The status that a request gets."""
    headers = {"host": "localhost:8501", **headers}
    scope = {
        "type": "http",
        "method": method,
        "scheme": scheme,
        "path": path,
        "query_string": b"",
        "client": (client, 50000),
        "server": (HERE, 8501),
        "headers": [(name.replace("_", "-").encode(), value.encode()) for name, value in headers.items()],
    }
    sent = []

    async def send(message):
        sent.append(message)

    asyncio.run(Gate(Response())(scope, None, send))
    return sent[0]["status"]


@pytest.fixture
def unlocked(journal):
    lock.admit("owner", encrypt(journal))


@pytest.mark.parametrize(
    "request_",
    [
        {"client": PHONE},
        {"client": PHONE, "scheme": "https", "host": LAPTOP},
        {"client": "not an address"},
        {"host": "localhost.example"},
        {"x_forwarded_for": HERE},
        {"forwarded": f"for={PHONE}"},
        {"origin": "http://localhost:8502"},
        {"origin": "null"},
        {"method": "PUT"},
    ],
)
def test_only_this_machines_own_pages_get_in(journal, request_):
    assert (ask(), ask(client="::ffff:127.0.0.1"), ask(method="PUT", origin="http://localhost:8501")) == (200, 200, 200)
    assert ask(**request_) == 403


def test_a_passphrase_alone_does_not_let_other_machines_in(unlocked):
    assert ask(**ADMITTED) == 200
    assert ask(client=PHONE, scheme="https", host=LAPTOP, **ADMITTED) == 403


def test_a_browser_cannot_name_itself(unlocked):
    assert ask("/media/a.jpg", x_hindsight_browser="owner") == 403


def test_a_phone_needs_https_the_right_address_and_the_passphrase(unlocked, monkeypatch):
    monkeypatch.setattr(phone, "serving", phone.Serving(LAPTOP))
    good = {"client": PHONE, "scheme": "https", "host": LAPTOP, "origin": f"https://{LAPTOP}", **ADMITTED}
    assert ask(**good) == 200
    assert ask(**good | {"cookie": ""}) == 303
    for change in ({"scheme": "http"}, {"host": "elsewhere.example"}, {"origin": f"http://{LAPTOP}"}):
        assert ask(**good | change) == 403


@pytest.mark.parametrize("host", ["laptop.example", "localhost:8501"])
def test_a_proxy_must_be_the_one_named_and_use_https(unlocked, monkeypatch, host):
    monkeypatch.setattr(phone, "serving", phone.behind_proxy("https://Laptop.example:443/"))
    good = {"host": host, "origin": "https://laptop.example", "x_forwarded_proto": "https", **ADMITTED}
    assert ask(method="POST", **good) == 200
    for change in ({"x_forwarded_proto": "http"}, {"origin": "http://laptop.example"}):
        assert ask(method="POST", **good | change) == 403


def test_removing_the_passphrase_shuts_a_server_for_phones(journal, monkeypatch):
    monkeypatch.setattr(phone, "serving", phone.behind_proxy("https://laptop.example"))
    assert ask() == 403  # a proxy that adds no headers looks like this machine


def test_the_demo_needs_no_unlocking(journal, monkeypatch):
    encrypt(journal)
    assert ask() == 303
    monkeypatch.setenv(ONLY_DEMO, "1")
    assert ask() == 200


def test_serving_phones_refuses_what_is_unsafe_or_unclear(journal, run, monkeypatch, tmp_path):
    monkeypatch.setattr("journal.cli.serve.run_app", lambda *_: pytest.fail("It started."))
    assert "journal passphrase set" in run("serve", "--phone", code=1).stderr
    encrypt(journal)
    (tmp_path / "cert.pem").write_text("not a certificate")
    for bad in (["--proxy", "http://laptop.example"], ["--host", "../x"], ["--cert", tmp_path / "cert.pem"]):
        run("serve", "--phone", *bad, code=1)
    run("serve", "--host", "localhost", code=2)


def test_the_home_network_is_preferred_to_a_containers(monkeypatch):
    def adapters(*addresses):
        found = [SimpleNamespace(ips=[SimpleNamespace(ip=address, is_IPv4=True)]) for address in addresses]
        monkeypatch.setattr("ifaddr.get_adapters", lambda: found)

    adapters(HERE, "172.17.0.1", "192.168.1.20")
    assert phone.home_address() == "192.168.1.20"
    adapters(HERE)
    with pytest.raises(InvalidInputError, match="--host"):
        phone.home_address()


def test_a_generated_certificate_is_reused_until_it_is_nearly_out_of_date(journal, monkeypatch):
    first = certificates.generated(journal, "192.168.1.20").read_bytes()
    assert certificates.generated(journal, "192.168.1.20").read_bytes() == first
    assert first.count(b"BEGIN PRIVATE KEY") == 1
    monkeypatch.setattr(certificates, "RENEW_WITHIN", certificates.LASTS)
    assert certificates.generated(journal, "192.168.1.20").read_bytes() != first


def logged(error, text):
    record = discretion.DiscreetRecord("streamlit", logging.ERROR, "", 0, "Bad %s", (text,), (type(error), error, None))
    return logging.Formatter().format(record)


def test_the_log_says_where_a_fault_was_and_quotes_nothing():
    text = "unspeakable"

    def fail():
        try:
            float(text)
        except ValueError as error:
            error.add_note(text)
            raise KeyError(text) from error

    with pytest.raises(KeyError) as caught:
        fail()
    line = logged(caught.value, text)
    assert text not in line
    assert all(part in line for part in ("Traceback", "in fail", "ValueError", "KeyError"))
    assert "Traceback" not in logged(StorageError(text), text)
