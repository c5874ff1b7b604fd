// The frame, as picture.py drives it.
import QtQuick

Item {
    id: picture

    readonly property list<string> slots: ["backdrop", "board", "ladder", "rail", "main", "picture", "feature", "strap", "scores", "helpers", "timer", "logo", "mark"]
    readonly property bool moving: Show.moving
    property int videoFrame
    property string animated

    function applyStyle(json: string): void {
        slots.forEach((name, index) => (stack.itemAt(index) as Slot).clear());
        Object.assign(Show, JSON.parse(json));
    }

    function show(json: string): void {
        const changes = JSON.parse(json);
        for (const name in changes)
            (stack.itemAt(slots.indexOf(name)) as Slot).showing = changes[name];
    }

    function advance(seconds: real, now: real): void {
        Show.time = now;
        if (seconds > 0)
            Show.step(seconds);
    }

    width: 1920
    height: 1080
    transformOrigin: Item.TopLeft
    clip: true
    onAnimatedChanged: Show.animated = animated
    onVideoFrameChanged: Show.videoFrame = videoFrame

    Repeater {
        id: stack
        model: picture.slots.length

        Slot {}
    }
}
