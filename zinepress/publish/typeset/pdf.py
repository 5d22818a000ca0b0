"""WeasyPrint, as it is run inside a PDF worker's process."""

import contextlib
import ctypes
import gc
import io
import logging
import os
import signal
import sys
import tempfile
import threading
from collections.abc import Mapping
from functools import cache, partial
from hashlib import sha256
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

from zinepress.files import fonts
from zinepress.model.problems import Refusal, refusal
from zinepress.publish.typeset.pdf_jobs import Job, NoPango, Pdf

# Relative addresses need a base. Nothing is ever asked of this one.
_BASE = "https://zinepress.invalid/"
_TYPES = {"svg": "image/svg+xml", "css": "text/css"}


def get_ready() -> None:
    """Prepares a new worker: gives it our fonts alone and no locale, and loads WeasyPrint."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    for name in [name for name in os.environ if name.startswith(("LC_", "LANG", "PANGO_", "FC_"))]:
        del os.environ[name]
    configuration = _for_fontconfig(fonts.FOLDER / "fonts.conf")
    os.environ.update(FONTCONFIG_FILE=configuration, SOURCE_DATE_EPOCH="0")
    # WeasyPrint puts a theme's own fonts there.
    tempfile.tempdir = _for_fontconfig(Path(tempfile.gettempdir()))
    _make_font_cache()
    if sys.platform == "linux":
        # WeasyPrint tries each library by its Windows names first, and for each one cffi would
        # run gcc and ld in vain. A worker needs no other program.
        os.environ["PATH"] = ""
    conda_libraries = Path(sys.base_prefix, "Library", "bin")
    if sys.platform == "win32" and conda_libraries.is_dir():
        # By itself WeasyPrint looks only where MSYS2 and GTK put Pango.
        os.environ.setdefault("WEASYPRINT_DLL_DIRECTORIES", str(conda_libraries))
    gc.disable()
    with contextlib.suppress(Refusal):
        _shared_fonts()
    gc.freeze()


def _for_fontconfig(path: Path) -> str:
    """On Windows it reads Łukasz as Lukasz, so there it is given the short, ASCII name."""
    if sys.platform == "win32" and not str(path).isascii():
        short = ctypes.create_unicode_buffer(32768)
        if ctypes.windll.kernel32.GetShortPathNameW(str(path), short, len(short)):
            return short.value
    return str(path)


def _make_font_cache() -> None:
    """Makes Fontconfig's cache folder, since it complains aloud if it fails to."""
    for home in (os.environ.get("XDG_CACHE_HOME") or "~/.cache", tempfile.gettempdir()):
        with contextlib.suppress(OSError, RuntimeError):
            (Path(home).expanduser() / "zinepress").mkdir(parents=True, exist_ok=True)
            os.environ["XDG_CACHE_HOME"] = _for_fontconfig(Path(home).expanduser())
            return


@cache
def _weasyprint() -> Any:
    try:
        with contextlib.redirect_stdout(io.StringIO()):
            import weasyprint
    except OSError:
        raise NoPango from None
    # Fontconfig would carry on with the system's fonts, and every line would break elsewhere.
    if _font_files(weasyprint.text.ffi) != {font.name for font in fonts.FOLDER.glob("*.ttf")}:
        message = (
            f"No PDF was made, for the fonts in {fonts.FOLDER} could not be loaded. Install "
            "zinepress again, in a folder whose whole path has only unaccented letters."
        )
        raise refusal("pdf-failed", message)
    return weasyprint


def _font_files(libraries: Any) -> set[str]:
    """Returns the file name of each font that Fontconfig finds."""
    ffi, fontconfig = libraries.ffi, libraries.fontconfig
    configuration = ffi.gc(fontconfig.FcInitLoadConfigAndFonts(), fontconfig.FcConfigDestroy)
    found = fontconfig.FcConfigGetFonts(configuration, fontconfig.FcSetSystem)
    path, names = ffi.new("FcChar8 **"), set()
    for n in range(found.nfont):
        fontconfig.FcPatternGetString(found.fonts[n], b"file", 0, path)
        names.add(Path(ffi.string(path[0]).decode(errors="replace")).name)
    return names


@cache
def _shared_fonts() -> Any:
    """Returns the one font configuration for every page. With one each, fonts fill the memory."""
    return _weasyprint().text.fonts.FontConfiguration()


class _Log(logging.Handler):
    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self.errors: dict[str, None] = {}
        self.warnings: dict[str, None] = {}
        self.lacked_subsetter = False

    def emit(self, record: logging.LogRecord) -> None:
        message = record.getMessage().replace(_BASE, "")
        if message.startswith("Using fontTools instead of HarfBuzz-Subset"):
            self.lacked_subsetter = True
        elif message.startswith("Unknown image mode"):
            self.errors["a picture would be garbled, unless saved with 8 bits a colour"] = None
        else:
            (self.errors if record.levelno >= logging.ERROR else self.warnings)[message] = None


def _fetcher(files: Mapping[str, bytes], log: _Log) -> Any:
    urls = _weasyprint().urls

    class OwnFiles(urls.URLFetcher):  # type: ignore[name-defined,misc]
        def fetch(self, url: str, headers: object = None) -> Any:
            if url.startswith("data:"):
                return urls.URLFetcher(allowed_protocols={"data"}).fetch(url)
            name = unquote(urlsplit(url).path[1:]) if url.startswith(_BASE) else url
            if name not in files:
                log.errors[f"{name} is not one of the issue's or its theme's files"] = None
                raise LookupError("not fetched")
            kind = _TYPES.get(name.rpartition(".")[2], "application/octet-stream")
            return urls.URLFetcherResponse(url, files[name], {"Content-Type": kind})

    return OwnFiles()


def _brings_fonts(job: Job) -> bool:
    styled = (data for name, data in job.files.items() if name.lower().endswith((".svg", ".css")))
    return any(b"@font-face" in text.lower() for text in (job.html.encode(), *styled))


def make(job: Job) -> Pdf:
    weasyprint, log = _weasyprint(), _Log()
    # Only now, since these import WeasyPrint.
    from zinepress.publish.typeset.full_pages import with_full_pages
    from zinepress.publish.typeset.laid_out import finished_pages, first_overrun, section_areas

    options = {}
    supplied = (data for name, data in job.files.items() if name.lower().endswith(".pdf"))
    pdfs = {key: data for data in supplied if (key := sha256(data).hexdigest()) in job.html}
    if job.archival and not pdfs:  # Nobody can vouch that another's pages are PDF/A.
        # PDF/A forbids asking the reader's program to smooth a picture.
        unsmoothed = weasyprint.CSS(string="* { image-rendering: crisp-edges !important }")
        options = {"pdf_variant": "pdf/a-2b", "stylesheets": [unsmoothed]}
    weasyprint.LOGGER.addHandler(log)
    try:
        page = weasyprint.HTML(
            string=job.html, base_url=_BASE, url_fetcher=_fetcher(job.files, log)
        )
        # A theme's own fonts must not linger to stand in for another's missing glyphs.
        own_fonts = _brings_fonts(job)
        configuration = weasyprint.text.fonts.FontConfiguration() if own_fonts else _shared_fonts()
        render = partial(page.render, font_config=configuration, **options)
        document, thin_pages = with_full_pages(render, page.etree_element)
        overrun = first_overrun(document, page.etree_element)
        areas = tuple(section_areas(document, page.etree_element))
        data = document.write_pdf(**options)
        if pdfs and (kept := finished_pages(document)):
            from zinepress.files.media.finished_pages import with_pages_put_in

            wanted = {n: (list(pdfs).index(digest), its) for n, (digest, its) in kept.items()}
            data = with_pages_put_in(data, list(pdfs.values()), wanted)
    except Exception as fault:  # Odd pictures and CSS can break WeasyPrint in any way.
        message = f"WeasyPrint failed on this ({fault!r}). Check its pictures and its theme."
        raise refusal("pdf-failed", message) from None
    finally:
        weasyprint.LOGGER.removeHandler(log)
        # The collector is off for speed, so it runs once the PDF is on its way.
        threading.Timer(0.05, gc.collect).start()
    errors, warnings = tuple(log.errors), tuple(log.warnings)
    pages, slowly = len(document.pages), log.lacked_subsetter
    return Pdf(data, pages, job.digest(), errors, warnings, slowly, overrun, thin_pages, areas)
