// A slide's countdown, and what it says at zero.
import QtQuick

Scene {
    id: clock

    readonly property bool over: Show.time >= model.ends

    Plate {
        kind: "stake"
        wanted: clock.model.plated
    }
    Words {
        anchors.fill: parent
        anchors.margins: clock.model.plated ? 12 : 0
        size: clock.over ? Math.min(height, 130) : height
        face: clock.over ? "title" : "figures"
        text: clock.over ? clock.model.over : Show.clockFace(clock.model.ends - Show.time)
        emphasis: "hero"
    }
}
