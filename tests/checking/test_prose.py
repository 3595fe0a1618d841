from arcade_dojo.checking.prose import prose


def test_backticks_become_code_and_a_students_tags_stay_text():
    assert (
        prose("Is `a < b` <b>true</b>?")
        == '<p>Is <code translate="no">a &lt; b</code> &lt;b&gt;true&lt;/b&gt;?</p>'
    )


def test_laid_out_text_keeps_its_lines():
    assert prose("f()\n  returned  <x>") == '<pre translate="no">f()\n  returned  &lt;x&gt;</pre>'
