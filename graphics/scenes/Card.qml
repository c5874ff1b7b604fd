// The open question, which grows out of its cell and goes back into it.
pragma ComponentBehavior: Bound
import QtQuick

Scene {
    id: card

    readonly property var origin: model.origin ?? {
        "x": width * 0.08,
        "y": height * 0.08,
        "width": width * 0.84,
        "height": height * 0.84
    }
    readonly property real grown: phase(0, entrance) * (1 - Show.eased(gone))
    readonly property bool resting: grown === 1

    entrance: 0.45
    exit: 0.24
    strength: model.origin ? 1 : phase(0, 0.2)

    transform: [
        Scale {
            xScale: card.grown + (1 - card.grown) * card.origin.width / card.width
            yScale: card.grown + (1 - card.grown) * card.origin.height / card.height
        },
        Translate {
            x: (1 - card.grown) * card.origin.x
            y: (1 - card.grown) * card.origin.y
        }
    ]

    Plate {
        kind: "screen"
        filtered: card.resting
    }
    Words {
        x: 64
        y: 42
        width: parent.width - 128 - (card.model.stake ? stake.breadth + 30 : 0)
        height: 62
        size: 46
        face: "label"
        align: 0
        text: card.model.heading
        emphasis: "raised"
        filtered: card.resting
    }
    Words {
        id: stake
        x: parent.width - 64 - width
        y: 38
        width: 460
        height: 70
        size: 64
        align: 1
        text: card.model.stake
        colour: "accent"
        emphasis: "hero"
        filtered: card.resting
    }
    Rectangle {
        x: 64
        y: 112
        width: parent.width - 128
        height: 2
        color: Show.look.text
        opacity: 0.22
    }
    Slot {
        showing: card.model.body
    }
    // The buzzers are open while these are lit.
    Repeater {
        model: [26, card.width - 38]

        Item {
            required property real modelData

            x: modelData
            y: 170
            width: 12
            height: card.height - 340
            visible: card.model.armed

            Plate {
                kind: "lit"
            }
        }
    }
    Item {
        x: card.model.guest?.box.x ?? 0
        y: (card.model.guest?.box.y ?? 0) + 10
        width: card.model.guest ? 250 : 0
        height: 64
        visible: width > 0

        Plate {
            kind: "pod"
        }
        Badge {
            x: 10
            y: 14
            width: 42
            name: card.model.guest?.badge ?? ""
        }
        Words {
            x: 58
            y: 13
            width: 182
            height: 46
            text: card.model.guest?.name ?? ""
            colour: "on-pod"
        }
    }
}
