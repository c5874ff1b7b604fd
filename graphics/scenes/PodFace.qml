// The name stands over the score, or beside it in a pod that is long and low.
import QtQuick

Item {
    id: side

    required property var entry
    required property int unit
    required property bool lit
    required property real amount
    readonly property bool beside: width > 4 * height
    readonly property int split: Math.round(beside ? width * 0.54 : height * 0.42)
    readonly property int ornament: 4 * unit
    // The score gives way to a pawn and to tokens, and stays centred under its name.
    readonly property int flank: entry.pawn || entry.tokens ? ornament + Math.round(1.4 * unit) : 2 * unit

    anchors.fill: parent

    Plate {
        kind: side.lit ? "lit" : "pod"
        variant: side.lit ? 0 : side.entry.seat
    }
    Words {
        id: title
        x: (side.beside ? 5 : 3) * side.unit
        y: Math.round(side.height * (side.beside ? 0.16 : 0.08))
        width: side.beside ? side.split - x : side.width - 2 * x
        height: side.beside ? side.height - 2 * y : side.split - y
        align: side.beside ? 0 : 0.5
        text: side.entry.name
        colour: side.lit ? "ink" : "on-pod"
    }
    Rectangle {
        x: 2 * side.unit
        y: side.beside ? side.height - side.unit : side.split + 1
        width: parent.width - 2 * x
        height: side.entry.control ? Math.max(3, Math.round(side.unit / 4)) : Math.max(1, Math.round(side.unit / 12))
        color: side.lit ? Show.look.ink : side.entry.control ? Show.look.accent : Show.look.trim
        opacity: side.entry.control ? 1 : side.beside ? 0 : 0.4
    }
    Icon {
        x: side.unit
        y: title.y + Math.round((title.height - height) / 2)
        width: (side.beside ? 3 : 2) * side.unit
        name: "pointer"
        colour: side.lit ? "ink" : "on-tile"
        visible: side.entry.control
    }
    Words {
        id: score
        x: side.beside ? side.split + side.unit : side.flank
        y: side.beside ? side.unit : side.split + Math.round(side.unit / 2)
        width: side.width - x - side.flank
        height: side.height - y - Math.round(side.beside ? side.unit : side.unit / 2)
        align: side.beside ? 1 : 0.5
        face: "figures"
        text: side.entry.score === null ? "• • •" : Show.money(side.amount)
        colour: side.lit ? "ink" : side.amount < 0 && side.entry.score !== null ? "debt" : "on-tile"
        emphasis: "hero"
    }
    Pawn {
        x: side.unit
        y: score.y + Math.round((score.height - height) / 2)
        width: side.ornament
        pawn: side.beside ? null : side.entry.pawn
    }
    Icon {
        x: parent.width - width - side.unit
        y: score.y + Math.round((score.height - height) / 2)
        width: side.ornament
        disc: side.entry.tokens ? "accent" : ""

        Words {
            anchors.fill: parent
            anchors.margins: Math.round(side.unit / 2)
            size: Math.round(2.4 * side.unit)
            text: side.entry.tokens ? "×" + side.entry.tokens : ""
            colour: "ink"
        }
    }
}
