// A written answer, which turns over when it is shown.
import QtQuick

Placed {
    id: slate

    required property var entry
    // It arrives face down, so that the audience sees it turn.
    required property bool dealt
    readonly property bool faceUp: turn.value > 0.5 && entry.shown
    readonly property string colour: faceUp ? "ink" : "text"
    readonly property int line: Math.max(30, Math.round(height * 0.2))
    readonly property int margin: Math.min(34, Math.round(width / 20))

    objectName: "slate"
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
        visible: slate.entry.lit

        Plate {
            kind: "lit"
        }
    }
    Plate {
        kind: "cover"
        visible: !slate.faceUp
    }
    // What is on its face is painted while it turns.
    Plate {
        id: paper
        kind: "paper"
        visible: slate.faceUp
        cover: paper
    }
    Words {
        id: writer
        x: slate.margin
        y: Math.round(slate.line / 6)
        width: page.width - (slate.entry.tag ? tag.breadth + 16 : 0)
        height: slate.line
        size: Math.round(slate.line * 0.76)
        align: slate.entry.tag ? 0 : 0.5
        text: slate.entry.name
        colour: slate.colour
    }
    Words {
        id: tag
        x: parent.width - slate.margin - width
        y: writer.y
        width: Math.round(page.width * 0.42)
        height: slate.line
        size: Math.max(20, Math.round(slate.line * 0.62))
        align: 1
        text: slate.entry.tag
        colour: slate.faceUp ? "ink" : "accent"
    }
    Item {
        id: page
        x: slate.margin
        y: writer.y + writer.height + 2
        width: parent.width - 2 * x
        height: wager.y - y

        Words {
            anchors.fill: parent
            size: Math.round(slate.height * 0.28)
            face: "hand"
            text: slate.entry.shown ? slate.entry.text : ""
            visible: slate.faceUp
            cover: paper
            colour: "ink"
        }
        Art {
            anchors.fill: parent
            wanted: slate.entry.shown && !slate.entry.text && slate.entry.ink !== ""
            visible: slate.faceUp
            cover: paper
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
        id: wager
        x: verdict.width + 6
        y: parent.height - height - writer.y
        width: parent.width - 2 * x
        height: slate.line
        size: writer.size
        whole: true
        text: slate.entry.wager
        colour: slate.colour
    }
    Badge {
        id: verdict
        x: parent.width - width - 2
        y: wager.y
        width: slate.line + writer.y + 4
        name: slate.entry.verdict
    }
}
