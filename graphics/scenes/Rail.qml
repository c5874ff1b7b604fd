// What can still be used, and what is at stake.
pragma ComponentBehavior: Bound
import QtQuick

Scene {
    id: rail

    Repeater {
        model: rail.model.tokens.length

        Placed {
            id: token

            required property int index
            readonly property var entry: rail.model.tokens[index]
            readonly property bool spent: entry.state === "spent"

            objectName: "token"
            box: entry.box
            scale: 1 + 0.16 * Math.sin(Math.PI * played.value) * (entry.state === "active" ? 1 : 0)

            Tween {
                id: played
                to: token.entry.state === "active" ? 1 : 0
                seconds: 0.6
            }
            Plate {
                kind: token.entry.state === "active" ? "lit" : token.spent ? "stake" : "token"
                variant: token.index
            }
            Words {
                id: label
                x: 12
                y: 8
                width: parent.width - 24
                height: parent.height - (token.entry.holder ? 38 : 14)
                size: 48
                text: token.entry.label
                colour: token.spent ? "text" : "ink"
                opacity: token.spent ? 0.55 : 1
            }
            Words {
                x: 12
                y: parent.height - 31
                width: label.width
                height: 27
                face: "text"
                text: token.entry.holder
                colour: label.colour
            }
            Rectangle {
                objectName: "strike"
                x: 22
                y: label.y + Math.round(label.height / 2)
                width: parent.width - 44
                height: 5
                rotation: -6
                antialiasing: true
                color: Show.look.wrong
                visible: token.spent
            }
        }
    }
    Repeater {
        model: rail.model.stakes

        Placed {
            id: stake

            required property var modelData
            required property int index

            box: modelData.box

            Plate {
                kind: "stake"
            }
            Words {
                x: 10
                y: 5
                width: parent.width - 20
                height: 27
                face: "label"
                text: stake.modelData.label
            }
            Words {
                x: 10
                y: 31
                width: parent.width - 20
                height: parent.height - 35
                text: stake.modelData.text
                whole: true
                colour: stake.index === 0 ? "accent" : "text"
            }
        }
    }
}
