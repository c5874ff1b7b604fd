// Who buzzed. Every name is painted ahead, so that a buzz has only to show one.
pragma ComponentBehavior: Bound
import QtQuick

Scene {
    id: buzz

    strength: model.who >= 0 ? 1 : 0
    entrance: 0

    Plate {
        kind: "lit"
    }
    Repeater {
        model: buzz.model.names.length

        Words {
            required property int index

            x: 24
            y: 6
            width: buzz.width - 48
            height: buzz.height - 12
            size: 62
            text: buzz.model.names[index]
            colour: "ink"
            visible: index === buzz.model.who
        }
    }
}
