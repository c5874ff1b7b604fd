// One line: who buzzed, what is happening, or the correct response.
import QtQuick

Scene {
    id: strap

    readonly property string kind: model.kind

    entrance: 0.3
    // A buzz must be on the very first frame.
    strength: kind === "name" ? 1 : phase(0, 0.2)

    transform: Translate {
        y: strap.kind === "name" ? 0 : Math.round(20 * (1 - strap.phase(0, 0.3)))
    }

    Plate {
        kind: strap.kind === "name" ? "lit" : "solid"
        colour: "paper"
        wanted: strap.kind !== "caption"
    }
    Badge {
        x: 16
        y: 14
        width: parent.height - 28
        name: strap.model.badge
    }
    Words {
        anchors.fill: parent
        anchors.margins: 6
        anchors.leftMargin: strap.model.badge ? 86 : 24
        anchors.rightMargin: anchors.leftMargin
        size: strap.kind === "caption" ? 48 : 62
        face: strap.kind === "name" ? "title" : "text"
        text: strap.model.text
        colour: strap.kind === "caption" ? "accent" : "ink"
        emphasis: "raised"
    }
}
