// A few words on a plate that is cut to their length.
import QtQuick

Item {
    id: tab

    property alias text: words.text
    property alias face: words.face
    property alias align: words.align
    property alias colour: plate.colour
    readonly property int padding: Math.round(height * 0.36)
    readonly property int breadth: text ? words.breadth + 2 * padding : 0

    visible: text !== ""

    Item {
        x: Math.round((tab.width - width) * tab.align)
        width: tab.breadth
        height: tab.height

        Plate {
            id: plate
            kind: "solid"
            wanted: words.breadth > 0
        }
    }
    Words {
        id: words
        x: tab.padding
        y: 2
        width: tab.width - 2 * x
        height: tab.height - 4
        size: Math.round(tab.height * 0.74)
        colour: "ink"
    }
}
