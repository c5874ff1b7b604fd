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
