pragma ComponentBehavior: Bound
import QtQuick

Scene {
    id: ladder

    readonly property var lowest: model.rungs[0].box
    readonly property int rise: model.start.y - lowest.y
    // The pawns stand in a lane to the left of the rungs.
    readonly property int lane: 66

    entrance: 1

    Placed {
        box: ladder.model.start

        Item {
            x: ladder.lane
            width: parent.width - x
            height: parent.height

            Plate {
                kind: "stake"
            }
            Words {
                anchors.fill: parent
                anchors.margins: 4
                size: 36
                text: ladder.model.zero
                whole: true
                opacity: 0.7
            }
        }
    }
    Repeater {
        model: ladder.model.rungs.length

        Placed {
            id: rung

            required property int index
            readonly property var entry: ladder.model.rungs[index]

            box: entry.box
            opacity: ladder.phase(0.6 * index / ladder.model.rungs.length, 0.3)

            Item {
                // No pile of books is quite straight, and the one being played for is drawn out of it.
                x: ladder.lane + Math.round((rung.index * 7 % 4) * 4 * (1 - drawn.value))
                width: rung.width - ladder.lane - 12
                height: rung.height

                Tween {
                    id: drawn
                    to: rung.entry.target ? 1 : 0
                }
                Plate {
                    kind: "rung"
                    colour: rung.entry.target ? "accent" : rung.entry.safe ? "paper" : "panel"
                    variant: rung.index
                }
                Icon {
                    x: 27
                    anchors.verticalCenter: parent.verticalCenter
                    width: Math.min(34, Math.round(rung.height * 0.7))
                    name: rung.entry.safe ? "shield" : ""
                    colour: "right"
                }
                Words {
                    anchors.fill: parent
                    anchors.leftMargin: rung.entry.safe ? 64 : 28
                    anchors.rightMargin: 28
                    size: 42
                    text: rung.entry.text
                    whole: true
                    colour: rung.entry.target || rung.entry.safe ? "ink" : "on-rung"
                }
            }
        }
    }
    Repeater {
        model: ladder.model.pawns.length

        Pawn {
            id: piece

            required property int index

            pawn: ladder.model.pawns[index]
            width: Math.round(Math.min(62, Math.max(36, ladder.lowest.height)) * (pawn.playing ? 1 : 0.7))
            x: Math.round((ladder.lane + 8 - width) * pawn.place)
            y: Math.round(ladder.lowest.y + (ladder.lowest.height - height) / 2 - climb.value * ladder.rise)
            z: pawn.playing ? 1 : 0
            opacity: pawn.playing ? 1 : Show.clamp(climb.value + 1)
            visible: opacity > 0

            Tween {
                id: climb
                to: piece.pawn.step
                seconds: 0.8
            }
        }
    }
}
