// A picture, or a video's present frame, as large as it fits.
import QtQuick

Item {
    id: photo

    property string path
    property int frame: 0
    property bool mounted: false
    property int margin: 6
    // From 0 at the top left to 1 at the bottom right.
    property real align: 0.5

    Rectangle {
        anchors.fill: image
        anchors.margins: -6
        visible: photo.mounted && image.implicitWidth > 1
        color: Show.look.paper
        radius: 4
    }
    Painting {
        id: image
        objectName: photo.mounted ? "picture" : ""
        x: photo.margin + Math.round((photo.width - 2 * photo.margin - width) * photo.align)
        y: photo.margin + Math.round((photo.height - 2 * photo.margin - height) * photo.align)
        width: implicitWidth / Show.pixel
        height: implicitHeight / Show.pixel
        request: photo.path && photo.width > 12 && photo.height > 12 ? {
            "type": "photo",
            "path": photo.path,
            "frame": photo.path === Show.animated ? Show.videoFrame : photo.frame,
            "width": photo.width - 2 * photo.margin,
            "height": photo.height - 2 * photo.margin,
            "bleed": 0
        } : null
    }
}
