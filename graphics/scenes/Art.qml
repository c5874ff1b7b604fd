// Something that art/provider.py paints at this item's size, with room around it for its shadow.
import QtQuick

Item {
    id: art

    required property var request
    property int bleed: 0
    property alias filtered: image.smooth
    property alias cover: image.cover
    property bool wanted: true

    objectName: "art"

    Painting {
        id: image
        anchors.fill: parent
        anchors.margins: -art.bleed
        request: art.wanted && art.width > 0 && art.height > 0 ? Object.assign({
            "width": art.width,
            "height": art.height,
            "bleed": art.bleed
        }, art.request) : null
    }
}
