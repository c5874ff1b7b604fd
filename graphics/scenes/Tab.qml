import QtQuick

Item {
    property alias text: words.text

    visible: text !== ""

    Plate {
        kind: "solid"
    }
    Words {
        id: words
        anchors.fill: parent
        anchors.margins: 4
        anchors.leftMargin: 14
        anchors.rightMargin: 14
        colour: "ink"
    }
}
