// Text at the largest size, up to `size`, at which it fits this item. art/lettering.py paints it.
import QtQuick

Item {
    id: words

    property string text
    property real size: height
    // title, text, hand, label or figures.
    property string face: "title"
    property string colour: "text"
    // From 0 at the left to 1 at the right.
    property real align: 0.5
    // Nothing, raised or hero.
    property string emphasis
    // It is never shortened, however small that makes it.
    property bool whole: false
    property alias filtered: image.smooth
    property alias cover: image.cover
    readonly property int margin: Math.round(size * 0.36)
    // How much of its width and height the lines take.
    readonly property int breadth: image.status === Image.Ready ? Math.round(image.width) - 2 * margin : 0
    readonly property int depth: image.status === Image.Ready ? Math.round(image.height) - 2 * margin : 0
    readonly property alias address: image.address

    objectName: "words"

    Painting {
        id: image
        x: Math.round((words.width - width + 2 * words.margin) * words.align - words.margin)
        y: Math.round((words.height - height) / 2)
        width: implicitWidth / Show.pixel
        height: implicitHeight / Show.pixel
        request: words.text && words.width > 0 && words.height > 0 ? {
            "type": "words",
            "text": words.text,
            "width": words.width,
            "height": words.height,
            "size": words.size,
            "margin": words.margin,
            "face": words.face,
            "colour": words.colour,
            "align": words.align,
            "emphasis": words.emphasis,
            "whole": words.whole
        } : null
    }
}
