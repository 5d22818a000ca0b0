"""The one gate for all that leaves the desk.

Two things are secret: the real name behind a pseudonym, anywhere, and a secret game's player beside
that game. The gate withholds what it can, and refuses the rest until the editor waives it.
"""

import posixpath
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

from zinepress.desk.bank_files import named_files
from zinepress.desk.folder import Folder, beside, digest
from zinepress.desk.scan_words import kept_words, words_file
from zinepress.files.media.faults import naming
from zinepress.files.media.memo import kept_by_content
from zinepress.issues.edition.blocks import Edition
from zinepress.issues.edition.withholding import without_secret_players
from zinepress.model.desk import DESK_FILE, Desk
from zinepress.model.issues import Issue
from zinepress.model.phrases import FileName, Phrase, do
from zinepress.model.problems import (
    NOWHERE,
    REAL_NAME,
    SECRET_PLAYER,
    Place,
    Problem,
    Refusal,
    error,
    warning,
)
from zinepress.model.registry import PEOPLE_FILE, VARIANTS_FILE
from zinepress.model.sections import IssueRef, zine_file
from zinepress.project import finished_text
from zinepress.project.finished_text import spelt_out
from zinepress.register.games import Game
from zinepress.register.masks import WITHHELD, Mask, surname
from zinepress.register.public import PublicView
from zinepress.register.secrets import Secrets
from zinepress.version import __version__

_TEXT = (*finished_text.MARKUP, *finished_text.PLAIN, *finished_text.DATA)
_REWORD = f"This names a secret game's player, who is printed as {WITHHELD}. Reword it."
_OWN_ENTRY = re.compile(r'(?m)(?:^[- ]*|[{,] ?)"?(?:number"?: *"?\w+|nicknames?"?: [^,\n]*)')


class Leak(NamedTuple):
    """A name as it is written and, if its secret is that he plays, the key of the game."""

    name: str
    game: str = ""
    page: int = 0

    @property
    def code(self) -> str:
        return SECRET_PLAYER if self.game else REAL_NAME


class Gate:
    """Pass what is made through `passed` or `passed_text`, and fetch files with `read`."""

    def __init__(
        self, folder: Folder, desk: Desk, view: PublicView, edition_of: Callable[[Issue], Edition]
    ) -> None:
        self._folder, self._desk, self._view, self._edition_of = folder, desk, view, edition_of
        self._secrets, self._real_names = view.secrets, view.mask
        self._in_prose: dict[IssueRef, list[Problem]] = {}
        self._waived: set[tuple[str, str]] = set()

    def __bool__(self) -> bool:
        """Whether the desk has any secret."""
        return bool(self._secrets or self._real_names)

    def passed(self, name: str, data: bytes, place: Place = NOWHERE) -> bytes:
        """Returns a file as it may go out, or refuses. Its name tells its format."""
        kind = name.lower()
        if self and kind.endswith(".pdf"):
            self._refuse(name, place, self._in_pdf(name, data, place))
        elif self and kind.endswith(_TEXT):
            text = data.decode(errors="surrogateescape")
            return self.passed_text(text, place, name).encode(errors="surrogateescape")
        return data

    def passed_text(self, text: str, place: Place = NOWHERE, name: str = "The text") -> str:
        """The same for text, which is taken for lines of prose unless its name says otherwise."""
        kind, real_names = name.lower(), []
        if self._real_names.may_find(text):
            text = finished_text.swapped(kind, text, self._real_names)
            real_names = self._real_names_in(kind, finished_text.with_unseen_words(kind, text))
        players = self._players_in(kind, finished_text.with_unseen_words(kind, text))
        self._refuse(name, place, [*real_names, *players])
        return text

    def passed_name(self, name: str) -> str:
        """Returns what a file may be called where readers see its name."""
        words = spelt_out(name)
        public = self._secrets.withheld(self._real_names(words))
        return name if public == words else public

    def passed_page(
        self, name: str, html: str, files: Mapping[str, bytes]
    ) -> tuple[str, dict[str, bytes]]:
        """The same for a page that is to be set as a PDF, with the files that it shows."""
        passed_files = {file: self.passed(file, data) for file, data in files.items()}
        return self.passed_text(html, name=f"{name}.html"), passed_files

    def read(self, file: str, place: Place | None = None) -> bytes:
        """Returns a picture or a PDF of the desk's that is to go out, or refuses."""
        data, place = self._folder.read(file, place), place or NOWHERE
        if file.lower().endswith(".svg"):
            with suppress(Refusal):
                return self.passed(file, data, place)
            from zinepress.files.media.svg import cleaned

            with naming(file, "bad-picture", place):
                data = cleaned(data)  # It may be only in a comment, which never goes out.
        if not file.lower().endswith(".pdf"):
            return self.passed(file, data, place)
        if self and self._in_pdf(file, data, place):
            from zinepress.files.media.public_pdfs import public_pdf

            self.passed(file, public_pdf(file, data, place), place)  # It may have been covered.
        self._refuse(file, place, self._in_kept_words(file))
        return data

    def require_clear_pdf(self, file: str) -> None:
        """Refuses as `read` would. A new secret is sought in the kept words, if they will do."""
        if not self or file in self._desk.settings.publish_anyway:
            return
        known, words, clear = self._folder.known, words_file(file), f"clear of {self._sought}"
        kept = self._folder.digest(words) if words in self._desk.files else ""
        if not (
            known(file, f"all in {kept}", lambda pdf: self._has_only_kept_words(file, pdf))
            or known(file, clear, lambda pdf: not self._in_pdf(file, pdf, NOWHERE))
        ):
            self.read(file)
        elif kept:
            clear += f" in {self._folder.digest(file)}"
            if not known(words, clear, lambda _: not self._in_kept_words(file)):
                self._refuse(file, NOWHERE, self._in_kept_words(file))

    def _has_only_kept_words(self, scan: str, pdf: bytes) -> bool:
        kept = {page.number: page.text.split() for page in kept_words(self._folder, scan) or ()}
        with naming(scan, "unreadable", NOWHERE):
            own = enumerate(map(str.split, _page_texts(pdf)), 1)
            return all(words in ([], kept.get(n)) for n, words in own)

    @cached_property
    def _sought(self) -> str:
        games = [(game.id, game.nickname, game.gm) for game in self._secrets.games.values()]
        waived = sorted(self._files_that_may_name_players())
        return digest(ascii((__version__, sorted(self.digests()), games, waived)).encode())

    def _files_that_may_name_players(self) -> set[str]:
        files = {waiver.file for waiver in self._desk.waivers if waiver.code == SECRET_PLAYER}
        return files.union(self._desk.settings.publish_anyway)

    def searchable(self, page: str) -> str:
        """Returns a scan's page as one line, with no real name. A pseudonym would lead to it."""

        def nameless(text: str) -> str:
            return Mask(dict.fromkeys(self._real_names.found(text), ""))(text)

        return nameless(" ".join(nameless(page).split()))

    def holds_a_secret(self, name: str, data: bytes) -> bool:
        """Tells whether a file that was made earlier would not pass as it is."""
        try:
            if name.endswith(".txt"):  # Read as a page is, so that a roster counts with its game.
                return bool(self._leaks(data.decode(errors="replace")))
            return self.passed(name, data) != data
        except Refusal:
            return True

    def digests(self, *, released_only: bool = False) -> set[str]:
        """One for each secret, or for each that the released issues could give away."""
        released = {issue.ref for issue in self._desk.issues if issue.released is not None}
        secrets = {
            (key, name)
            for key, game in self._secrets.games.items()
            if not released_only or any(mention.issue in released for mention in game.mentions)
            for name in self._secrets.players(key)
        }
        for person in self._desk.registry.people:
            if person.pseudonym:
                secrets.update((person.pseudonym, name) for name in (person.name, *person.aliases))
        return {digest(ascii(secret).encode()) for secret in secrets}

    def edition(self, issue: Issue, edition: Edition, secrets: Secrets) -> Edition:
        """Returns an issue's edition with no player beside his secret game, unless it is waived."""
        errors: list[Problem] = []

        def may_print(part: int | None, key: str, paragraph: str) -> bool:
            names = secrets.mask(key, surnames=True).found(paragraph)
            sections = dict(enumerate(issue.sections))
            section = sections[part].place if part in sections else issue.place
            place = self._line_of(issue, section, paragraph, names[0])
            if self._is_waived(SECRET_PLAYER, issue.ref.manifest, place, section):
                self._waived.update((key, surname(name)) for name in names)
                return True
            if issue.released is None:
                errors.append(self._error("This", place, Leak(" ".join(names[0].split()), key)))
            return False

        edition = without_secret_players(edition, secrets, may_print)
        self._in_prose[issue.ref] = list(dict.fromkeys(errors))
        return edition

    def errors_of(self, issue: Issue) -> list[Problem]:
        if not self:
            return []
        if issue.ref not in self._in_prose and self._may_name_a_player(issue):
            with suppress(Refusal):  # Whatever makes the issue will tell of that.
                self._edition_of(issue)
        enclosed = (beside(issue.ref.manifest, name) for name in issue.enclose)
        files = dict.fromkeys([issue.scan, *enclosed, *issue.pictures.values()])
        errors = [*self._in_prose.get(issue.ref, ()), *self._errors_in(files)]
        address, zine = issue.ref.zine, Place(zine_file(issue.ref.zine))
        is_named = self._real_names.found(address.replace("-", " "))
        if is_named and not self._is_waived(REAL_NAME, zine.file, zine):
            message = Phrase(
                "The zine's web address, {}, has the name of someone who goes by a pseudonym. To "
                "change it, {}"
            ).format(address, do("rename"))
            errors.append(error(REAL_NAME, zine, message))
        if issue.covering_note and issue.released is None:
            try:
                self.passed_text(issue.covering_note, issue.place.at("covering_note"))
            except Refusal as refused:
                errors += refused.problems
        return errors

    def require_clear(self, issue: Issue) -> None:
        errors = self.errors_of(issue)
        if errors:
            raise Refusal(*errors)

    def problems(self, issues: Iterable[Issue]) -> Iterator[Problem]:
        """Yields the errors of some sound issues and of the posted bank, and what is withheld."""
        if not self:
            return
        printed = {games.ref: games.printed for games in self._view.register.issues}
        for issue in issues:
            yield from self.errors_of(issue)
            entries = issue.entries() if issue.released is None else ()
            for entry, games in zip(entries, printed[issue.ref], strict=False):
                for key in (key for game in games for key in self._withheld_from(game)):
                    if key in entry.place.keys:
                        yield warning("name-withheld", entry.place.at(key), _REWORD)
        for variant in self._view.variants.values():
            yield from self._errors_in(named_files(variant).values() if variant.public else ())

    def _withheld_from(self, game: Game) -> Iterator[str]:
        """An editor expects a gunboat game's own notes to lose its players, but not these keys."""
        if not game.hides_players:
            statements = " ".join(statement.text for statement in game.statements)
            said = {"note": game.mentions[-1].note, "statements": statements}
        else:
            said = (
                {"nickname": game.nickname, "zine": game.zine}
                if game.key in self._view.secret
                else {}
            )
        return (key for key, words in said.items() if WITHHELD in words)

    def _errors_in(self, files: Iterable[str]) -> Iterator[Problem]:
        for file in files:
            try:
                if file.lower().endswith(".pdf"):
                    self.require_clear_pdf(file)
                elif file.lower().endswith(".svg"):
                    self.read(file)
            except Refusal as refused:
                yield from (p for p in refused.problems if p.code in (REAL_NAME, SECRET_PLAYER))

    def _may_name_a_player(self, issue: Issue) -> bool:
        """Making an edition is slow, and most name a secret game only in its own entries."""
        if not self._secrets or issue.released is not None:
            return False
        files = (*issue.sources, zine_file(issue.ref.zine))
        typed = "\n".join(self._desk.texts.get(file, "") for file in files)
        return bool(self._secrets.named_in(" ".join(_OWN_ENTRY.sub("", typed).split())))

    def _leaks(self, page: str) -> list[Leak]:
        return [*self._real_names_in("", page), *self._players_in("", page)]

    def _real_names_in(self, name: str, text: str) -> list[Leak]:
        words = finished_text.words_of(name, finished_text.readable(name, text))
        addresses = filter(self._is_foreign, sorted(finished_text.addresses(name, text)))
        every = "|".join([words, *map(spelt_out, addresses)])
        return list(map(Leak, self._real_names.found(every)))

    def _players_in(self, name: str, text: str) -> Iterator[Leak]:
        secrets = self._secrets
        games_in = secrets.numbered_in if name.endswith(_TEXT) else secrets.named_in
        if any(secrets.mask(key).may_find(text) for key in games_in(text)):
            for passage in finished_text.passages(name, text, games_in):
                for key in games_in(passage):
                    leaks = (Leak(player, key) for player in secrets.mask(key).found(passage))
                    yield from (leak for leak in leaks if not self._is_printed_anyway(leak))

    def _is_foreign(self, address: str) -> bool:
        """A player's address is made from his public name, and a zine's is checked once."""
        return {"players", *self._desk.zines}.isdisjoint(re.split("[/#]", address))

    def _in_pdf(self, name: str, pdf: bytes, place: Place) -> list[Leak]:
        with naming(name, "unreadable", place):
            return [leak for page in _page_texts(pdf) for leak in self._leaks(page)]

    def _in_kept_words(self, scan: str) -> list[Leak]:
        pages = (kept_words(self._folder, scan) if self else None) or ()
        # Tesseract may read a table column by column, so all that is on a page counts as together.
        texts = {(p.number, " ".join(text.split())) for p in pages for text in (p.text, p.joined)}
        texts.update((p.number, p.text) for p in pages)  # A roster has a name on each line.
        return [one._replace(page=n) for n, text in sorted(texts) for one in self._leaks(text)]

    def _is_printed_anyway(self, leak: Leak) -> bool:
        """Once the editor lets an issue's words pass, they pass in whatever is made from them."""
        files = self._files_that_may_name_players()
        for issue in self._desk.issues:
            if issue.ref not in self._in_prose and not files.isdisjoint(issue.sources):
                self._edition_of(issue)
        return (leak.game, surname(leak.name)) in self._waived

    def _refuse(self, name: str, place: Place, leaks: Iterable[Leak]) -> None:
        errors = []
        for leak in dict.fromkeys(leaks):
            own = place
            if own == NOWHERE:
                own = self._naming(name) or self._holding(leak) or NOWHERE
            if not self._is_waived(leak.code, name, own):
                errors.append(self._error(name, own, leak))
        if errors:
            raise Refusal(*errors)

    def _is_waived(self, code: str, file: str, *places: Place) -> bool:
        waivers = (waiver for waiver in self._desk.waivers if waiver.code == code)
        if any(w.file == p.file and p.line in w.lines for w in waivers for p in places):
            return True
        return not {file, *(p.file for p in places)}.isdisjoint(self._desk.settings.publish_anyway)

    def _error(self, what: str, place: Place, leak: Leak) -> Problem:
        where = f"Page {leak.page} of {what}" if leak.page else what
        if leak.game:
            game = self._secrets.games[leak.game].id
            said = f"{where} names {leak.name} beside {game}, whose players are secret."
            advice = "Take out the name or the game."
        else:
            said = f"{where} has {leak.name}, who goes by a pseudonym."
            advice = "Take the name out, or cover it."
        if leak.page:
            advice = "Cover the name in the PDF: mending its words would leave it on the page."
        drafts = (issue for issue in self._desk.issues if issue.released is None)
        if place.file == VARIANTS_FILE or any(place.file in issue.sources for issue in drafts):
            remedy = Phrase.of(do("set", "waive", f"[{leak.code}]"))
            if place.file in self._desk.included:
                remedy += Phrase.of(" in its section at ", self._desk.included[place.file])
        else:
            file = what if what in self._desk.files or not place.file else place.file
            remedy = Phrase("list {} under {publish_anyway} in {}").format(
                file, FileName(DESK_FILE)
            )
        return error(
            leak.code,
            place,
            f"{said} {advice} If it gives nothing away, " + remedy + ".",
            leak.game,
        )

    def _lines(self, files: Iterable[str]) -> Iterator[tuple[Place, str]]:
        for file in files:
            for n, line in enumerate(self._desk.texts.get(file, "").split("\n"), 1):
                yield Place(file, n), line

    def _naming(self, file: str) -> Place | None:
        if file not in self._desk.files:
            return None
        folder, name = posixpath.split(file)
        others = (one for one in self._desk.texts if one != DESK_FILE)
        nearest_first = sorted(others, key=lambda one: posixpath.dirname(one) != folder)
        named = re.compile(rf"(?<![\w.-]){re.escape(name)}")
        lines = self._lines(nearest_first)
        return next((place for place, line in lines if named.search(line)), Place(file))

    def _holding(self, leak: Leak) -> Place | None:
        """Returns the line from which a made file is likely to have a secret."""
        name = Mask({leak.name: ""})
        for place, line in self._lines(self._desk.texts):
            is_its_entry = "number" in line or place.file == PEOPLE_FILE
            is_beside = not leak.game or leak.game in self._secrets.numbered_in(line)
            if is_beside and not is_its_entry and name.found(f"{line}|{spelt_out(line)}"):
                return place
        return None

    def _line_of(self, issue: Issue, section: Place, paragraph: str, name: str) -> Place:
        """Returns the line with a name that is most like a paragraph, from its section on."""
        words, last_word = set(re.findall(r"\w+", paragraph)), name.split()[-1]
        later = [one.place.line for one in issue.sections if one.place.line > section.line]
        is_front = section == issue.place
        own_lines = range(section.line, min(later) if later and not is_front else sys.maxsize)
        likeness = {}
        for place, line in self._lines([*issue.sources, zine_file(issue.ref.zine)]):
            if last_word in line and (place.file != section.file or place.line in own_lines):
                its_words = set(re.findall(r"\w+", line))
                likeness[place.file, place.line] = len(its_words & words) / len(its_words | words)
        return Place(*max(likeness, key=likeness.__getitem__)) if likeness else section


@kept_by_content
def _page_texts(pdf: bytes) -> list[str]:
    """A link's address does not show, but it goes out with its page."""
    from zinepress.files.media.pdfium import page_links, page_texts

    pages = zip(page_texts(pdf), page_links(pdf), strict=True)
    return ["\n".join([text, *(spelt_out(one.address) for one in links)]) for text, links in pages]
