import QtQuick

Item {
    id: face

    required property var entry
    required property int unit
    required property bool lit
    required property real amount
    readonly property string colour: lit ? "ink" : "on-pod"
    readonly property int split: Math.round(height * 0.4)

    anchors.fill: parent

    Plate {
        kind: face.lit ? "lit" : "pod"
        variant: face.lit ? 0 : face.entry.seat
    }
    Words {
        x: 3 * face.unit
        y: Math.round(face.height * 0.08)
        width: parent.width - 2 * x
        height: face.split - y
        text: face.entry.name
        colour: face.colour
    }
    Rectangle {
        x: 2 * face.unit
        y: face.split + 1
        width: parent.width - 2 * x
        height: face.entry.control ? Math.max(3, Math.round(face.unit / 4)) : Math.max(1, Math.round(face.unit / 12))
        color: face.lit ? Show.look.ink : face.entry.control ? Show.look.accent : Show.look.trim
        opacity: face.entry.control ? 1 : 0.4
    }
    Icon {
        x: face.unit
        y: Math.round(face.height * 0.25 - height / 2)
        width: 2 * face.unit
        name: "pointer"
        colour: face.lit ? "ink" : "on-tile"
        visible: face.entry.control
    }
    Words {
        x: Math.round(5.3 * face.unit)
        y: face.split + Math.round(face.unit / 2)
        width: parent.width - 2 * x
        height: parent.height - y - Math.round(face.unit / 2)
        face: "figures"
        text: face.entry.score === null ? "• • •" : Show.money(face.amount)
        colour: face.lit ? "ink" : face.amount < 0 && face.entry.score !== null ? "debt" : "on-tile"
        emphasis: "hero"
    }
    Icon {
        x: parent.width - width - face.unit
        y: Math.round(face.height * 0.68 - height / 2)
        width: 4 * face.unit
        disc: face.entry.tokens ? "accent" : ""

        Words {
            anchors.fill: parent
            anchors.margins: Math.round(face.unit / 2)
            size: Math.round(2.4 * face.unit)
            text: face.entry.tokens ? "×" + face.entry.tokens : ""
            colour: "ink"
        }
    }
}
