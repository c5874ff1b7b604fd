def test_the_producer_sees_the_music_fades_it_and_sets_its_level(seat, live):
    producer = seat("producer", live(music={}).play("until pick"))
    panel = producer.console.overview.music
    producer.wait(lambda: panel.isVisible() and panel.now_playing.lines == ("Questions", "Not being played"))
    assert producer.click("Fade all", panel) == ("fade-all",)
    assert panel.now_playing.lines == ("Faded out", "Questions")
    slider = panel.sliders["music"]
    assert producer.does(slider.triggerAction, slider.SliderAction.SliderPageStepSub) == ("level", "music", "75")
    assert "Music level: 75" in [action.label for action in producer.console.operator.view.actions]
    assert producer.key("Ctrl+D") == ("fade-in",)


def test_the_music_can_be_faded_while_a_form_is_being_typed_in(seat, live):
    scorekeeper = seat("scorekeeper", live(music={}).play("until pick"))
    entry = scorekeeper.console.form.entry
    scorekeeper.press("/")
    scorekeeper.wait(entry.hasFocus)
    scorekeeper.press("adj")
    assert (scorekeeper.key("Ctrl+D"), entry.text()) == (("fade-all",), "adj")
