// An item at a box that the layout gave.
import QtQuick

Item {
    required property var box

    x: box.x
    y: box.y
    width: box.width
    height: box.height
}
