// One cell of the board.
import QtQuick

Placed {
    id: tile

    required property var cell
    required property bool across
    readonly property string condition: cell.state
    readonly property bool open: condition === "open"
    readonly property bool marked: condition === "won" || condition === "lost"

    objectName: "cell"
    box: cell.box
    visible: condition !== "empty"

    Plate {
        kind: tile.open ? "tile" : "spent"
        variant: tile.across ? tile.cell.group + 5 : 0
        bleed: tile.across ? 10 : 0
    }
    Words {
        anchors.fill: parent
        anchors.margins: Math.round(tile.height / 10)
        anchors.leftMargin: tile.marked || tile.condition === "covered" ? mark.x + mark.width + 6 : 12
        anchors.rightMargin: anchors.leftMargin
        size: tile.across ? 46 : 104
        text: tile.open || tile.across || tile.condition === "covered" ? tile.cell.label : ""
        colour: tile.open ? "on-tile" : "text"
        emphasis: tile.open && !tile.across ? "hero" : ""
        opacity: tile.open ? 1 : 0.6
    }
    Badge {
        id: mark
        x: 12
        anchors.verticalCenter: parent.verticalCenter
        width: Math.round(Math.min(tile.height * 0.7, tile.width / 6))
        name: ({
                "won": "star",
                "lost": "wrong",
                "covered": "lock"
            })[tile.condition] ?? ""
    }
}
