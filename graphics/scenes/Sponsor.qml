// A sponsor's logo on a ground that shows it, or their name on a card.
import QtQuick

Scene {
    id: sponsor

    ClientLogo {
        anchors.fill: parent
        path: sponsor.model.path
        align: sponsor.model.align
        overDark: false
    }
    Plate {
        kind: "solid"
        colour: "paper"
        wanted: sponsor.model.name !== ""
    }
    Words {
        anchors.fill: parent
        anchors.margins: Math.round(sponsor.height / 9)
        size: 170
        text: sponsor.model.name
        colour: "ink"
        whole: true
    }
}
