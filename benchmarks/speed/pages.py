"""Times in a real browser. Each round visits every server in turn, so that all meet the same machine."""

import random
import sys
import time
from contextlib import ExitStack
from pathlib import Path

from journal.model.episode import Selection
from journal.model.journal import Journal
from journal.services import episodes, settings
from journal.store.database import writing
from tests.browser.app import DESKTOP, PAGES, Server, go, settle

READING_SECONDS = 1  # between seeing "Saved" and tapping another page
NOTE = "A few words about the day."
PARTS = ":is(.st-key-part, .st-key-chapter)"
MARKS = "'[data-testid=stVegaLiteChart] .role-mark'"
UPDATING = {"Habits": ".st-key-ranking-table", "Explore": "[class*=st-key-explore-answers]"}  # with what comes last


def bare_server(folder):
    """A bare app under this project's Streamlit settings, which are read from the working folder."""
    server = Server(folder / "bare")
    script = Path(__file__).with_name("bare.py")
    flags = [f"--server.port={server.port}", "--server.headless=true"]
    server.command = [sys.executable, "-m", "streamlit", "run", script, *flags]
    return server


def open_tab(browser, url):
    page = browser.new_page(viewport=DESKTOP)
    page.set_default_timeout(120_000)
    page.add_init_script(path=Path(__file__).with_name("stopwatch.js"))
    page.goto(url)
    return page


def rest(page):
    """Wait about as long as lies between two taps, so that the next one falls anywhere within a frame."""
    page.wait_for_timeout(random.uniform(200, 217))


def watch(page, action, is_done):
    rest(page)
    return page.evaluate(f"stopwatch(() => {action}, {is_done})")


def save(page, note=""):
    """The time until it says "Saved" over a cleared form, and until the episode is in the day's list."""
    if note:
        page.get_by_label("Note", exact=True).fill(note)
        page.evaluate("document.activeElement.blur()")
    page.evaluate("one('[role=radio]', 'Good').click()")
    rest(page)
    return page.evaluate("""() => {
        const isCleared = () => one('.notice', 'Saved') && one('[role=radio]', 'Good')?.ariaChecked === 'false'
            && !one('[aria-pressed=true]') && !one('textarea').value;
        const isListed = changed('[class*=st-key-episode-buttons]', element => element.className);
        return Promise.all([stopwatch(() => one('button', 'Save').click(), isCleared), stopwatch(() => {}, isListed)]);
    }""")


def open_page(page, name, pause=0):
    """The time until a page is all there, and until it no longer says that it is updating."""
    began = time.perf_counter()
    if not page.evaluate(f"!!one('a', '{name}')"):
        page.locator(".st-key-nav button").click()
        page.get_by_role("link", name=name, exact=True).wait_for()
    time.sleep(max(0, pause - (time.perf_counter() - began)))
    return page.evaluate(
        """([name, end]) => {
            const isHere = () => document.title.startsWith(name);
            const isCurrent = () => isHere() && isDrawn();
            const isShown = () => isCurrent() || (isHere() && one('.updating') && one(end) && hasMarks());
            const click = () => one('[data-testid=stPageLink-NavLink]', name).click();
            return Promise.all([stopwatch(click, isShown), stopwatch(() => {}, isCurrent)]);
        }""",
        [name, UPDATING.get(name, "main")],
    )


def open_tabs(page):
    """Each tab but the first, which opens with its page."""
    names = page.get_by_role("tab").all_inner_texts()
    for name in names[1:]:
        settle(page)
        tab = f"one('[role=tab]', '{name}')"
        yield name, watch(page, f"{tab}.click()", f"() => isFilled({tab}) && isDrawn()")
    if names:
        page.get_by_role("tab").first.click()
        settle(page)


def open_parts(page):
    """Patterns and the Guide have a row of parts, and tabs within some of them."""
    parts = page.locator(PARTS).get_by_role("radio").all_inner_texts()
    for place, name in enumerate(parts):
        settle(page)
        if place:
            is_open = "(isNew => () => isNew() && isDrawn())(changed('[data-testid=stHtml]'))"
            yield name, watch(page, f"one('{PARTS} [role=radio]', '{name}').click()", is_open)
        yield from ((f"{name}, {tab}", spent) for tab, spent in open_tabs(page))
    if parts:
        page.locator(PARTS).get_by_role("radio").first.click()
    else:
        yield from open_tabs(page)


def move_discount(page, turn):
    key = ("ArrowLeft", "ArrowRight")[turn % 2]
    page.get_by_role("slider", name="How far ahead you care").focus()
    press = f"document.activeElement.dispatchEvent(new KeyboardEvent(type, {{key: '{key}', bubbles: true}}))"
    return watch(page, f"['keydown', 'keyup'].forEach(type => {press})", f"changed({MARKS})")


def clear_today(home):
    """So that Today lists a usual day's episodes, however many rounds have run."""
    journal = Journal(home)
    for episode in episodes.find(journal, Selection(days=(settings.today(journal),)))[2:]:
        episodes.move_to_bin(journal, episode.id)


def undeal(home):
    """So that Replay has the day's cards yet to choose."""
    with writing(Journal(home)) as db:
        db.execute("DELETE FROM offers")


def walk(page, home):
    """One round on one journal. It starts and ends on Today."""
    pill = "'[aria-label^=\"What did\"] button'"
    for name in (name.title() for name in PAGES[1:]):
        for pause, when in ((0, "the instant after"), (READING_SECONDS, "a second after")):
            undeal(home)
            yield "tap a habit", watch(page, f"one({pill}).click()", f"changed({pill}, element => element.ariaPressed)")
            confirmed, listed = save(page, NOTE if pause else "")
            yield "save an episode" + " with a note" * bool(pause), confirmed
            yield "save an episode, until it is listed", listed
            shown, current = open_page(page, name, pause)
            yield f"open {name} {when} a save", shown
            if name in UPDATING and not pause:
                yield f"open {name} {when} a save, until it is updated", current
            clear_today(home)
            go(page, "Today")
        yield f"open {name}", open_page(page, name)[1]
        if name == "Habits":
            for turn in range(4):
                settle(page)
                yield "move the discount factor", move_discount(page, turn)
        yield from ((f"open {name}, {part}", spent) for part, spent in open_parts(page))
        settle(page)
        yield "open Today", open_page(page, "Today")[1]
        settle(page)


def floor(button, chart):
    for turn in range(8):
        button.bring_to_front()
        settle(button)
        tap = watch(button, "one('button', 'Tap').click()", "changed('[data-testid=stText]')")
        for work in ("tap a habit", *(f"save an episode{how}" for how in ("", " with a note", ", until it is listed"))):
            yield work, "bare", tap
        chart.bring_to_front()
        settle(chart)
        yield "move the discount factor", "bare", move_discount(chart, turn)


def interactions(browser, folder, homes, rounds):
    with ExitStack() as stack:
        servers = {size: stack.enter_context(Server(home)) for size, home in homes.items()}
        bare = stack.enter_context(bare_server(folder))
        tabs = {size: open_tab(browser, server.url) for size, server in servers.items()}
        button, chart = open_tab(browser, bare.url), open_tab(browser, f"{bare.url}/?chart")
        for page in (*tabs.values(), button, chart):
            stack.callback(page.close)
            settle(page)
        for turn in range(rounds + 1):  # the first round loads code and is not counted
            for size, page in tabs.items():
                page.bring_to_front()
                found = [(work, size, time) for work, time in walk(page, homes[size])]
                found += floor(button, chart)
                yield from found if turn else ()
        for size, server in servers.items():
            yield "server's peak memory, MB", size, megabytes(server.process.pid, "VmHWM")


def cold_starts(browser, folder, homes, rounds):
    """From starting the process until the last control of the first page can be pressed."""
    for _ in range(rounds):
        for size, server in {
            "bare": bare_server(folder),
            **{size: Server(home) for size, home in homes.items()},
        }.items():
            began = time.perf_counter()
            with server:
                page = open_tab(browser, server.url)
                page.wait_for_function("() => one('button', 'Tap') || (one('button', 'Save') && one('[role=radio]'))")
                yield "cold start", size, 1000 * (time.perf_counter() - began)
                page.close()


def memory(browser, home, count):
    """The server's memory as one tab saves, changes page and moves the discount factor, again and again."""
    with Server(home) as server:
        page = open_tab(browser, server.url)
        settle(page)
        for done in range(8, count + 1, 8):
            save(page)
            for name in ("Journal", "Replay", "Explore", "Patterns", "Habits"):
                open_page(page, name)
            move_discount(page, done // 8)
            clear_today(home)
            open_page(page, "Today")
            if done % (count // 5) < 8:
                yield f"memory after {done:,} interactions, MB", "ten years", megabytes(server.process.pid, "VmRSS")
        page.close()


def megabytes(pid, field):
    """Linux only."""
    status = dict(line.split(":", 1) for line in Path(f"/proc/{pid}/status").read_text().splitlines())
    return int(status[field].split()[0]) / 1024
