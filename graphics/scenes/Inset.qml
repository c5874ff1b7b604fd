// A question's picture by itself.
import QtQuick

Scene {
    id: inset

    Photo {
        anchors.fill: parent
        mounted: true
        path: inset.model.path
        align: inset.model.align
    }
}
