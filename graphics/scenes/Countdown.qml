// A fuse that burns in from both ends along the foot of the card, and the seconds beside it.
import QtQuick

Scene {
    id: countdown

    Rectangle {
        x: Math.round((parent.width - width) / 2)
        y: parent.height - 37
        width: 2 * Math.round((parent.width - 260) * dial.share / 2)
        height: 8
        color: dial.urgent ? Show.look.wrong : Show.look.accent
    }
    Dial {
        id: dial
        model: countdown.model
        box: ({
                "x": countdown.width - 100,
                "y": -6,
                "width": 100,
                "height": 100
            })
    }
}
