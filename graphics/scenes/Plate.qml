// A surface in the show's style. art/style.py lists the kinds.
import QtQuick

Art {
    required property string kind
    property string colour: "accent"
    property int variant: 0

    anchors.fill: parent
    bleed: 30
    request: ({
            "type": "plate",
            "kind": kind,
            "colour": colour,
            "variant": variant
        })
}
