// A written answer, which turns over when it is shown.
import QtQuick

Placed {
    id: slate

    required property var entry
    // It arrives face down, so that the audience sees it turn.
    required property bool dealt
    readonly property bool faceUp: turn.value > 0.5 && entry.shown
    readonly property string colour: faceUp ? "ink" : "text"
    readonly property int line: Math.max(46, Math.round(height * 0.19))

    box: entry.box
    transform: Scale {
        origin.y: slate.height / 2
        yScale: Math.max(0.01, Math.abs(Math.cos(Math.PI * turn.value)))
    }

    Tween {
        id: turn
        to: slate.entry.shown && slate.dealt ? 1 : 0
        seconds: to ? 0.45 : 0.15
        linear: true
    }
    Item {
        anchors.fill: parent
        anchors.margins: -6
        visible: slate.entry.focus && slate.parent.width > slate.width

        Plate {
            kind: "lit"
        }
    }
    Plate {
        kind: slate.faceUp ? "paper" : "cover"
    }
    Words {
        x: 34
        y: 14
        width: Math.round((parent.width - 68) * (slate.entry.tag ? 0.62 : 1))
        height: slate.line - 6
        size: slate.line * 0.78
        align: slate.entry.tag ? 0 : 0.5
        text: slate.entry.name
        colour: slate.colour
    }
    Words {
        x: parent.width - 30 - width
        y: 14
        width: Math.round((parent.width - 68) * 0.36)
        height: slate.line - 6
        size: slate.line * 0.62
        align: 1
        text: slate.entry.tag
        colour: slate.faceUp ? "wrong" : "accent"
    }
    Item {
        id: page
        x: 34
        y: slate.line + 16
        width: parent.width - 68
        height: parent.height - y - (slate.entry.tag ? 18 : slate.line + 12)

        Words {
            anchors.fill: parent
            size: Math.round(slate.height * 0.26)
            face: "hand"
            text: slate.faceUp ? slate.entry.text : ""
            colour: "ink"
        }
        Art {
            anchors.fill: parent
            wanted: slate.faceUp && !slate.entry.text && slate.entry.ink !== ""
            request: ({
                    "type": "handwriting",
                    "strokes": slate.entry.ink
                })
        }
        Icon {
            anchors.centerIn: parent
            width: Math.round(page.height * 0.35) * 2
            name: !slate.faceUp ? "question" : slate.entry.text || slate.entry.ink ? "" : "writing"
            colour: slate.faceUp ? "ink" : "accent"
        }
    }
    Words {
        x: slate.line + 30
        y: parent.height - slate.line - 10
        width: parent.width - 2 * x
        height: slate.line
        size: slate.line * 0.76
        text: slate.entry.wager
        colour: slate.colour
    }
    Badge {
        x: parent.width - width + Math.min(12, slate.parent.width - slate.width)
        y: parent.height - height + 8
        width: slate.line + 16
        name: slate.entry.verdict
    }
}
