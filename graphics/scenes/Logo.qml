import QtQuick

Scene {
    id: logo

    ClientLogo {
        anchors.fill: parent
        path: logo.model.path
        align: logo.model.align
        overDark: logo.model.overDark
    }
}
