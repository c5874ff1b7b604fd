pragma ComponentBehavior: Bound
import QtQuick

Scene {
    id: answers

    entrance: 0.6

    Repeater {
        model: answers.model.slates.length

        Slate {
            required property int index

            entry: answers.model.slates[index]
            dealt: answers.age > 0.25
        }
    }
}
