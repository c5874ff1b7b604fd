import QtQuick

Scene {
    strength: 1
    entrance: 0

    Art {
        anchors.fill: parent
        request: ({
                "type": "backdrop"
            })
    }
}
