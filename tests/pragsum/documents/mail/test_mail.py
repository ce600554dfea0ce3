from email.message import EmailMessage

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pragsum.documents.reading import parse_entries
from pragsum.errors import UnreadableError
from tests.support.prose import read

OWN = "The pumps will ship on Friday."


def mail(body, number=1, subject="Pumps", answers=None, sender="Ann Lee", **options):
    message = EmailMessage()
    message["From"], message["Subject"] = f"{sender} <ann@works.example>", subject
    message["Date"], message["Message-ID"] = f"{number} Mar 2024 09:00 +0100", f"<{number}@works>"
    if answers:
        message["In-Reply-To"] = f"<{answers}@works>"
    message.set_content(body, **options)
    return message


def said(message):
    [entry] = parse_entries(bytes(message), ".eml")
    return [block.text for block in entry.document.blocks if block.kind != "heading"]


def mailbox(*messages):
    return b"".join(
        b"From ann Fri Mar  1 09:00:00 2024\n" + bytes(each) + b"\n" for each in messages
    )


@pytest.mark.parametrize(
    "frame",
    [
        "Hi Bob,\n\n{}\n\nBest regards,\nAnn Lee\nHead of Sales\n+44 113 496 0000",
        "{}\n-- \nAnn, who sells the best pumps in the north.",
        "{}\n\nAnn\n\nThis email is confidential and meant for you alone.",
        "{}\n\nAnn Lee | Sales | ann@works.example\nMill Lane 4",
        "{}\n\nSent from my phone",
        "{}\n\nOn Thu, 29 Feb 2024 at 10:02, Bob Roe <bob@works.example>\nwrote:\n> When?\n> Bob",
        "Bob wrote:\n> When do they ship?\n\n{}\n\n> Thanks",
        "{}\n\n-----Original Message-----\nFrom: Bob\nSent: Thursday\n\nWhen do they ship?",
        "{}\n\n________________\nFrom: Bob\nSent: Thursday\nTo: Ann\nSubject: Pumps\n\nWhen?",
        "Hallo Bob,\n{}\nViele Grüße\nAnn\n\nAm 29.02.2024 um 10:02 schrieb Bob:\n> Wann?",
        "Bonjour,\n{}\nCordialement,\nAnn\n\nLe 29 févr. 2024, Bob a écrit :\n> Quand ?",
        "{}\nCordiali saluti\n\nDa: Bob\nInviato: giovedì\nOggetto: Pompe\n\nQuando partono?",
        "Hola:\n{}\nUn saludo,\nAnn\n\nEl 29/2/24 a las 10:02, Bob escribió:\n> ¿Cuándo?",
        "{}\nΜε εκτίμηση,\nAnn\n\nΣτις 29 Φεβ 2024, ο Bob έγραψε:\n> Πότε;",
    ],
)
def test_a_message_is_its_own_words_without_greeting_quotation_or_signature(frame):
    assert said(mail(frame.format(OWN))) == [OWN]


def test_what_only_looks_like_a_frame_stays():
    lines = ["Thanks!", "The auditor wrote:", OWN, "Thank you.", "We will also send the valves."]
    assert said(mail("\n".join([*lines, "Regards", "Ann", "P.S. Bring boots."]))) == [
        *lines,
        "P.S. Bring boots.",
    ]


def test_wrapped_lines_are_joined_in_any_encoding_and_attachments_left_out():
    text = "Die Lieferung der großen Pumpen für das neue Werk erfolgt am kommenden\nFreitag."
    for options in ({"charset": "latin-1", "cte": "8bit"}, {"cte": "base64"}):
        message = mail(text, subject="Re: Größe", sender="Jörg Maß", **options)
        message.add_attachment("Not this.", filename="notes.txt")
        [entry] = parse_entries(bytes(message).replace(b"\n", b"\r\n"), ".EML")
        assert entry.document.text == "Größe\nJörg Maß, 2024-03-01\n" + text.replace("\n", " ")


def test_html_mail_needs_no_closing_tags_and_keeps_its_words_apart():
    page = (
        '<html xmlns="x"><body><table><tr><th>Ships</th><th>on Friday.</th></tr></table>'
        f"<h5>All is well.</h5>{OWN}"
    )
    assert said(mail(page, subtype="html")) == ["Ships on Friday.", "All is well.", OWN]


def test_html_mail_loses_its_quotation_and_a_forward_keeps_what_it_forwards():
    page = f"<style>p {{}}</style><p>{OWN}</p><div>On 1 Mar 2024, Bob wrote:</div><blockquote>When?"
    assert said(mail(page, subtype="html")) == [OWN]
    forward = f"See below.\n\n---- Forwarded message ----\nFrom: Bob\nDate: Monday\n\n{OWN}"
    assert said(mail(forward, subject="Fwd: Pumps")) == ["See below.", OWN]


def test_a_mailbox_gives_its_threads_in_order_under_keys_that_later_mail_leaves_alone():
    first, other = mail("When do they ship?"), mail("Lunch is at noon.", 2, "Lunch")
    reply = mail(f"{OWN}\nFrom Leeds at 9:00, that is.", 3, "Dates", answers=1, sender="Bob")
    loose, empty = mail("That suits us.", 4, "AW: Lunch"), mail("> old", 5, "Nothing")
    before = [entry.key for entry in parse_entries(mailbox(first, other), ".mbox")]
    pumps, lunch, bad = parse_entries(mailbox(loose, reply, empty, other, first, first), ".mbox")
    assert [pumps.key, lunch.key] == before
    assert pumps.document.text.split("\n") == [
        *("Pumps", "Ann Lee, 2024-03-01", "When do they ship?"),
        *("Bob, 2024-03-03", OWN, "From Leeds at 9:00, that is."),
    ]
    assert lunch.document.text.endswith("That suits us.")
    assert "no text of its own" in str(bad.document)


def test_a_pasted_thread_with_the_latest_first_is_put_in_order():
    text = f"From: Ann\nSent: Friday\nSubject: RE: Pumps\n\n{OWN}\n\n-----Original Message-----\n"
    text += "From: Bob\nSent: Thursday\nSubject: Pumps\n\nWhen do they ship?"
    assert read(text).text == f"Pumps\nBob\nWhen do they ship?\nAnn\n{OWN}"


SCRAPS = [
    *(
        b"From a 1:00\n",
        b"From: ",
        b"Date: ",
        b"Subject: ",
        b"=?x?q?=FF?=",
        b"=?utf-8?b?/w?=",
        b"\n",
    ),
    *(
        b"\n\n",
        b"Content-Type: ",
        b"multipart/mixed; boundary=b\n",
        b"--b\n",
        b"text/html\n",
        b"<p",
    ),
    *(
        b"text/plain; charset=",
        b"idna",
        b"message/rfc822\n",
        b"1 Jan 0001 00:00 +9999",
        b"> ",
        b"x.",
    ),
]


@given(
    st.lists(st.sampled_from(SCRAPS) | st.binary(max_size=4)), st.sampled_from([".eml", ".mbox"])
)
def test_any_bytes_give_clean_blocks_or_a_plain_refusal(scraps, suffix):
    try:
        entries = parse_entries(b"".join(scraps), suffix)
    except UnreadableError as error:
        assert ";" in str(error)
        return
    for entry in entries:
        blocks = getattr(entry.document, "blocks", ())
        assert all(
            block.text and "\n" not in block.text and block.text.encode() for block in blocks
        )


def test_lines_that_only_look_like_a_separator_or_a_footer_stay_and_color_codes_go():
    lines = ["From now on we ship at 10:30.", "Note: not on Friday.", "Disclaimer forms are due."]
    first = mail("\n".join(["The test \x1b[32mpassed\x1b[0m.", *lines]))
    data = mailbox(first) + b"From ann@works.example\n" + bytes(mail(OWN, 2, answers=1))
    [entry] = parse_entries(data, ".mbox")
    texts = [block.text for block in entry.document.blocks if block.kind != "heading"]
    assert texts == ["The test passed.", *lines, OWN]


def test_the_senders_name_in_a_list_and_thanks_before_one_are_no_signature():
    lines = ["These are on call:", "Bob", "Ann", "Cy", OWN, "Thanks.", "1. Pack the pumps today"]
    assert said(mail("\n".join([*lines, "Ann"]))) == lines


@pytest.mark.parametrize(
    "subject", ["Grüße =?utf-8?q?aus_K=C3=B6ln?=", "=?latin-1?q?Gr=FC=DFe?= =?utf-8?q?_aus?= Köln"]
)
def test_a_header_may_mix_raw_and_encoded_words(subject):
    data = f'From: "=?utf-8?q?J=C3=B6rg?=" <j@works.example>\nSubject: {subject}\n\n{OWN}'
    [entry] = parse_entries(data.encode(), ".eml")
    assert entry.document.text == f"Grüße aus Köln\nJörg\n{OWN}"


@pytest.mark.parametrize(("delsp", "space"), [("; DelSp=Yes", " "), ("", "")])
def test_flowed_lines_are_joined_as_they_were_written(delsp, space):
    cut = " \n" if delsp else ""
    body = f"We paid £48,{cut}300 to {space}\nAcme.\n> An old {space}\n> offer.\n-- \nAnn\n"
    head = f"From: ann@works.example\nContent-Type: text/plain; format=flowed{delsp}\n\n"
    assert said((head + body).encode()) == ["We paid £48,300 to Acme."]


@pytest.mark.parametrize("charset", ["iso-8859-2", "utf-8", "cp852"])
def test_the_declared_code_page_is_used(charset):
    assert said(mail("Zysk spółki wzrósł.", charset=charset, cte="8bit")) == ["Zysk spółki wzrósł."]
