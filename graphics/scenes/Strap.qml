// One line: what is happening, or the correct response.
import QtQuick

Scene {
    id: strap

    readonly property string kind: model.kind

    entrance: 0.3

    transform: Translate {
        y: Math.round(20 * (1 - strap.phase(0, 0.3)))
    }

    Plate {
        kind: "solid"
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
        face: "text"
        text: strap.model.text
        colour: strap.kind === "caption" ? "accent" : "ink"
        emphasis: "raised"
    }
}
