pragma ComponentBehavior: Bound
import QtQuick

Scene {
    id: standings

    entrance: 1.8

    Plate {
        kind: "screen"
    }
    Words {
        x: standings.model.margin
        y: 52
        width: parent.width - 2 * x
        height: 116
        text: standings.model.title
        colour: "accent"
        emphasis: "hero"
    }
    Words {
        x: standings.model.margin
        y: 170
        width: parent.width - 2 * x
        height: 48
        size: 40
        face: "label"
        text: standings.model.subtitle
        emphasis: "raised"
    }
    Repeater {
        model: standings.model.rows.length

        Placed {
            id: row

            required property int index
            readonly property var entry: standings.model.rows[index]
            // The leader comes last.
            readonly property real arrival: standings.phase(1.1 - 0.9 * (index + 1) / standings.model.rows.length, 0.6)
            readonly property string colour: entry.lit ? "ink" : "on-pod"

            objectName: "pod"
            box: entry.box
            opacity: arrival
            transform: Translate {
                x: Math.round(50 * (row.arrival - 1))
            }

            Plate {
                kind: row.entry.lit ? "lit" : "pod"
                colour: row.entry.portrait?.colour ?? "accent"
                variant: row.index
            }
            Portrait {
                id: picture
                x: rank.x + rank.width + 4
                y: Math.round((row.height - height) / 2) + 2
                width: Math.round(row.height * 0.86) - 10
                portrait: row.entry.portrait
            }
            Words {
                id: name
                x: (row.entry.portrait ? picture.x + picture.width : rank.x + rank.width) + 16
                y: 10
                width: amount.x - x - 16
                height: row.height - 26
                size: Math.max(22, height * 0.72)
                align: 0
                text: row.entry.name
                colour: row.colour
            }
            Words {
                id: rank
                x: 14
                y: 10
                width: Math.round(row.height * (row.entry.portrait && row.height > 70 ? 0.6 : 0.8))
                height: row.height - 20
                size: height * 0.8
                text: row.entry.rank
                colour: row.entry.lit ? "ink" : "on-tile"
            }
            Rectangle {
                x: name.x
                y: row.height - 16
                width: Math.round((row.width - x - 30) * row.entry.share * row.arrival)
                height: 5
                color: row.entry.lit ? Show.look.ink : Show.look.accent
            }
            Words {
                id: amount
                x: row.width - width - 30
                y: 10
                width: Math.round(row.width * 0.29)
                height: row.height - 26
                size: height * 0.86
                align: 1
                face: "figures"
                text: row.entry.score
                colour: rank.colour
                emphasis: "hero"
            }
            Badge {
                x: -16
                y: -8
                width: 44
                name: row.entry.through ? "star" : ""
            }
        }
    }
}
