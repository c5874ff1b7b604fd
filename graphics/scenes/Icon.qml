import QtQuick

Art {
    property string name
    property string colour: "text"
    // The colour of a disc behind it, if any.
    property string disc

    height: width
    wanted: name !== "" || disc !== ""
    request: ({
            "type": "icon",
            "name": name,
            "colour": colour,
            "disc": disc
        })
}
