// One line: what is happening, or the correct response on a plate that is cut to its length.
import QtQuick

Scene {
    id: strap

    readonly property bool response: model.kind === "response"
    readonly property int padding: model.badge ? height + 12 : 40
    readonly property real landing: Show.sprung(progress(0, 0.4))

    entrance: 0.4
    exit: 0.08
    strength: phase(response ? 0 : 0.06, 0.2)
    scale: response ? 0.8 + 0.2 * landing : 1

    Item {
        x: Math.round((strap.width - width) * strap.model.align)
        width: words.breadth + 2 * strap.padding
        height: strap.height

        Plate {
            kind: strap.response ? "solid" : "stake"
            colour: "paper"
            wanted: strap.model.kind !== "caption" && words.breadth > 0
        }
        Badge {
            x: 18
            y: 14
            width: strap.height - 28
            name: strap.model.badge
        }
    }
    Words {
        id: words
        x: strap.padding
        y: 3
        width: strap.width - 2 * x
        height: strap.height - 6
        size: strap.response ? 70 : strap.model.kind === "caption" ? 48 : 42
        align: strap.model.align
        face: "text"
        text: strap.model.text
        colour: strap.response ? "ink" : "accent"
        emphasis: "raised"
    }
}
