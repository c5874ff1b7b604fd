// The crowd's best three places, which rise from the third to the first.
pragma ComponentBehavior: Bound
import QtQuick

Sequence {
    id: podium

    entrance: model.climax + 7

    Repeater {
        model: podium.model.steps.length

        Item {
            id: step

            required property int index
            readonly property var entry: podium.model.steps[index]
            readonly property real named: podium.after(entry.at + 0.35, 0.5)

            Placed {
                id: block

                readonly property real risen: podium.after(step.entry.at, 0.5)

                box: step.entry.block
                opacity: Show.faded(2 * risen)
                transform: Scale {
                    origin.y: block.height
                    yScale: block.risen
                }

                Plate {
                    kind: "tile"
                    variant: step.index
                }
                Words {
                    id: rank
                    y: 12
                    width: block.width
                    height: block.height - score.height - 24
                    size: Math.min(190, height)
                    face: "figures"
                    text: step.entry.rank
                    colour: "on-tile"
                    emphasis: "hero"
                }
                Words {
                    id: score
                    x: 16
                    y: rank.y + rank.height
                    width: block.width - 32
                    height: Math.round(podium.height / 10)
                    size: height * 0.86
                    face: "figures"
                    text: step.entry.score
                    colour: "on-pod"
                }
            }
            Placed {
                box: step.entry.card
                opacity: Show.faded(step.named)
                transform: Translate {
                    y: Math.round(36 * (step.named - 1))
                }

                Plate {
                    kind: step.entry.lit ? "lit" : "pod"
                    variant: step.index
                }
                Repeater {
                    model: step.entry.names.length

                    PlacedWords {
                        required property int index

                        entry: step.entry.names[index]
                    }
                }
                Badge {
                    x: -22
                    y: -20
                    width: 64
                    name: step.entry.lit ? "star" : ""
                }
            }
        }
    }
    Repeater {
        model: podium.model.notes.length

        Tab {
            required property int index
            readonly property var entry: podium.model.notes[index]

            x: entry.box.x
            y: entry.box.y
            width: entry.box.width
            height: entry.box.height
            align: 0.5
            colour: "paper"
            text: entry.text
            opacity: Show.faded(podium.after(podium.model.climax + 1.2, 0.4))
        }
    }
    Confetti {
        anchors.fill: parent
        pieces: 70
        age: podium.elapsed - podium.model.climax
        visible: age > 0 && podium.elapsed < podium.entrance
    }
}
