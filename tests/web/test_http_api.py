import io
import json
import re
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.parse import unquote

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from webmine import Dictionary, Miner
from webmine.web.app import make_app


def test_a_lookup_gives_what_the_command_gives(bench, run, samples):
    [printed] = run("lookup", "Mesopotamia", "--corpus", samples, "--format", "jsonl").records
    served = bench.get("lookup", name="Mesopotamia")
    assert served["candidates"][0]["reading"].startswith("měi suǒ")
    for theirs, ours in zip(printed["candidates"], served["candidates"], strict=True):
        assert theirs.items() <= ours.items()


def test_a_slow_source_holds_up_neither_other_sources_nor_other_lookups(start, stub):
    slow = stub("slow", ("他搬到了弗洛伦斯（Florence）居住。",), held="Florence")
    bench = start(sources=[slow, stub("broken", failure="no route"), stub("bare")])
    reply = bench.request(
        "POST", "/api/lookup", json={"name": "Florence", "stream": True}, stream=True
    )
    updates = map(json.loads, reply.iter_lines(chunk_size=None))
    early = next(each for each in updates if each["candidates"])
    assert early["sources"]["slow"] == "waiting" and not early["done"]
    assert bench.get("lookup", name="Lisbon")["candidates"][0]["text"] == "里斯本"
    slow.gate.set()
    *_, last = updates
    assert last["done"] and last["sources"] == {
        "slow": "answered", "broken": "failed", "bare": "empty", "corpus:pages": "answered",
    }  # fmt: skip


def test_a_deleted_form_stays_away_until_that_is_undone(bench):
    def forms():
        return {each["text"] for each in bench.get("lookup", name="Florence")["candidates"]}

    change = bench.post("choices", name="Florence", action="reject", forms=[{"text": "佛罗伦萨"}])
    assert forms() == {"佛羅倫斯"}
    bench.post("undo", undo=change["undo"])
    assert forms() == {"佛羅倫斯", "佛罗伦萨"} and bench.saved() == {}
    assert bench.request("POST", "/api/undo", json={"undo": change["undo"]}).status_code == 400


def test_undo_never_loses_a_later_change(bench):
    first = bench.post("choices", name="Florence", forms=[{"text": "佛羅倫斯"}])
    with Dictionary() as elsewhere:
        elsewhere.add("Florence", "佛罗伦萨")
    reply = bench.request("POST", "/api/undo", json={"undo": first["undo"]})
    assert "changed since" in reply.json()["error"] and len(bench.saved()["Florence"]) == 2


def test_evidence_must_mark_the_form_and_a_bad_form_saves_none(bench):
    item = {"url": "https://a.example/", "title": "", "snippet": "佛羅倫斯（Florence）", "start": 0}
    for end in (1, 99):
        forms = [{"text": "佛罗伦萨"}, {"text": "佛羅倫斯", "evidence": [item | {"end": end}]}]
        reply = bench.request("POST", "/api/choices", json={"name": "Florence", "forms": forms})
        assert reply.status_code == 400 and bench.saved() == {}


def test_a_backward_answer_is_saved_the_right_way_round(bench):
    result = bench.get("lookup", name="米所波大米")
    top = result["candidates"][0]
    answer = {"text": top["text"], "evidence": top["evidence"]}
    reply = bench.post("choices", name="米所波大米", backwards=result["backwards"], forms=[answer])
    assert [each["text"] for each in reply["choices"]] == ["Mesopotamia"]
    with Dictionary() as store:
        assert store.find("Mesopotamia")[0].forms[0].evidence[0].form == "米所波大米"


def test_saves_from_many_clients_all_land(bench):
    def save(number):
        bench.post("choices", name=f"Name {number % 20}", forms=[{"text": f"名{number}"}])

    with ThreadPoolExecutor(10) as pool:
        list(pool.map(save, range(60)))
    assert sum(map(len, bench.saved().values())) == 60


def test_entries_are_searched_filtered_and_paged(bench):
    with Dictionary() as store, store.changing():
        for number in range(7):
            store.add(f"Town {number}", f"鎮{number}")
        store.annotate(store.reject("Town 3", "村"), type="place")
    page = bench.get("entries", q="镇", limit=3, offset=3)
    assert (page["total"], [e["name"][-1] for e in page["entries"]]) == (7, ["3", "4", "5"])
    assert bench.get("entries", state="rejected")["total"] == 1
    assert bench.get("entries", type="Place")["total"] == 1
    assert bench.get("entries", offset=50)["total"] == 7
    assert bench.get("entries", lang="ru")["total"] == 0


def test_renaming_onto_another_entry_is_refused(bench):
    for name in ("Paris", "Rome"):
        made = bench.post("entries", name=name, forms=[{"text": "城", "lang": "zh"}])
    reply = bench.request("PATCH", f"/api/entries/{made['entry']['id']}", json={"name": "Paris"})
    assert "already an entry" in reply.json()["error"] and len(bench.saved()) == 2


def test_a_review_resumes_after_a_restart_and_keeps_its_decisions(start, stub):
    slow = stub("slow", held="Lisbon")
    bench = start(sources=[slow])
    review = bench.post("reviews", text="Florence\nLisbon\nQzxvb\nFlorence\n\n")
    bench.post("choices", name="Florence", action="prefer", forms=[{"text": "佛羅倫斯"}])
    bench.call("PATCH", f"reviews/{review['id']}/items/3", json={"skipped": True})
    bench.stop()
    slow.gate.set()
    bench.start()
    standings = [(each["name"], each["standing"]) for each in bench.finished(review)["items"]]
    assert standings == [("Lisbon", "confident"), ("Qzxvb", "skipped"), ("Florence", "decided")]


def test_only_clear_attested_answers_are_accepted_in_one_step(bench):
    names = ["Lisbon", "Florence", "Qzxvb", "Sherlock Holmes", "...", "巴黎"]
    review = bench.post("reviews", names=[*names, {"name": "Holmes", "part_of": "Sherlock Holmes"}])
    bench.finished(review)
    change = bench.post(f"reviews/{review['id']}/accept")
    assert bench.saved() == {
        "Holmes": {"福爾摩斯": "preferred"},
        "Lisbon": {"里斯本": "preferred"},
        "Sherlock Holmes": {"夏洛克·福爾摩斯": "preferred"},
    }
    bench.post("undo", undo=change["undo"])
    assert bench.saved() == {}


def test_a_failed_source_makes_a_name_doubtful_until_it_is_retried(start, stub):
    flaky = stub("flaky", failure="timed out")
    bench = start(sources=[flaky])
    review = bench.post("reviews", names=[{"name": "Lisbon", "sample": "A secret sentence."}])
    assert bench.finished(review)["standings"] == {"doubtful": 1}
    flaky.failure = ""
    bench.post(f"reviews/{review['id']}/retry")
    assert bench.finished(review)["standings"] == {"confident": 1}
    assert "secret" not in str(flaky.asked)


def test_a_review_goes_to_an_editor_and_comes_back(bench):
    listed = {
        "file": ("cast.csv", "Name;Role\nLisbon;city\nFlorence;city\n=Qzxvb;?\n".encode("utf-16"))
    }
    review = bench.call("POST", "reviews", files=listed)
    bench.finished(review)
    sheet = bench.request("GET", f"/api/reviews/{review['id']}/sheet").content
    book = openpyxl.load_workbook(io.BytesIO(sheet))
    rows = {row[0].value: row for row in book.active.iter_rows(min_row=2)}
    assert rows["=Qzxvb"][0].data_type == "s" and not rows["Florence"][1].value
    rows["Florence"][1].value = "佛羅倫斯"
    book.save(edited := io.BytesIO())
    bench.call("POST", "import", files={"file": ("review.xlsx", edited.getvalue())})
    assert bench.saved() == {
        "Lisbon": {"里斯本": "preferred"},
        "Florence": {"佛羅倫斯": "preferred"},
    }
    assert bench.finished(review)["standings"] == {"decided": 2, "doubtful": 1}


@pytest.mark.parametrize("format", ["json", "xlsx", "tbx"])
def test_an_export_imports_again(bench, format):
    change = bench.post(
        "choices", name="Florence", forms=[{"text": "佛羅倫斯"}, {"text": "佛罗伦萨"}]
    )
    before, data = bench.saved(), bench.request("GET", f"/api/export?format={format}").content
    bench.post("undo", undo=change["undo"])
    bench.call("POST", "import?preview=true", files={"file": (f"g.{format}", data)})
    assert bench.saved() == {}
    bench.call("POST", "import", files={"file": (f"g.{format}", data)})
    assert bench.saved() == before


def test_every_route_is_documented():
    manual = (Path(__file__).parents[2] / "docs" / "http-api.md").read_text("utf-8")
    for route in make_app(Miner()).router.routes():
        path = route.resource.canonical
        if path.startswith("/api/") and route.method != "HEAD":
            assert re.search(rf"{route.method}[ ,A-Z]* {re.escape(path)}`", manual), route


def test_placeholders_go_out_with_their_key_and_come_back(bench):
    bench.post("choices", name="Paris", forms=[{"text": "巴黎"}])
    sent = {"file": ("a.txt", b"Paris\nParis")}
    reply = bench.request("POST", "/api/documents/replace?mode=placeholder", files=sent)
    packed = zipfile.ZipFile(io.BytesIO(reply.content))
    half = packed.read("a.txt").split()[0]
    back = {"file": ("b.txt", half), "key": ("k.json", packed.read("a.txt.names.json"))}
    assert bench.request("POST", "/api/documents/restore", files=back).content.decode() == "巴黎"
    [problem] = bench.call("POST", "documents/restore?preview=true", files=back)["problems"]
    assert problem["line"] == 2


def test_a_choice_is_saved_under_the_spelling_that_was_found(bench):
    result = bench.get("lookup", name="Lisbon's")
    for form in ("里斯本", "里斯波亞"):
        reply = bench.post(
            "choices", name="Lisbon's", matched=result["matched"], forms=[{"text": form}]
        )
    assert len(reply["choices"]) == 2 and list(bench.saved()) == ["Lisbon"]


def test_a_notice_about_an_upload_reaches_its_sender_alone(bench):
    def send(text):
        return bench.request("POST", "/api/documents/names", files={"file": ("a.html", text)})

    assert unquote(send("<!-- Oslo").headers["Webmine-Notices"]).startswith("a.html:1: a tag")
    assert "Webmine-Notices" not in send("Oslo").headers


@pytest.mark.parametrize(
    ("sent", "given"), [(f"S01E02.{'x' * 80}.txt", "S01E02."), ("a/nul.txt", "_nul.")]
)
def test_an_upload_keeps_its_name_where_every_system_allows_it(bench, sent, given):
    reply = bench.request("POST", "/api/documents/replace", files={"file": (sent, "Oslo")})
    assert f"''{given}" in reply.headers["Content-Disposition"]


def test_odd_values_in_a_body_are_never_the_servers_fault(bench):
    evidence = bench.get("lookup", name="Lisbon")["candidates"][0]["evidence"]
    odd = st.sampled_from(["", " ", "\0", "·", "里斯本", "a" * 999, "ru", -1, None, [], {}])

    @given(st.sampled_from(["name", "lang", "matched", "text", "referent"]), odd)
    def send(key, value):
        form = {"text": "里斯本", "evidence": evidence}
        body = {"name": "Lisbon", "forms": [form]}
        (form if key in ("text", "referent") else body)[key] = value
        assert bench.request("POST", "/api/choices", json=body).status_code in (200, 400)

    send()


def test_the_workbench_writes_nothing_until_something_is_saved(start, home):
    assert start(corpus=()).get("reviews") == {"reviews": []}
    assert not list(home.glob("*.db"))
