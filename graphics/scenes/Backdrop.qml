// The set. Its lights change colour for the big moments.
import QtQuick

Scene {
    id: backdrop

    strength: 1
    entrance: 0

    Tween {
        id: warmth
        to: backdrop.model.festive ? 1 : 0
        seconds: 0.4
        linear: true
    }
    Art {
        anchors.fill: parent
        visible: warmth.value < 1
        request: ({
                "type": "backdrop",
                "festive": false
            })
    }
    Art {
        anchors.fill: parent
        opacity: warmth.value
        visible: opacity > 0
        wanted: Show.paintsAhead || opacity > 0
        request: ({
                "type": "backdrop",
                "festive": true
            })
    }
}
