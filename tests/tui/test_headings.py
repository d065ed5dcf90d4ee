from kc_tui.panels.heatmap import short_headings


def test_topics_with_the_same_first_and_last_word_get_different_headings():
    topics = ["using methods and objects", "using objects", "working with strings", "printing"]
    assert short_headings([topic.split() for topic in topics]) == [
        ("methods", "objects"),
        ("using", "objects"),
        ("working", "strings"),
        ("", "printing"),
    ]
