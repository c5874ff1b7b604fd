// A slide's title and text, which rise into place one after the other.
pragma ComponentBehavior: Bound
import QtQuick

Scene {
    id: lettering

    entrance: 0.9
    strength: 1

    Repeater {
        model: lettering.model.words.length

        PlacedWords {
            id: line

            required property int index
            readonly property real arrival: lettering.phase(0.1 + 0.2 * index, 0.5)

            entry: lettering.model.words[index]
            opacity: Show.faded(arrival)
            transform: Translate {
                y: Math.round(24 * (1 - line.arrival))
            }
        }
    }
}
