// A player's piece, or their initials.
import QtQuick

Icon {
    id: piece

    property var pawn: null

    name: pawn?.icon ?? ""
    disc: !pawn || pawn.icon ? "" : pawn.playing ? "accent" : "paper"

    Words {
        anchors.fill: parent
        anchors.margins: Math.round(piece.width * 0.18)
        text: piece.pawn && !piece.pawn.icon ? piece.pawn.initials : ""
        colour: "ink"
        whole: true
    }
}
