// A person's photo, logo or initials, in their colour. layout/people.py describes it. For null it draws nothing.
import QtQuick

Art {
    property var portrait: null

    objectName: "portrait"
    height: width
    wanted: Boolean(portrait)
    visible: wanted
    request: Object.assign({
        "type": "portrait",
        "colour": "",
        "path": "",
        "initials": ""
    }, portrait)
}
