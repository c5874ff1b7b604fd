pragma ComponentBehavior: Bound
import QtQuick

Scene {
    id: scores

    entrance: 0.9

    Repeater {
        model: scores.model.pods.length

        Pod {
            required property int index

            entry: scores.model.pods[index]
            opacity: Show.faded(scores.phase(0.04 * index, 0.4))
        }
    }
}
