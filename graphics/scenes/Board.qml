pragma ComponentBehavior: Bound
import QtQuick

Scene {
    id: board

    readonly property real prominence: model.prominence

    entrance: 1.3
    strength: standing.value * phase(0, 0.2)

    // It lingers while a card grows over it, and is back at once when the card goes.
    Tween {
        id: standing
        to: board.prominence
        seconds: to === 1 ? 0.1 : 0.3
        linear: true
    }
    Plate {
        kind: "frame"
    }
    Words {
        x: 56
        y: 36
        width: Math.round(board.width * 0.48) - x
        height: 54
        size: 42
        align: 0
        face: "label"
        text: board.model.heading
        emphasis: "raised"
    }
    Words {
        x: Math.round(board.width / 2)
        y: 36
        width: board.width - x - 56
        height: 54
        size: 42
        align: 1
        face: "label"
        text: board.model.caption
        colour: "accent"
        emphasis: "raised"
    }
    Repeater {
        model: board.model.headers.length

        Placed {
            id: header

            required property int index
            readonly property string text: board.model.headers[index].text

            box: board.model.headers[index].box

            Plate {
                kind: "header"
                bleed: 0
            }
            Words {
                anchors.fill: parent
                anchors.margins: Math.min(12, header.height / 10)
                size: board.model.across ? 50 : 46
                text: header.text
                emphasis: "raised"
            }
        }
    }
    Repeater {
        model: board.model.cells.length

        Tile {
            required property int index

            cell: board.model.cells[index]
            across: board.model.across
            // They light up in a scattered order.
            opacity: board.phase(0.1 + 0.9 * ((index * 0.618) % 1), 0.25)
        }
    }
}
