// A name over a score.
import QtQuick

Item {
    id: side

    required property var entry
    required property int unit
    required property int badgeWidth
    required property int noteWidth
    // The room that a portrait takes from the whole pod, and from the name alone.
    required property int lead
    required property int indent
    required property bool lit
    required property real amount
    readonly property int split: Math.max(55, Math.round(height * 0.42))
    readonly property int ornament: 4 * unit
    // The score gives way to a rank, a pawn and tokens, and stays centred under its name.
    readonly property int flank: entry.rank || entry.pawn || entry.tokens ? ornament + Math.round(1.4 * unit) : 2 * unit
    // The plate stays solid, since a keyer cannot show half of it.
    readonly property real presence: entry.out ? 0.45 : 1

    anchors.fill: parent
    anchors.leftMargin: lead

    Plate {
        anchors.leftMargin: -side.lead
        kind: side.lit ? "lit" : "pod"
        colour: side.lit ? "accent" : side.entry.portrait?.colour ?? "accent"
        variant: side.lit ? 0 : side.entry.seat
    }
    Words {
        id: title
        readonly property int clearance: Math.max(3 * side.unit, side.badgeWidth + 1)

        x: side.indent ? side.indent + 6 + (side.entry.control ? 2 * side.unit : 0) : clearance
        y: Math.max(9, Math.round(side.height * 0.07))
        width: side.width - x - clearance
        height: side.split - y
        size: Math.max(32, Math.round(side.height * 0.29))
        text: side.entry.name
        colour: side.lit ? "ink" : "on-pod"
        opacity: side.presence
    }
    Rectangle {
        x: Math.max(2 * side.unit, side.indent + 6)
        y: side.split + 1
        width: parent.width - x - 2 * side.unit
        height: side.entry.control ? Math.max(3, Math.round(side.unit / 4)) : Math.max(1, Math.round(side.unit / 12))
        color: side.lit ? Show.look.ink : side.entry.control ? Show.look.accent : Show.look.trim
        opacity: side.entry.control ? 1 : 0.4
    }
    Icon {
        x: side.indent ? side.indent + 4 : side.unit
        y: title.y + Math.round((title.height - height) / 2)
        width: 2 * side.unit
        name: "pointer"
        colour: side.lit ? "ink" : "on-tile"
        visible: side.entry.control
    }
    Icon {
        x: side.unit
        y: score.y + Math.round((score.height - height) / 2)
        width: side.ornament
        disc: side.entry.rank ? "ink" : ""

        Words {
            anchors.fill: parent
            anchors.margins: Math.round(side.unit / 2)
            face: "figures"
            text: side.entry.rank
            colour: "paper"
        }
    }
    Words {
        id: score
        // It is moved and scaled for a note, and not painted again, so that a buzz is not held up.
        x: side.flank - Math.round(side.noteWidth / 2)
        y: side.split + Math.round(side.unit / 3)
        width: side.width - 2 * side.flank
        height: side.height - y - Math.round(side.unit / 3)
        scale: Math.min(1, (side.width - side.noteWidth - 3 * side.unit) / Math.max(1, breadth))
        face: "figures"
        text: side.entry.score === null ? "• • •" : Show.money(side.amount)
        colour: side.lit ? "ink" : side.amount < 0 && side.entry.score !== null ? "debt" : "on-tile"
        emphasis: "hero"
        opacity: side.presence
    }
    Pawn {
        x: side.unit
        y: score.y + Math.round((score.height - height) / 2)
        width: side.ornament
        pawn: side.entry.pawn
        visible: !side.noteWidth
    }
    Icon {
        x: parent.width - width - side.unit
        y: score.y + Math.round((score.height - height) / 2)
        width: side.ornament
        disc: side.entry.tokens ? "accent" : ""
        visible: !side.noteWidth

        Words {
            anchors.fill: parent
            anchors.margins: Math.round(side.unit / 2)
            size: Math.round(2.4 * side.unit)
            whole: true
            text: side.entry.tokens ? "×" + side.entry.tokens : ""
            colour: "ink"
        }
    }
}
