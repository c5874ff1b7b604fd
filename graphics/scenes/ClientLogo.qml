// The client's logo, as large as it fits, on a plate that shows it.
import QtQuick

Art {
    property string path
    // From 0 at the left to 1 at the right.
    property real align: 0.5
    // It stands on one of our dark surfaces, where a light logo needs no plate.
    property bool overDark: true

    objectName: "logo"
    wanted: path !== ""
    visible: wanted
    request: ({
            "type": "logo",
            "path": path,
            "align": align,
            "on_dark": overDark
        })
}
