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
    Placed {
        box: board.model.top

        Words {
            id: heading
            width: Math.round(parent.width * 0.48)
            height: parent.height
            size: Math.round(height * 0.78)
            align: 0
            face: "label"
            text: board.model.heading
            emphasis: "raised"
        }
        Words {
            x: heading.breadth + 30
            width: parent.width - x
            height: parent.height
            size: heading.size
            align: 1
            face: "label"
            text: board.model.caption
            colour: "accent"
            emphasis: "raised"
        }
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
                anchors.margins: Math.round(Math.min(header.width / 24, header.height / 12))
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
