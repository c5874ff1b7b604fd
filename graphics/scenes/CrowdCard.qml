// Words, bars, a clock or a QR code about the crowd. A new count changes only the words and the bar that show it.
pragma ComponentBehavior: Bound
import QtQuick

Scene {
    id: card

    Plate {
        kind: card.model.plate
        wanted: kind !== ""
    }
    Art {
        x: card.model.code?.box.x ?? 0
        y: card.model.code?.box.y ?? 0
        width: card.model.code?.box.width ?? 0
        height: width
        visible: width > 0
        request: ({
                "type": "qr-code",
                "text": card.model.code?.link ?? ""
            })
    }
    Repeater {
        model: card.model.words.length

        PlacedWords {
            required property int index

            entry: card.model.words[index]
        }
    }
    Repeater {
        model: card.model.bars.length

        Placed {
            id: bar

            required property int index
            readonly property var entry: card.model.bars[index]

            box: entry.box

            Tween {
                id: share
                from: 0
                to: bar.entry.share
                seconds: 0.6
            }
            Rectangle {
                anchors.fill: parent
                radius: height / 2
                color: Qt.alpha(Show.look.text, 0.18)
            }
            Rectangle {
                width: share.value > 0 ? Math.max(height, Math.round(bar.width * share.value)) : 0
                height: bar.height
                radius: height / 2
                color: Show.look[bar.entry.colour]
            }
        }
    }
    Repeater {
        model: card.model.icons.length

        Badge {
            required property int index
            readonly property var entry: card.model.icons[index]

            x: entry.box.x
            y: entry.box.y
            width: entry.box.width
            name: entry.name
        }
    }
    Slot {
        showing: card.model.dial && {
            "scene": "Dial",
            "box": card.model.dial.box,
            "model": card.model.dial
        }
    }
}
