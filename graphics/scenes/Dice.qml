pragma ComponentBehavior: Bound
import QtQuick

Scene {
    id: dice

    Plate {
        kind: dice.model.plate || "screen"
        wanted: dice.model.plate !== ""
    }
    Placed {
        box: dice.model.title

        Words {
            anchors.fill: parent
            size: 68
            face: "label"
            text: dice.model.label
            colour: "accent"
            emphasis: "raised"
        }
    }
    Repeater {
        model: dice.model.rolls.length

        Placed {
            id: place

            required property int index
            readonly property var roll: dice.model.rolls[index]
            readonly property bool won: roll.won && tumble.value === 1
            readonly property real bounce: roll.die.height / 8 * Math.abs(Math.sin(3 * Math.PI * tumble.value))
            readonly property int passing: 1 + (index + Math.floor(tumble.value * 9)) * 5 % 6

            objectName: "roll"
            box: roll.box

            Tween {
                id: tumble
                from: 0
                to: place.roll.pips ? 1 : 0
                seconds: to ? 0.9 : 0
            }
            Art {
                objectName: "die"
                x: place.roll.die.x
                y: Math.round(place.roll.die.y - place.bounce)
                width: place.roll.die.width
                height: width
                rotation: 360 * tumble.value % 360
                opacity: place.roll.pips ? 1 : 0.35
                request: ({
                        "type": "die",
                        "pips": !place.roll.pips ? 0 : tumble.value > 0.93 ? place.roll.pips : place.passing,
                        "colour": place.won ? "accent" : "paper"
                    })
            }
            Placed {
                box: place.roll.plate

                Plate {
                    kind: place.won ? "lit" : "pod"
                    variant: place.index
                }
                Words {
                    anchors.fill: parent
                    anchors.margins: 8
                    anchors.bottomMargin: 2
                    size: Math.round(height * 0.74)
                    text: place.roll.name
                    colour: place.won ? "ink" : "on-pod"
                }
            }
        }
    }
}
