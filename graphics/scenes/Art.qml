// Something that art/provider.py paints at this item's size, with room around it for its shadow.
import QtQuick

Item {
    id: art

    required property var request
    property int bleed: 0
    property alias filtered: image.smooth
    
    property bool wanted: true
    // Set last, so that nothing is painted at a size that it only passes through.
    property int styleVersion

    objectName: "art"
    Component.onCompleted: styleVersion = Show.styleVersion

    Image {
        id: image
        anchors.fill: parent
        anchors.margins: -art.bleed
        cache: false
        source: art.wanted && art.styleVersion === Show.styleVersion && art.width > 0 && art.height > 0 ? Show.art(Object.assign({
            "width": art.width,
            "height": art.height,
            "bleed": art.bleed
        }, art.request)) : ""
    }
}
