// Words as layout/lettering.py describes them.
import QtQuick

Words {
    required property var entry

    x: entry.box.x
    y: entry.box.y
    width: entry.box.width
    height: entry.box.height
    visible: entry.until === null || Show.time < entry.until
    text: entry.text
    size: entry.size
    face: entry.face
    colour: entry.colour
    align: entry.align
    emphasis: entry.emphasis
    whole: entry.whole
}
