// One line that says what is happening.
import QtQuick

Scene {
    id: caption

    entrance: 0.4
    exit: 0.08
    strength: phase(0.06, 0.2)

    Item {
        x: Math.round((caption.width - width) * caption.model.align)
        width: words.breadth + 2 * words.x
        height: caption.height

        Plate {
            kind: "stake"
            wanted: caption.model.plated && words.breadth > 0
        }
    }
    Words {
        id: words
        x: 32
        y: 5
        width: caption.width - 2 * x
        height: caption.height - 2 * y
        size: caption.model.plated ? 42 : 48
        align: caption.model.align
        face: "text"
        text: caption.model.text
        colour: "accent"
        emphasis: "raised"
    }
}
