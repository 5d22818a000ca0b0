"""PNG, JPEG, GIF, WebP and TIFF pictures: read whole, then saved afresh from their pixels alone."""

import io
import warnings
from base64 import b64encode
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from PIL import ExifTags, Image, ImageChops, ImageCms, ImageFile, ImageOps, ImageSequence

from zinepress.files.media.faults import BadFile
from zinepress.files.media.memo import kept_by_content

MOST_PIXELS = 180_000_000
Image.MAX_IMAGE_PIXELS = None  # We apply our own limit, in our own words.
warnings.filterwarnings("ignore", module=r"PIL\.Tiff")  # Of faults in metadata, which we drop.

# The most pixels across and down. A page has room for about 7 by 9 inches.
_PHOTO = (1800, 2250)
_SCANNED_LINES = (2400, 3000)
_DRAWN_LINES = (4200, 5400)

_SMALL_FILE = 300_000
_UNSEEN_STRETCH, _MOST_STRETCH = 0.01, 4.5
_ON_ITS_SIDE = (5, 6, 7, 8)
_MOSTLY = 0.7
_PAPER_WHITE = 208
_SUBFILE_TYPE, _IS_PREVIEW = 254, 1
_COARSEST_SCAN, _USUAL_INCHES = 90, 8.5
_END_OF_JPEG = b"\xff\xd9"


@contextmanager
def _opened(data: bytes, *, is_paged: bool = False) -> Iterator[Image.Image]:
    ImageFile.LOAD_TRUNCATED_IMAGES = False  # Importing WeasyPrint turns it on.
    try:
        with Image.open(io.BytesIO(data), formats=("PNG", "JPEG", "GIF", "WEBP", "TIFF")) as image:
            _require_within_limit(image)
            if image.format == "JPEG" and _is_padded_out(data):
                raise EOFError
            if image.format == "TIFF" and not is_paged:
                _require_one_page(image)
            yield image
    except (OSError, SyntaxError, ValueError, EOFError, IndexError, TypeError, UserWarning):
        raise BadFile("is cut short or damaged. Copy it in again, or save it afresh.") from None


def _require_within_limit(image: Image.Image) -> None:
    if image.width * image.height > MOST_PIXELS:
        raise BadFile(
            f"is {image.width:,} by {image.height:,} pixels, and a picture may have "
            f"{MOST_PIXELS:,} in all. Save it smaller: 4,000 across is plenty."
        )


def _pages(tiff: Image.Image) -> Iterator[Image.Image]:
    frames = ImageSequence.Iterator(tiff)
    return (frame for frame in frames if not frame.getexif().get(_SUBFILE_TYPE, 0) & _IS_PREVIEW)


def as_pdf(tiff: bytes) -> bytes:
    """Returns a scanner's pages upright and at their own size, without its metadata."""
    from pypdf import PdfWriter

    writer, whole = PdfWriter(), io.BytesIO()
    with _opened(tiff, is_paged=True) as image, warnings.catch_warnings():
        # Pillow only warns of a file that is cut short, and leaves out its last pages.
        warnings.filterwarnings("error", "Corrupt EXIF|Truncated File")
        for frame in _pages(image):
            _require_within_limit(frame)
            across, stretch = float(frame.info.get("dpi", (0,))[0]), _stretch(frame)
            page, one = ImageOps.exif_transpose(frame), io.BytesIO()
            if not across >= _COARSEST_SCAN:
                across = min(page.width, page.height * stretch) / _USUAL_INCHES
            page = page if page.mode == "1" else _bare_pixels(page)
            quality = {} if page.mode == "1" else {"quality": 85}
            page.save(one, "PDF", dpi=(across, across / stretch), **quality)
            writer.append(one)
    writer.write(whole)
    return whole.getvalue()


def _require_one_page(tiff: Image.Image) -> None:
    pages = sum(1 for _ in _pages(tiff))
    tiff.seek(0)
    if pages > 1:
        raise BadFile(
            f"has {pages} pages, and a picture has one. "
            "Save the page that you want as a file of its own."
        )


def _is_padded_out(jpeg: bytes) -> bool:
    """Tells whether a failed copy left zeros for the rest, which would be read as pixels."""
    written = jpeg.rstrip(b"\0")
    return len(jpeg) - len(written) > 1024 and not written.endswith(_END_OF_JPEG)


@kept_by_content
def check(data: bytes) -> None:
    with _opened(data) as image:
        image.draft(None, (1, 1))
        for frame in ImageSequence.Iterator(image) if _is_animated(image) else [image]:
            frame.load()


@kept_by_content
def public_copy(data: bytes) -> tuple[bytes, str]:
    """Returns the picture upright, scaled to the page and without metadata, and its suffix."""
    with _opened(data) as original:
        if _is_animated(original):
            return _animation(original), ".gif"
        was_jpeg = original.format in ("JPEG", "MPO")
        stretch = _stretch(original)
        original.draft(None, (max(_SCANNED_LINES),) * 2)
        original.load()
        with suppress(SyntaxError, ValueError, TypeError):  # Damaged metadata harms no pixel.
            ImageOps.exif_transpose(original, in_place=True)
        image = _bare_pixels(original)
        is_drawn = original.mode in ("1", "P") or _is_mostly_flat(image)
    if abs(stretch - 1) > _UNSEEN_STRETCH:
        image = _with_square_pixels(image, stretch)
    is_lossless = not was_jpeg and (is_drawn or len(data) <= _SMALL_FILE)
    has_lines = is_drawn or _is_mostly_paper(image)
    if is_lossless:
        image.thumbnail(_DRAWN_LINES, Image.Resampling.LANCZOS)
    else:
        image.thumbnail(_SCANNED_LINES if has_lines else _PHOTO, Image.Resampling.LANCZOS)
    stream = io.BytesIO()
    if is_lossless or image.mode == "RGBA":
        image.save(stream, "PNG")
        return stream.getvalue(), ".png"
    # Colour at half resolution, as is usual, would blur a thin red border.
    image.save(stream, "JPEG", quality=85, subsampling="4:4:4" if has_lines else "4:2:0")
    return stream.getvalue(), ".jpg"


def _stretch(image: Image.Image) -> float:
    """Returns how many times deeper than wide a pixel is when upright: about 2 in a fax."""
    densities = (image.info.get(key) for key in ("dpi", "resolution", "aspect", "jfif_density"))
    try:
        across, down = next(filter(None, densities), (1, 1))
        stretch = float(across) / float(down)
        if stretch != 1 and image.getexif().get(ExifTags.Base.Orientation) in _ON_ITS_SIDE:
            stretch = 1 / stretch
    except (SyntaxError, ValueError, TypeError, ZeroDivisionError):
        return 1
    # No scanner gives more than this, so the figures are wrong.
    return stretch if 1 / _MOST_STRETCH <= stretch <= _MOST_STRETCH else 1


def _with_square_pixels(image: Image.Image, stretch: float) -> Image.Image:
    width, height = image.width / min(stretch, 1), image.height * max(stretch, 1)
    scale = min(1, _DRAWN_LINES[0] / width, _DRAWN_LINES[1] / height)
    size = (max(1, round(width * scale)), max(1, round(height * scale)))
    return image.resize(size, Image.Resampling.LANCZOS)


def data_address(data: bytes, suffix: str) -> str:
    return (
        f"data:image/{'jpeg' if suffix == '.jpg' else suffix[1:]};base64,{b64encode(data).decode()}"
    )


def saved_page(page: Image.Image) -> bytes:
    """Returns a page that we drew, with all its pixels: as PNG, or as JPEG if it is grainy."""
    grey, stream = page.convert("L"), io.BytesIO()
    image = page if ImageChops.difference(page, grey.convert(page.mode)).getbbox() else grey
    if _is_mostly_flat(image):
        image.save(stream, "PNG", compress_level=1)
    else:
        image.save(stream, "JPEG", quality=85)
    return stream.getvalue()


def _is_animated(image: Image.Image) -> bool:
    # A phone's JPEG or a TIFF may hold a second frame, but that is a preview or a depth map.
    return image.format not in ("MPO", "TIFF") and getattr(image, "is_animated", False)


def _animation(image: Image.Image) -> bytes:
    frames, durations = [], []
    for frame in ImageSequence.Iterator(image):
        frames.append(_bare_pixels(frame))
        frames[-1].thumbnail(_PHOTO)
        durations.append(frame.info.get("duration", 100))
    looping = {"loop": image.info["loop"]} if "loop" in image.info else {}
    first, *rest = frames
    stream = io.BytesIO()
    first.save(
        stream, "GIF", save_all=True, append_images=rest, duration=durations, disposal=2, **looping
    )
    return stream.getvalue()


def _bare_pixels(image: Image.Image) -> Image.Image:
    """Returns a copy in 8-bit grey, sRGB or sRGB with alpha, which holds nothing else."""
    profile = image.info.get("icc_profile")
    if image.mode.startswith("I"):
        # Converting alone would turn all but the darkest of 65,536 greys to white.
        image = image.convert("I").point(lambda grey: grey / 257).convert("L")
    if image.has_transparency_data:
        image = image.convert("RGBA")
        if image.getchannel("A").getextrema() == (255, 255):
            image = image.convert("RGB")
    mode = {"1": "L", "L": "L", "RGBA": "RGBA"}.get(image.mode, "RGB")
    if profile and mode != "L":
        # Viewers too pass over a profile that is damaged or does not fit the picture.
        with suppress(ImageCms.PyCMSError):
            srgb = ImageCms.createProfile("sRGB")
            by_profile = ImageCms.profileToProfile(
                image, io.BytesIO(profile), srgb, outputMode=mode
            )
            image = by_profile or image
    image = image.convert(mode)
    if mode == "RGBA":
        # What was rubbed out keeps its colours, though they are no longer shown.
        image.paste((255, 255, 255, 0), mask=image.getchannel("A").point([255] + [0] * 255))
    image.info = {}
    return image


def _sample(image: Image.Image) -> Image.Image:
    return image.resize((400, 400), Image.Resampling.NEAREST).convert("L")


def _is_mostly_flat(image: Image.Image) -> bool:
    """Tells whether most pixels equal their neighbours, as in a map drawn on a computer."""
    sample = _sample(image)
    steps = ImageChops.difference(sample, ImageChops.offset(sample, 1, 1)).histogram()
    return steps[0] >= _MOSTLY * sum(steps)


def _is_mostly_paper(image: Image.Image) -> bool:
    """Tells whether most pixels are nearly white, as in a scan of a map drawn in ink."""
    greys = _sample(image).histogram()
    return sum(greys[_PAPER_WHITE:]) >= _MOSTLY * sum(greys)
