// Says that this is not the real show.
import QtQuick

Scene {
    id: mark

    Plate {
        kind: "solid"
        colour: "wrong"
    }
    Words {
        anchors.fill: parent
        anchors.margins: 3
        text: mark.model.text
        face: "label"
        colour: "#FFFFFF"
    }
}
