// One row of a leaderboard. Its earlier figures and its new ones are both painted ahead.
import QtQuick

Item {
    id: side

    required property var entry
    required property bool lit
    required property int variant
    required property real scored
    required property real moved
    readonly property string figures: lit ? "ink" : "on-tile"
    readonly property int size: Math.min(64, Math.round(height * 0.68))

    anchors.fill: parent

    Plate {
        kind: side.lit ? "lit" : "pod"
        variant: side.lit ? 0 : side.variant
    }
    Words {
        id: rank
        x: 10
        y: 8
        width: Math.round(side.size * 1.4)
        height: side.height - 11
        size: side.size
        face: "figures"
        text: side.entry.rank
        colour: side.figures
        visible: side.moved >= 0.5
    }
    Words {
        anchors.fill: rank
        size: side.size
        face: "figures"
        text: side.lit ? "" : side.entry.earlierRank
        colour: side.figures
        visible: !rank.visible
    }
    Words {
        x: rank.x + rank.width + 8
        y: rank.y
        width: climb.x - x - 6
        height: rank.height
        size: side.size
        align: 0
        text: side.entry.name
        colour: side.lit ? "ink" : "on-pod"
    }
    Icon {
        id: climb
        x: score.x - width - 6
        y: rank.y + Math.round((rank.height - height) / 2)
        width: Math.round(side.size * 0.8)
        rotation: -90
        name: side.entry.climbed ? "pointer" : ""
        colour: side.lit ? "ink" : "right"
        opacity: Show.faded(side.moved)
    }
    Words {
        id: score
        x: side.width - width - 20
        y: rank.y
        width: Math.min(Math.round(side.size * 3.9), Math.round(side.width * 0.27))
        height: rank.height
        size: side.size
        align: 1
        face: "figures"
        text: side.entry.score
        colour: side.figures
        visible: side.scored > 0
        transformOrigin: Item.Right
        scale: side.entry.score === side.entry.earlierScore ? 1 : 1.3 - 0.3 * side.scored
    }
    Words {
        anchors.fill: score
        size: side.size
        align: 1
        face: "figures"
        text: side.lit ? "" : side.entry.earlierScore
        colour: side.figures
        visible: !score.visible
    }
}
