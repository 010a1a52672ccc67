"""What is done to the English before the model reads it, and to the Hindi after."""

import random

import pytest

from translatish.translate.checks import credit, is_sound
from translatish.translate.figures import figures_agree, in_devanagari, in_digits, mended
from translatish.translate.grammar import polite, spoken_by
from translatish.translate.idioms import plainly
from translatish.translate.names import garbled
from translatish.translate.school import missed
from translatish.translate.spellings import is_word
from translatish.translate.spoken import fluent


def rows(text):
    """A line with no arrow must come through unchanged."""
    sides = [line.strip().split(" -> ") for line in text.strip().splitlines()]
    return pytest.mark.parametrize(("given", "wanted"), [(s[0], s[-1]) for s in sides])


@rows("""
    So, um, what we're gonna do is, uh, add salt. -> So, what we're going to do is add salt.
    Um, I, I think the the answer is ten. -> I think the answer is ten.
    We can, we can try the temp- temperature. -> We can try the temperature.
    I was - I went home. -> I went home.
    It's, like, really, you know, hard. -> It's, really hard.
    Um.
    He had had a very very long day in the ER.
    If you heat it, it melts.
    I like, and you know, the pre- and post-war years.
    The wire is 5 um wide, and she got a A in it.
    To err is human, uh-huh.
    It gets bigger and bigger and bigger every day.
""")
def test_speech_is_tidied(given, wanted):
    assert fluent(given) == wanted


@rows("""
    It rained cats and dogs. -> It rained heavily.
    She has spilled the beans. -> She has revealed the secret.
    Don't beat around the bush. -> Don't avoid the main point.
    He hit the books and is getting the hang of it. -> He studied and is learning it.
    That's a piece of cake. -> That's very easy.
    In a nutshell, they gave us a hand. -> In short, they helped us.
    I ate a piece of cake.
    The rocket flew over the moon and the stars.
    The spoon is in hot water.
    Press the button to ring a bell.
    The cat sat on the fence.
    The children are in the same boat as their teacher.
    Look at the figure out of the corner of your eye.
""")
def test_idioms_are_put_plainly(given, wanted):
    assert plainly(given) == wanted


@rows("""
    Fifty-six of the two hundred and five were thirteen. -> 56 of the 205 were 13.
    It was nineteen eighty-four. -> It was 1984.
    three point one four, and fifty-seven point zero five -> 3.14, and 57.05
    At one point two of them left.
    three thousand and twenty-one -> 3021
    One of the two hundred came at two thirty.
    the twenty-first of thirty, between one hundred and two hundred
    thirteen sixteenths of a hundred
""")
def test_numbers_are_put_in_digits(given, wanted):
    assert in_digits(given) == wanted


@pytest.mark.parametrize(
    ("source", "answer", "wanted"),
    [
        ("It costs $5 million.", "यह 5 मिलियन डॉलर का है।", "यह $5 मिलियन का है।"),
        ("₹12,50,000 at 8.75%", "८.७५ प्रतिशत पर 1,250,000 रुपये", "8.75% पर ₹12,50,000"),
        ("5 for $5", "5 के लिए 5 डॉलर", "5 के लिए $5"),
        ("It is -4 at 5:30.", "5: 30 पर माइनस 4 है।", "5:30 पर -4 है।"),
    ],
)
def test_figures_are_written_as_the_source_has_them(source, answer, wanted):
    assert mended(source, answer) == wanted
    assert figures_agree(source, wanted)


def test_no_changed_lost_or_added_figure_passes():
    dice = random.Random(0)
    for _ in range(300):
        a, b, c = (dice.choice(["", "$"]) + str(n) for n in dice.sample(range(13, 9999), 3))
        source = f"From {a} to {b}."
        assert figures_agree(source, mended(source, f"{b} तक {a} से"))
        for wrong in f"{a} से", f"{a} से {c}", f"{a} से {b} या {c}", f"{a} से {b}0":
            assert not figures_agree(source, mended(source, wrong))
    assert not figures_agree("5 million people", "5 लाख लोग")
    assert figures_agree("the 3rd of ten", "10 में से तीसरा")


def test_digits_inside_latin_words_stay():
    assert in_devanagari("H2O के 2.5 लीटर, 5वीं बार") == "H2O के २.५ लीटर, ५वीं बार"


def test_loops_and_scraps_are_unsound_and_a_lost_negation_is_doubted():
    english = "The marble floor of the old palace did not shine at all that day."
    good = "पुराने महल का संगमरमर का फर्श उस दिन बिल्कुल नहीं चमका।"
    assert is_sound(english, good)
    for bad in (
        "फर्श नहीं चमका।",
        good.replace("मर ", "मरमरमर "),
        good.replace("दिन", "दिन, दिन, दिन"),
    ):
        assert not is_sound(english, bad)
    assert credit(english, good.replace("नहीं", "खूब")) < 0.7 < credit(english, good)


@rows("""
    तुम कहाँ जा रहे हो? -> आप कहाँ जा रहे हैं?
    तुम्हारी किताब खोलो और यहाँ आओ। -> आपकी किताब खोलें और यहाँ आएं।
    क्या तुम मेरे साथ चलोगी? -> क्या आप मेरे साथ चलेंगी?
    तू क्या करता है? -> आप क्या करते हैं?
    मुझे कलम दो। -> मुझे कलम दें।
    कल बारिश होगी, चाहे कुछ भी हो।
    यह दवा रोगी के लिए उपयोगी है, और वह मेरा सहयोगी है।
    हिंदी में तेरह कहते हैं।
""")
def test_the_listener_is_addressed_with_respect(given, wanted):
    assert polite(given, "") == wanted


def test_two_is_not_taken_for_give():
    assert polite(hindi := "एक और एक दो।", "One and one, two.") == hindi


@rows("""
    मैं सोचता हूँ कि वह सो रहा है। -> मैं सोचती हूँ कि वह सो रहा है।
    मैं खाना बना रहा था। -> मैं खाना बना रही थी।
    मैं कल गया था और कल फिर जाऊँगा। -> मैं कल गई थी और कल फिर जाऊँगी।
    मैं नहीं जानता। -> मैं नहीं जानती।
    मैं जानता हूँ वह आया था। -> मैं जानती हूँ वह आया था।
    मैं थका हुआ हूँ। -> मैं थकी हुई हूँ।
    मैंने एक आम खाया था।
    मैं एक वक्ता हूँ।
    उसने कहा, "मैं आता हूँ।"
    वह गूंगा है।
""")
def test_first_person_verbs_follow_the_speaker(given, wanted):
    assert spoken_by(given, "female") == wanted
    assert spoken_by(wanted, "male") == given


def test_a_name_that_lost_a_sound_is_noticed():
    english = "Kulkarni met Nehru and Farhan in India with the Mughals."
    hindi = "कुकर्णी भारत में मुगल के साथ नेहरू और फारन से मिले।"
    assert [*garbled(english, hindi, is_word)] == ["Kulkarni", "Farhan"]
    assert not [*garbled(english, hindi.replace("कुक", "कुलक").replace("फारन", "फ़रहान"), is_word)]
    assert [*garbled("Ask Pasteur in India.", "भारत में भूतौर से पूछें।", is_word)] == ["Pasteur"]


@pytest.mark.parametrize(
    ("english", "hindi", "wanted"),
    [
        ("Find the roots of this equation.", "जड़ें", ["मूल"]),
        ("Find the roots of this tree.", "जड़ें", []),
        ("Find the roots of this equation.", "मूल", []),
        ("Copper mines lead to jobs, and solids don't matter.", "", []),
        ("She serves tea.", "", []),
        ("The frog ate a snail and a turtle.", "मेंढक, कछुए", ["मेंढक", "घोंघा"]),
    ],
)
def test_a_school_word_is_offered_only_in_its_sense(english, hindi, wanted):
    assert [term.wanted for term in missed(english, hindi)] == wanted
