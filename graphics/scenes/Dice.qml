pragma ComponentBehavior: Bound
import QtQuick

Scene {
    id: dice

    Plate {
        kind: "screen"
        wanted: dice.model.framed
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
            readonly property int strip: Math.max(48, Math.round(height * 0.22))
            readonly property real bounce: 24 * Math.abs(Math.sin(3 * Math.PI * tumble.value))
            readonly property int passing: 1 + (index + Math.floor(tumble.value * 9)) * 5 % 6

            box: roll.box

            Tween {
                id: tumble
                from: 0
                to: place.roll.pips ? 1 : 0
                seconds: to ? 0.9 : 0
            }
            Art {
                x: Math.round((place.width - width) / 2)
                y: Math.round((place.height - place.strip - height) / 2 - place.bounce)
                width: Math.round(Math.min(place.width, place.height - place.strip) * 0.78)
                height: width
                rotation: 360 * tumble.value % 360
                opacity: place.roll.pips ? 1 : 0.35
                request: ({
                        "type": "die",
                        "pips": !place.roll.pips ? 0 : tumble.value > 0.93 ? place.roll.pips : place.passing,
                        "colour": place.won ? "accent" : "paper"
                    })
            }
            Item {
                y: place.height - height
                width: place.width
                height: place.strip

                Plate {
                    kind: place.won ? "lit" : "pod"
                    variant: place.index
                }
                Words {
                    anchors.fill: parent
                    anchors.margins: 7
                    size: 54
                    text: place.roll.name
                    colour: place.won ? "ink" : "on-pod"
                }
            }
        }
    }
}
