// The best tables and guests arrive in their earlier order, take their new scores, and then change places.
pragma ComponentBehavior: Bound
import QtQuick

Sequence {
    id: board

    readonly property real scored: after(1.5, 0.5)
    readonly property real moved: after(2.1, 1.1)

    entrance: 3.4

    Repeater {
        model: board.model.headings.length

        Tab {
            required property int index
            readonly property var entry: board.model.headings[index]

            x: entry.box.x
            y: entry.box.y
            width: Math.min(entry.box.width, 420)
            height: entry.box.height
            align: 0
            text: entry.text
            opacity: Show.faded(board.after(0, 0.3))
        }
    }
    Repeater {
        model: board.model.rows.length

        Placed {
            id: row

            required property int index
            readonly property var entry: board.model.rows[index]
            readonly property real arrival: board.after(0.1 + 0.7 * entry.earlierY / board.height, 0.4)
            readonly property bool lit: entry.lit && board.moved > 0.9

            objectName: "leader"
            box: entry.box
            z: entry.earlierY > entry.box.y ? 1 : 0
            opacity: Show.faded(arrival)
            transform: Translate {
                x: Math.round(40 * (row.arrival - 1))
                y: Math.round((row.entry.earlierY - row.entry.box.y) * (1 - board.moved))
            }

            Repeater {
                model: row.entry.lit ? 2 : 1

                LeaderFace {
                    required property int index

                    entry: row.entry
                    lit: index === 1
                    variant: row.index % 5
                    scored: lit ? 1 : board.scored
                    moved: lit ? 1 : board.moved
                    visible: lit === row.lit
                }
            }
        }
    }
}
