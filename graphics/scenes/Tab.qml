import QtQuick

Item {
    property alias text: words.text
    property alias face: words.face
    property alias colour: plate.colour

    visible: text !== ""

    Plate {
        id: plate
        kind: "solid"
    }
    Words {
        id: words
        anchors.fill: parent
        anchors.margins: 2
        anchors.leftMargin: 14
        anchors.rightMargin: 14
        size: Math.round(parent.height * 0.74)
        colour: "ink"
    }
}
