// A picture, or a video's present frame, as large as it fits.
import QtQuick

Item {
    id: photo

    property string path
    property int frame: 0
    property bool mounted: false

    Rectangle {
        anchors.fill: image
        anchors.margins: -6
        visible: photo.mounted && image.implicitWidth > 1
        color: Show.look.paper
        radius: 4
    }
    Image {
        id: image
        x: Math.round((photo.width - width) / 2)
        y: Math.round((photo.height - height) / 2)
        width: implicitWidth / Show.pixel
        height: implicitHeight / Show.pixel
        cache: false
        source: photo.path && photo.width > 12 && photo.height > 12 ? Show.art({
            "type": "photo",
            "path": photo.path,
            "frame": photo.frame,
            "width": photo.width - 12,
            "height": photo.height - 12,
            "bleed": 0
        }) : ""
    }
}
