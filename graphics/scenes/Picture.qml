// The frame, as picture.py drives it.
import QtQuick

Item {
    id: picture

    readonly property list<string> slots: ["backdrop", "board", "ladder", "rail", "main", "picture", "feature", "strap", "scores", "helpers", "invitation", "crowd", "timer", "logo", "mark"]
    readonly property bool moving: Show.moving
    property int videoFrame
    property string animated
    property bool prepares

    signal postponed

    function compile(json: string): void {
        JSON.parse(json).forEach(Scenes.component);
    }

    function applyStyle(json: string): void {
        slots.forEach((name, index) => (stack.itemAt(index) as Slot).clear());
        Object.assign(Show, JSON.parse(json));
    }

    function show(json: string): void {
        const changes = JSON.parse(json);
        for (const name in changes)
            (stack.itemAt(slots.indexOf(name)) as Slot).showing = changes[name];
    }

    // Calls one of OffAir's functions.
    function offAir(json: string): string {
        const [name, parameters] = JSON.parse(json);
        return JSON.stringify(OffAir[name](...parameters) ?? null);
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
    onPreparesChanged: {
        OffAir.active = prepares;
        OffAir.holder = holder;
        OffAir.postponed.connect(postponed);
    }
    onAnimatedChanged: Show.animated = animated
    onVideoFrameChanged: Show.videoFrame = videoFrame

    Item {
        id: holder
        visible: false
    }
    Repeater {
        id: stack
        model: picture.slots.length

        Slot {}
    }
}
