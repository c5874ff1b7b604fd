// Covers the game before the show and during a break.
import QtQuick

Scene {
    id: slide

    readonly property bool counting: model.ends !== null

    entrance: 0.8
    strength: phase(0, 0.6)

    Plate {
        kind: "sign"
    }
    Photo {
        x: 300
        y: 120
        width: parent.width - 600
        height: slide.model.logo ? 180 : 0
        path: slide.model.logo
    }
    Words {
        x: 240
        y: slide.model.logo ? 310 : 130
        width: parent.width - 480
        height: caption.y - y - 10
        size: slide.counting ? 190 : 270
        text: slide.model.title
        colour: "accent"
        emphasis: "hero"
    }
    Words {
        id: caption
        x: 300
        y: parent.height - (slide.counting ? 400 : 230)
        width: parent.width - 600
        height: 80
        size: 64
        face: "label"
        text: slide.model.caption
        emphasis: "raised"
    }
    Words {
        x: 400
        y: caption.y + 86
        width: parent.width - 800
        height: slide.counting ? 200 : 0
        face: "figures"
        text: slide.counting ? Show.clockFace(slide.model.ends - Show.time) : ""
        emphasis: "hero"
    }
}
