// A question's picture or video over the whole frame.
import QtQuick

Scene {
    id: scene

    entrance: 0.3
    exit: 0.2
    strength: phase(0, entrance)

    Rectangle {
        anchors.fill: parent
        color: "black"
    }

    Photo {
        anchors.fill: parent
        margin: 0
        path: scene.model.path
        frame: scene.model.kind === "video" && !scene.leaving ? Show.videoFrame : 0
    }
}
