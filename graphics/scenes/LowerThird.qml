// A strap of text under a tab: a clue across the frame, or a title cut to its length.
import QtQuick

Scene {
    id: third

    readonly property bool title: model.face === "title"
    // On the stage monitor it is most of the display.
    readonly property bool tall: height > 300
    readonly property int tab: tall ? 84 : 52
    // The tab hangs under the strap when it goes on from the text.
    readonly property int shift: model.below ? tab - 4 : 0
    readonly property int padding: tall ? 56 : 32
    readonly property string countdown: model.ends === null ? "" : Show.clockFace(model.ends - Show.time)
    readonly property bool over: model.ends !== null && Show.time >= model.ends

    entrance: 0.5

    transform: Translate {
        y: Math.round(24 * (1 - third.phase(0, 0.35)))
    }

    Item {
        y: third.tab - 4 - third.shift
        width: third.title && !third.tall ? Math.min(third.width, Math.max(560, label.breadth + 40, words.breadth + 2 * third.padding)) : third.width
        height: third.height - third.tab + 4

        Plate {
            kind: third.tall ? "screen" : "strap"
        }
    }
    Words {
        id: words
        x: third.padding
        y: third.tab - third.shift + (third.tall ? 36 : 10)
        width: third.width - 2 * x
        height: third.height - third.tab - (third.tall ? 76 : 22)
        size: third.tall ? 120 : third.title ? 92 : 56
        face: third.model.face
        whole: !third.title
        align: third.title && !third.tall ? 0 : 0.5
        text: third.model.text
        colour: third.tall ? "text" : third.title ? "on-tile" : "on-pod"
        emphasis: third.title ? "hero" : "raised"
    }
    Tab {
        id: label
        x: 20
        y: third.model.below ? third.height - height : 0
        width: parent.width - 40 - (aside.text ? aside.breadth + 20 : 0)
        height: third.tab
        align: 0
        text: third.over ? third.model.over : [third.model.tab, third.countdown].filter(Boolean).join("\u2003")
    }
    Tab {
        id: aside
        x: parent.width - width - 20
        width: Math.round(parent.width * 0.34)
        height: third.tab
        align: 1
        text: third.model.aside
    }
}
