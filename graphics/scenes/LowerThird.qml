// A strap of text under a tab. It holds a clue, a title or a break's countdown.
import QtQuick

Scene {
    id: third

    readonly property int tab: height > 300 ? 84 : 50
    readonly property string aside: model.ends === null ? model.aside : Show.clockFace(model.ends - Show.time)

    entrance: 0.5

    transform: Translate {
        y: Math.round(24 * (1 - third.phase(0, 0.35)))
    }

    Item {
        y: third.tab - 4
        width: parent.width
        height: parent.height - y

        Plate {
            kind: "strap"
        }
        Words {
            anchors.fill: parent
            anchors.margins: 14
            anchors.leftMargin: 32
            anchors.rightMargin: 32
            size: third.height > 300 ? 110 : third.model.face === "text" ? 52 : 84
            face: third.model.face
            align: third.model.face === "text" ? 0.5 : 0
            text: third.model.text
            colour: "on-strap"
            emphasis: "raised"
        }
    }
    Tab {
        x: 20
        width: Math.round(parent.width * (third.width > 1500 ? 0.36 : 0.56))
        height: third.tab
        text: third.model.kicker
    }
    Tab {
        x: parent.width - width - 20
        width: Math.round(parent.width * (third.width > 1500 ? 0.18 : 0.28))
        height: third.tab
        text: third.aside
    }
}
