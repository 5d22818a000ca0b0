import gc

from pypdfium2.internal import bases

from tests.files.media.test_covered import address, box, heading, made, public
from zinepress.files.media import pdfium
from zinepress.publish.pdfs.booklet import impose
from zinepress.publish.typeset.page_sizes import PAPERS


def test_nothing_is_left_for_the_garbage_collector_to_close_in_another_thread(monkeypatch):
    gc.collect()
    closings, close = [], bases._close_template

    def noting(info, owner):
        closings.append((info.state.name, pdfium._LOCK._is_owned()))
        close(info, owner)

    monkeypatch.setattr(bases, "_close_template", noting)
    pdf = made([heading, address, box(0.5)], [heading], [address])
    impose(public(pdf), PAPERS["letter"], "Zed", pdf)
    pdfium.page_picture(pdf, 0, 1)
    pdfium.page_fillings(pdf, 0, 0.05)
    assert pdfium.page_texts(pdf)[2] == "14 Secret Street"
    gc.collect()
    assert set(closings) == {("EXPLICIT", True)}
