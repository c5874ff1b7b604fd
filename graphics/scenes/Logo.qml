import QtQuick

Scene {
    id: logo

    Photo {
        anchors.fill: parent
        path: logo.model.path
    }
}
