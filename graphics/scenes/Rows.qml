// Rules, players, prizes or winners, which arrive one by one.
pragma ComponentBehavior: Bound
import QtQuick

Scene {
    id: rows

    readonly property real pace: Math.min(0.22, 1.1 / model.rows.length)

    entrance: 1.9
    strength: 1

    Repeater {
        model: rows.model.rows.length

        Placed {
            id: row

            required property int index
            readonly property var entry: rows.model.rows[index]
            readonly property real arrival: rows.phase(0.3 + rows.pace * index, 0.5)

            box: entry.box
            opacity: Show.faded(arrival)
            transform: Translate {
                y: Math.round(28 * (1 - row.arrival))
            }

            Plate {
                kind: row.entry.plate
                colour: row.entry.stripe
                variant: row.index % 6
            }
            Repeater {
                model: row.entry.portraits

                Portrait {
                    required property var modelData

                    x: modelData.box.x
                    y: modelData.box.y
                    width: modelData.box.width
                    portrait: modelData.portrait
                }
            }
            Repeater {
                model: row.entry.words

                PlacedWords {
                    required property var modelData

                    entry: modelData
                }
            }
        }
    }
}
