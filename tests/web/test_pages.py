"""The app in headless Chromium."""

import shutil

import pytest

from kgbuild.reviews import read_reviews
from tests.small_ontology import MARKUP, small_ontology

playwright = pytest.importorskip("playwright.sync_api", reason="needs playwright")
expect = playwright.expect


@pytest.fixture(scope="module")
def browser():
    path = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    if path is None:
        pytest.skip("needs Chromium on PATH")
    expect.set_options(timeout=30_000)
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=path, args=["--disable-gpu", "--disable-quic"])


@pytest.fixture
def page(browser):
    """A page on which no script may fail, and which may ask only the server."""
    page, faults = browser.new_page(), []
    page.on("pageerror", lambda error: faults.append(error))
    page.on(
        "request", lambda request: request.url.startswith("http://127.0.0.1:") or faults.append(request.url)
    )
    yield page
    page.close()
    assert faults == []


@pytest.fixture
def small(serve, tmp_path):
    return serve(small_ontology(tmp_path).path)


def choose(page, text, choice):
    page.locator("dialog input").fill(text)
    page.locator("dialog li", has_text=choice).first.click()


def test_browse(page, small):
    page.goto(small.url)
    page.get_by_label("Kinds of animal").click()
    page.locator("#tree").get_by_text("insect").click()
    expect(page.locator(".neighbourhood .below")).to_contain_text("ladybird")
    page.keyboard.type("/slu")
    expect(page.get_by_role("option").first).to_contain_text("slug")
    page.keyboard.press("Enter")
    expect(page.locator("blockquote").first.locator("mark")).to_have_text(["slug", "pest"])
    expect(page.locator("#tree [aria-current]")).to_have_text("slug")
    for least, neighbours in (("0.9", ["pest"]), ("0.5", ["pest", "insect", "slime"])):
        page.locator("#least").fill(least)
        expect(page.locator(".node .chip")).to_have_text(neighbours)
    page.get_by_role("link", name="Classes").click()
    expect(page.locator(".labels a")).to_have_text(["insect", "pest"])
    page.get_by_role("link", name="Relations").click()
    expect(page.locator("main")).to_contain_text("Every aphid produces some honeydew.")
    page.keyboard.type("/Which insect kills seedlings?\n")
    expect(page.locator(".passage").first.locator(".chip")).to_have_text("ladybird")


def test_query(page, small):
    page.goto(small.url + "#/sparql")
    page.get_by_role("button", name="kinds-of").click()
    expect(page.locator("table")).to_contain_text("ladybird")
    page.locator("textarea").fill("SELECT ?what { :Aphid fact:produces ?what }")
    page.keyboard.press("Control+Enter")
    page.get_by_role("link", name=":Honeydew").click()
    expect(page.locator("h1")).to_have_text("honeydew")


def test_documents_stay_text_and_pages_fit_a_phone(page, small):
    page.set_viewport_size({"width": 360, "height": 700})
    for route in ("", "term/Pest", "search/slugs hide"):
        page.goto(f"{small.url}#/{route}")
        expect(page.locator("main")).to_contain_text(MARKUP)
        assert page.locator("main img, #tree img").count() == 0
        assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_review_by_keyboard(page, small):
    page.goto(small.url + "#/review")
    expect(page.locator(".current .claim")).to_have_text("insect is an animal")
    page.keyboard.type("rua")
    expect(page.locator(".log .claim")).to_have_text(["accept: insect is a animal"])
    expect(page.locator(".current .claim")).to_have_text("slug is an insect")
    for key, text, choice in [
        ("s", "slug", "gastropod"),
        ("n", "land slug", "Rename"),
        ("p", "mollusc", "new class"),
    ]:
        page.keyboard.press(key)
        choose(page, text, choice)
    expect(page.locator(".current .claim")).to_have_text("greenfly is an insect")
    page.keyboard.press("m")
    page.locator("dialog input").fill("aph")
    page.keyboard.press("Enter")
    expect(page.locator(".log .claim")).to_have_count(5)
    assert [(r.action, r.subject, r.object) for r in read_reviews(small.session.reviews_path)[2:]] == [
        ("rename", "slug", "land slug"),
        ("move", "land slug", "mollusc"),
        ("merge", "greenfly", "aphid"),
    ]
    page.goto(small.url + "#/term/Slug")
    expect(page.locator(".above .chip")).to_have_text(["mollusc", "pest", "animal"])
